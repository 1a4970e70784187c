#include "ui/widgets.hpp"

#include <array>
#include <cmath>

#include "ui/style.hpp"

namespace pinhole::view {
namespace {

/// Draws a control's label, and gives the name by which Dear ImGui knows the control.
std::string labelled(const char* name) {
    label(name);
    ImGui::SetNextItemWidth(share_of_row(1));
    return std::string("##") + name;
}

bool remembered(std::string_view name, bool changed) {
    remember(name);
    return changed;
}

}  // namespace

void label(const char* text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(points(106));
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::bright), "%s", text);
    ImGui::Separator();
}

void remark(const std::string& text) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
}

void hint(const char* text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    // Beside the sidebar, where it hides no control.
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - points(8), ImGui::GetItemRectMin().y}, ImGuiCond_Always, {1, 0});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(270));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void remember(std::string_view name) {
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    const auto whole = [](float pixels) { return static_cast<int>(pixels); };
    Places& places = *static_cast<Places*>(ImGui::GetIO().UserData);
    places.insert_or_assign(std::string(name), Rect{whole(low.x), whole(low.y), whole(high.x), whole(high.y)});
}

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
    return digits;
}

float share_of_row(int count) {
    return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (count - 1)) / count);
}

bool button(const char* text, float width, bool is_on) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? palette::accent : palette::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? palette::accent : palette::hovered);
    // A button of a given width needs no padding to keep its text off the sides.
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : padding.x, padding.y});
    const bool pressed = ImGui::Button(text, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return remembered(text, pressed);
}

bool checkbox(const char* name, bool& value) {
    return remembered(name, ImGui::Checkbox(labelled(name).c_str(), &value));
}

bool slider(const char* name, double& value, double low, double high, const char* format, ImGuiSliderFlags flags) {
    const bool changed = ImGui::SliderScalar(labelled(name).c_str(), ImGuiDataType_Double, &value, &low, &high, format,
                                             flags | ImGuiSliderFlags_AlwaysClamp);
    return remembered(name, changed && std::isfinite(value));
}

bool slider(const char* name, int& value, int low, int high) {
    return remembered(name,
                      ImGui::SliderInt(labelled(name).c_str(), &value, low, high, "%d", ImGuiSliderFlags_AlwaysClamp));
}

bool vector_field(const char* name, Vec3& value, float change_a_pixel, const char* format) {
    constexpr double high = 1e30, low = -high;
    std::array numbers{value.x, value.y, value.z};
    const bool changed = ImGui::DragScalarN(labelled(name).c_str(), ImGuiDataType_Double, numbers.data(), 3,
                                            change_a_pixel, &low, &high, format, ImGuiSliderFlags_AlwaysClamp);
    value = {numbers[0], numbers[1], numbers[2]};
    return remembered(name, changed && std::isfinite(value.x + value.y + value.z));
}

bool choice(const Words& words, int& chosen) {
    // Each gets the width of its word, and an equal share of what is left.
    const float gap = points(2);
    const auto width_of = [](std::string_view word) { return ImGui::CalcTextSize(word.begin(), word.end()).x; };
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const std::string_view word : words) spare -= width_of(word) + gap;
    const int before = chosen;
    for (int i = 0; i < std::ssize(words); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const bool is_last = i + 1 == std::ssize(words);
        const float width = is_last ? share_of_row(1) : std::round(width_of(words[i]) + spare / words.size());
        if (button(std::string(words[i]).c_str(), width, i == before)) chosen = i;
    }
    return chosen != before;
}

bool menu(const char* name, const Words& words, int& chosen) {
    if (!ImGui::BeginCombo(labelled(name).c_str(), std::string(words.at(chosen)).c_str()))
        return remembered(name, false);
    const int before = chosen;
    for (int i = 0; i < std::ssize(words); ++i) {
        if (menu_entry(i, std::string(words[i]), i == before)) chosen = i;
    }
    ImGui::EndCombo();
    return chosen != before;
}

bool menu_entry(int number, const std::string& text, bool is_chosen) {
    // As a label, the text would be cut at "##".
    ImGui::PushID(number);
    const ImVec2 start = ImGui::GetCursorPos();
    const bool picked = ImGui::Selectable("", is_chosen);
    remember(text);
    if (is_chosen) ImGui::SetItemDefaultFocus();
    ImGui::SetCursorPos(start);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopID();
    return picked;
}

}  // namespace pinhole::view
