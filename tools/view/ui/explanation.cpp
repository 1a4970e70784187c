#include "ui/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// Bright on a dark casing, so that it shows on any color.
void mark(const Probe& probe, Size picture) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect({0, 0}, ImVec2(picture.width, picture.height));
    const auto place = [&](std::size_t corner) {
        const Vec2& at = probe.outline[corner % probe.outline.size()];
        // A line's ends are taken for pixels, not for points between them.
        return ImVec2(at.x - 0.5, at.y - 0.5);
    };
    const ImVec2 centre(probe.x + 0.5F, probe.y + 0.5F);
    for (const auto& [color, width] : {std::pair{palette::well, points(4)}, {palette::marker, points(2)}}) {
        for (std::size_t i = 0; i < probe.outline.size(); ++i) list.AddLine(place(i), place(i + 1), color, width);
        list.AddCircle(centre, points(5), color, 16, width * 0.75F);
    }
    list.PopClipRect();
}

/// At the side of a wide picture, and at the top or bottom of any other.
void place_away_from(const Probe& probe, const ImVec2& picture) {
    const float margin = points(10), wide = points(600);
    const bool beside = picture.x >= 2 * (wide + margin);
    const ImVec2 room(picture.x - 2 * margin, picture.y - 2 * margin);
    const ImVec2 corner(probe.x < picture.x / 2 ? 1 : 0, !beside && probe.y < picture.y / 2 ? 1 : 0);
    ImGui::SetNextWindowSize(beside ? ImVec2(wide, room.y) : ImVec2(room.x, room.y * 0.45F), ImGuiCond_Appearing);
    ImGui::SetNextWindowPos({margin + room.x * corner.x, margin + room.y * corner.y}, ImGuiCond_Appearing, corner);
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
}

}  // namespace

void draw_explanation(Viewer& viewer) {
    const Probe* probe = viewer.probe();
    if (probe == nullptr) return;
    mark(*probe, viewer.size());
    place_away_from(*probe, ImVec2(viewer.size().width, viewer.size().height));
    const Pixel& color = probe->color;
    const std::string title =
        fmt::format("Pixel {}, {} is #{:02x}{:02x}{:02x}", probe->x, probe->y, color.r, color.g, color.b);
    bool stays = true;
    ImGui::Begin((title + "###Pixel").c_str(), &stays,
                 ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);  // the title bar is outside the usual one
    remember(title);
    ImGui::PopClipRect();
    if (ImGui::IsWindowAppearing()) ImGui::SetScrollY(0);
    ImGui::PushFont(font(Font::fixed));
    ImGui::TextUnformatted(probe->text.c_str());
    ImGui::PopFont();
    ImGui::End();
    if (!stays) viewer.stop_explaining();
}

}  // namespace pinhole::view
