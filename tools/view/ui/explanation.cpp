#include "ui/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

void draw_text(const std::string& text) {
    if (text.empty()) return;
    ImGui::PushFont(font(Font::fixed));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopFont();
    remember(text);
    ImGui::Spacing();
}

void draw_legend(const Marks& marks) {
    const auto entry = [](bool shows, ImU32 color, const char* text) {
        if (!shows) return;
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", text);
        ImGui::SameLine(0, points(14));
    };
    entry(true, palette::marker, "the face");
    entry(marks.normal.has_value(), palette::normal, "n: normal");
    entry(!marks.lights.empty(), palette::light, "l: to the light");
    entry(true, palette::span, "span");
    ImGui::NewLine();
}

/// A long list of hidden faces folds away, so that the stages stay in sight.
void draw_answer(const std::string& text) {
    constexpr int most_lines = 7;
    std::size_t end = 0;
    for (int line = 0; line < most_lines && end < text.size(); ++line)
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    // A deeper line goes on with the one before it.
    while (text.compare(end, 3, "   ") == 0) end = std::min(text.find('\n', end), text.size() - 1) + 1;
    draw_text(text.substr(0, end));
    if (end < text.size() && section("the rest of the answer", false)) draw_text(text.substr(end));
}

/// The face that shows starts unfolded. A stage stays as the user left it from one pixel to the next.
void draw_chapters(const std::vector<Chapter>& chapters) {
    draw_answer(chapters.front().text);
    int faces = 0;
    bool is_open = true;
    for (std::size_t i = 1; i < chapters.size(); ++i) {
        const Chapter& chapter = chapters[i];
        if (chapter.level == 0) {
            const bool is_face = i + 1 < chapters.size() && chapters[i + 1].level > 0;
            faces += is_face ? 1 : 0;
            is_open =
                section(chapter.title, is_face && faces == 1, false, is_face ? fmt::format("face {}", faces) : "");
            if (is_open) draw_text(chapter.text);
        } else if (is_open) {
            ImGui::PushID(faces);
            ImGui::Indent(points(10));
            const bool shows = section(chapter.title, false);
            ImGui::Unindent(points(10));
            ImGui::PopID();
            if (shows) draw_text(chapter.text);
        }
    }
}

}  // namespace

void explanation_panel(Viewer& viewer) {
    ImGui::PushFont(font(Font::fixed));
    const float columns =
        (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize) / ImGui::CalcTextSize("0").x;
    ImGui::PopFont();
    viewer.set_columns_of_explanation(static_cast<std::size_t>(std::max(40.0F, columns)));
    const Probe* probe = viewer.probe();
    const float button_width = points(56), right = ImGui::GetWindowContentRegionMax().x;
    ImGui::AlignTextToFramePadding();
    if (probe == nullptr) {
        ImGui::TextUnformatted("Click a pixel of the picture.");
    } else {
        const Pixel& color = probe->explanation.color;
        const ImVec2 low = ImGui::GetCursorScreenPos();
        const float side = ImGui::GetFrameHeight();
        ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + side, low.y + side},
                                                  IM_COL32(color.r, color.g, color.b, 255), points(4));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + side + points(8));
        const std::string title =
            fmt::format("Pixel {}, {} is #{:02x}{:02x}{:02x}", probe->x, probe->y, color.r, color.g, color.b);
        ImGui::TextUnformatted(title.c_str());
        remember(title);
        ImGui::SameLine(right - 2 * button_width - ImGui::GetStyle().ItemSpacing.x);
        if (button("Copy", button_width)) ImGui::SetClipboardText(to_text(probe->explanation).c_str());
        hint("Copy the whole explanation, as `pinhole explain` prints it.");
    }
    ImGui::SameLine(right - button_width);
    if (button("Close", button_width)) return viewer.stop_explaining();
    if (probe == nullptr) return;
    probe->explanation.marks ? draw_legend(*probe->explanation.marks) : ImGui::NewLine();
    ImGui::BeginChild("Explanation", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    draw_chapters(probe->chapters);
    ImGui::EndChild();
}

}  // namespace pinhole::view
