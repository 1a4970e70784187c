#include "ui/style.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <utility>

namespace pinhole::view {
namespace {

constexpr float plain_height = 16, fixed_height = 14;

void add_font(const char* name, float height, const ImWchar* ranges) {
    ImFontConfig config;
    // Glyphs lie on whole pixels, so each texel is one pixel and needs no filtering.
    config.OversampleH = config.OversampleV = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.15F;
    config.SizePixels = height;
    const std::filesystem::path file = std::filesystem::path(PINHOLE_FONTS) / name;
    std::error_code unknown;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (std::filesystem::is_regular_file(file, unknown)) {
        atlas.AddFontFromFileTTF(file.c_str(), height, &config, ranges);
    } else {
        config.SizePixels = std::floor(height * 13 / plain_height);
        atlas.AddFontDefault(&config);
    }
}

Texture load_fonts(float scale) {
    // Latin, Greek and Cyrillic, for the names of files and objects.
    static constexpr std::array<ImWchar, 7> alphabets{0x20, 0x17F, 0x386, 0x3CE, 0x400, 0x45F, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
    add_font("DejaVuSans.ttf", std::round(plain_height * scale), alphabets.data());
    add_font("DejaVuSansMono.ttf", std::round(fixed_height * scale), nullptr);

    unsigned char* coverage = nullptr;
    int width = 0, height = 0;
    atlas.GetTexDataAsAlpha8(&coverage, &width, &height);
    atlas.SetTexID(std::bit_cast<ImTextureID>(glyphs_id));
    Image glyphs(width, height);
    for (Pixel& pixel : glyphs.pixels()) pixel = {255, 255, 255, *coverage++};
    return Texture(glyphs);
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(palette::text, {ImGuiCol_Text});
    set(palette::quiet, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(palette::panel, {ImGuiCol_WindowBg});
    set(palette::well, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
    set(palette::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_ResizeGrip});
    set(palette::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Border,
                           ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(palette::accent, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_Header,
                          ImGuiCol_HeaderActive});
    set(palette::bright, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotLinesHovered});
    set(palette::clear, {ImGuiCol_ScrollbarBg});
}

}  // namespace

Texture set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.WindowMinSize = {16, 16};
    style.ScaleAllSizes(scale);
    style.MouseCursorScale = scale;  // unrounded, for `points`
    style.AntiAliasedLinesUseTex = false;
    set_colors(style);
    return load_fonts(scale);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float points(float length) { return std::round(length * ImGui::GetStyle().MouseCursorScale); }

Color to_color(ImU32 packed) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed);
    return {color.x, color.y, color.z, color.w};
}

}  // namespace pinhole::view
