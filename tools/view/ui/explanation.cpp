#include "ui/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// A line that is too long goes on under its own start.
void draw_lines(const std::vector<std::string>& lines) {
    ImGui::PushFont(font(Font::fixed));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, points(2)});
    ImGui::PushTextWrapPos(0);
    for (const std::string& line : lines) {
        const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::CalcTextSize(" ").x * std::min<std::size_t>(spaces, 20));
        ImGui::TextUnformatted(line.c_str() + spaces);
        remember(line);
    }
    ImGui::PopTextWrapPos();
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::Spacing();
}

void draw_legend(const Probe& probe) {
    const auto entry = [](bool shows, ImU32 color, const char* text) {
        if (!shows) return;
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", text);
        ImGui::SameLine(0, points(14));
    };
    entry(!probe.outline.empty(), palette::marker, "the face");
    entry(probe.normal.has_value(), palette::normal, "n: normal");
    entry(probe.to_light.has_value(), palette::light, "l: to the light");
    entry(probe.span.has_value(), palette::span, "span");
    if (!probe.outline.empty()) ImGui::NewLine();
}

}  // namespace

void explanation_panel(Viewer& viewer) {
    const Probe* probe = viewer.probe();
    const float button_width = points(56), right = ImGui::GetWindowContentRegionMax().x;
    ImGui::AlignTextToFramePadding();
    if (probe == nullptr) {
        ImGui::TextUnformatted("Click a pixel of the picture.");
    } else {
        const Pixel& color = probe->color;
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
        if (button("Copy", button_width)) ImGui::SetClipboardText(probe->text.c_str());
        hint("Copy the whole explanation, as `pinhole explain` prints it.");
    }
    ImGui::SameLine(right - button_width);
    if (button("Close", button_width)) return viewer.stop_explaining();
    if (probe == nullptr) return;
    draw_legend(*probe);
    ImGui::BeginChild("Explanation");
    for (const Probe::Section& stage : probe->sections) {
        if (&stage == probe->sections.data() || section(stage.title, false)) draw_lines(stage.lines);
    }
    ImGui::EndChild();
}

}  // namespace pinhole::view
