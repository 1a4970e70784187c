#include "ui/tree_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "state/part_edits.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// A tree of no more rows starts unfolded.
constexpr std::size_t rows_at_a_glance = 40;
/// Deeper rows stand no further in, so that their names still show.
constexpr int deepest_indent = 10;

void draw_fold(const ImVec2& middle, bool is_unfolded) {
    const float r = points(4);
    const auto corner = [&](float along, float across) {
        return is_unfolded ? ImVec2(middle.x - across, middle.y + along) : ImVec2(middle.x + along, middle.y + across);
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(corner(-r / 2, -r), corner(r, 0), corner(-r / 2, r), palette::quiet);
}

void draw_eye(const ImVec2& middle, bool is_open) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(middle, points(5.5F), palette::quiet, 16, points(1));
    if (is_open) list.AddCircleFilled(middle, points(3), palette::text, 12);
}

}  // namespace

void TreePanel::follow(const Document& document, std::size_t chosen) {
    const std::vector<Tree::Row>& rows = document.tree().rows();
    if (source_ != document.source() || is_unfolded_.size() != rows.size()) {
        source_ = document.source();
        is_unfolded_.assign(rows.size(), rows.size() <= rows_at_a_glance);
        // Down to the first row that branches.
        for (std::size_t row = 0; row < rows.size() && rows[row].end == rows.size(); ++row) is_unfolded_[row] = true;
        followed_.reset();
    }
    if (followed_ == chosen) return;
    for (auto row = rows[chosen].parent; row; row = rows[*row].parent) is_unfolded_[*row] = true;
}

void TreePanel::draw_row(Viewer& viewer, std::size_t number) {
    Document& document = *viewer.document();
    const Tree::Row& row = document.tree().rows()[number];
    const float side = ImGui::GetFrameHeight(), indent = points(12) * std::min(row.depth, deepest_indent);
    const ImVec2 low = ImGui::GetCursorScreenPos(), high(low.x + ImGui::GetContentRegionAvail().x, low.y + side);
    const bool has_fold = row.end > number + 1, shown = is_shown(document, number);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (viewer.chosen_row() == number) list.AddRectFilled(low, high, palette::filled);

    ImGui::PushID(static_cast<int>(number));
    const auto area = [&](const std::string& name, float left, float right) {
        ImGui::SetCursorScreenPos({left, low.y});
        ImGui::PushID(static_cast<int>(left));
        const bool pressed = ImGui::InvisibleButton("", {std::max(1.0F, right - left), side});
        ImGui::PopID();
        if (ImGui::IsItemHovered()) list.AddRectFilled({left, low.y}, {right, high.y}, palette::sheen);
        remember(name);
        return pressed;
    };
    const float text_left = low.x + indent + points(18);
    if (has_fold && area("Fold " + row.name, low.x, text_left)) is_unfolded_[number] = !is_unfolded_[number];
    if (area(row.name, has_fold ? text_left : low.x, high.x - side)) viewer.choose_row(number);
    if (area("Show " + row.name, high.x - side, high.x)) set_shown(document, number, !shown);
    hint(shown ? "Hide it" : "Show it");
    ImGui::PopID();

    if (has_fold) draw_fold({text_left - points(9), low.y + side / 2}, is_unfolded_[number]);
    draw_eye({high.x - side / 2, low.y + side / 2}, shown);
    const ImVec4 room(text_left, low.y, high.x - side, high.y);
    list.AddText(nullptr, 0, {text_left, low.y + ImGui::GetStyle().FramePadding.y},
                 shown ? palette::text : palette::quiet, row.name.c_str(), nullptr, 0, &room);
}

void TreePanel::draw(Viewer& viewer, float share_of_height) {
    const std::optional<std::size_t> chosen = viewer.chosen_row();
    if (!chosen) return remark("The scene has no objects.");
    Document& document = *viewer.document();
    const std::vector<Tree::Row>& rows = document.tree().rows();
    follow(document, *chosen);
    std::vector<std::size_t> listed;
    for (std::size_t row = 0; row < rows.size(); row = is_unfolded_[row] ? row + 1 : rows[row].end)
        listed.push_back(row);

    const float side = ImGui::GetFrameHeight();
    const float room = std::max(3.0F, std::floor(ImGui::GetContentRegionAvail().y * share_of_height / side));
    const float height = side * std::min(room, static_cast<float>(rows.size()));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::well);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::BeginChild("Tree", {0, height});
    if (std::exchange(followed_, chosen) != chosen) {
        const float top = side * static_cast<float>(std::ranges::lower_bound(listed, *chosen) - listed.begin());
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + side - height, top));
    }
    ImGuiListClipper in_sight;
    in_sight.Begin(static_cast<int>(listed.size()), side);
    while (in_sight.Step()) {
        for (int i = in_sight.DisplayStart; i < in_sight.DisplayEnd; ++i) draw_row(viewer, listed[i]);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();

    if (rows.size() == 1) return;
    if (button("Isolate", share_of_row(2))) isolate(document, *chosen);
    hint("Hide all but the chosen one.");
    ImGui::SameLine();
    ImGui::BeginDisabled(!hides_any(document));
    if (button("Show all", share_of_row(1))) show_all(document);
    ImGui::EndDisabled();
}

}  // namespace pinhole::view
