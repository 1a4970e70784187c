#include "ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "cli/console.hpp"
#include "ui/style.hpp"

namespace pinhole::view {
namespace {

constexpr double seconds_before_a_hint = 0.4;

Shared& shared() { return *static_cast<Shared*>(ImGui::GetIO().UserData); }

/// Draws a control's label, and gives the name by which Dear ImGui knows the control.
std::string labelled(const char* name) {
    label(name);
    ImGui::SetNextItemWidth(share_of_row(1));
    return std::string("##") + name;
}

/// A slider is a bar that fills from the left, with no grab to hide its number. `control` draws Dear ImGui's over it.
template <class Control>
bool filled_bar(double share, const Control& control) {
    const ImVec2 low = ImGui::GetCursorScreenPos(), high(low.x + share_of_row(1), low.y + ImGui::GetFrameHeight());
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float filled = std::round(std::lerp(low.x + 2 * rounding, high.x, std::clamp<float>(share, 0, 1)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, palette::field, rounding);
    list.AddRectFilled(low, {filled, high.y}, palette::filled, rounding);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(part, palette::clear);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, palette::sheen);
    const bool changed = control();
    ImGui::PopStyleColor(5);
    return changed;
}

bool number_bar(const char* name, double& value, double low, double high, const char* format, ImGuiSliderFlags flags) {
    const bool even = (flags & ImGuiSliderFlags_Logarithmic) == 0;
    const double share = even ? (value - low) / (high - low) : std::log(value / low) / std::log(high / low);
    ImGui::SetNextItemWidth(share_of_row(1));
    const bool changed = filled_bar(share, [&] {
        const std::string id = std::string("##") + name;
        return ImGui::SliderScalar(id.c_str(), ImGuiDataType_Double, &value, &low, &high, format, flags);
    });
    remember(name);
    return changed && std::abs(value) < 1e30;
}

bool remembered(std::string_view name, bool changed) {
    remember(name);
    return changed;
}

bool tab(const char* word, float width, bool is_on) {
    ImGui::PushStyleColor(ImGuiCol_Button, palette::clear);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, palette::sheen);
    ImGui::PushStyleColor(ImGuiCol_Text, is_on ? palette::text : palette::quiet);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, points(6)});
    const bool pressed = ImGui::Button(word, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(3);
    const ImVec2 high = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, high.y - points(2)}, high,
                                              is_on ? palette::bright : palette::field);
    return remembered(word, pressed);
}

/// Each gets the width of its word, and an equal share of what is left.
bool buttons_in_a_row(const Words& words, int& chosen, bool (*draw)(const char* word, float width, bool is_on)) {
    const float gap = points(2);
    const auto width_of = [](std::string_view word) {
        return ImGui::CalcTextSize(word.data(), word.data() + word.size()).x;
    };
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const std::string_view word : words) spare -= width_of(word) + gap;
    const int before = chosen;
    for (int i = 0; i < std::ssize(words); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const bool is_last = i + 1 == std::ssize(words);
        const float width = is_last ? share_of_row(1) : std::round(width_of(words[i]) + spare / words.size());
        if (draw(std::string(words[i]).c_str(), width, i == before)) chosen = i;
    }
    return chosen != before;
}

}  // namespace

WideLabels::WideLabels() { shared().has_wide_labels = true; }
WideLabels::~WideLabels() { shared().has_wide_labels = false; }

void begin_fixed(const char* name, const Rect& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(ImVec2(area.left, area.top));
    ImGui::SetNextWindowSize(ImVec2(area.right - area.left, area.bottom - area.top));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
}

bool section(const std::string& title, bool starts_open, bool is_marked, const std::string& id) {
    ImGui::PushStyleColor(ImGuiCol_Header, palette::well);
    ImGui::PushStyleColor(ImGuiCol_Text, palette::bright);
    const ImGuiTreeNodeFlags flags =
        ImGuiTreeNodeFlags_CollapsingHeader | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None);
    const bool is_open = ImGui::TreeNodeEx((id.empty() ? title : id).c_str(), flags, "%s", title.c_str());
    ImGui::PopStyleColor(2);
    remember(title);
    if (is_marked) {
        const ImVec2 dot(ImGui::GetItemRectMax().x - points(14),
                         ImGui::GetItemRectMax().y - ImGui::GetFrameHeight() / 2);
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, points(3), palette::quiet, 12);
    }
    return is_open;
}

bool reset_mark(const std::string& name, bool shows) {
    if (!shows) return false;
    ImGui::PushID(name.c_str());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = ImGui::Button("×", {points(14), 0});
    ImGui::PopStyleVar();
    ImGui::PopID();
    remember("Reset " + name);
    hint("The scene gives this key. Take it away, for the model's own value or the default.");
    ImGui::SameLine(0, points(3));
    return pressed;
}

void label(const char* text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    const float start = points(shared().has_wide_labels ? 140 : 94);
    const float taken = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + points(4);
    ImGui::SameLine(std::max(start, taken));
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::bright), "%s", text);
    ImGui::Separator();
}

void remark(const std::string& text) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextDisabled("%s", cli::printable(text).c_str());
    ImGui::PopTextWrapPos();
}

void hint(const char* text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || shared().resting_seconds < seconds_before_a_hint) return;
    // Beside the sidebar, where it hides no control.
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - points(20), ImGui::GetItemRectMin().y}, ImGuiCond_Always,
                            {1, 0});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(270));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void remember(std::string_view name) {
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    const float first_line = low.y + std::min(high.y - low.y, ImGui::GetFrameHeight()) / 2;
    if (first_line >= list.GetClipRectMin().y && first_line < list.GetClipRectMax().y) remember_place(name, low, high);
}

void remember_place(std::string_view name, const ImVec2& low, const ImVec2& high) {
    const auto whole = [](float pixels) { return static_cast<int>(pixels); };
    shared().places.insert_or_assign(std::string(name), Rect{whole(low.x), whole(low.y), whole(high.x), whole(high.y)});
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

bool labelled_button(const char* name, const char* text) {
    label(name);
    ImGui::PushID(name);
    const bool pressed = button(text, share_of_row(1));
    ImGui::PopID();
    return remembered(name, pressed);
}

bool picture_button(const std::string& name, const PanelPicture& picture, float side) {
    const bool pressed = ImGui::InvisibleButton(name.c_str(), {side, side});
    shared().pictures.push_back({picture.map.with_mapping({}), picture.channel});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    list.AddImage(std::bit_cast<ImTextureID>(glyphs_id + shared().pictures.size()), low, high);
    list.AddRect(low, high, ImGui::IsItemHovered() ? palette::bright : palette::hovered);
    return remembered(name, pressed);
}

bool checkbox(const char* name, bool& value) {
    return remembered(name, ImGui::Checkbox(labelled(name).c_str(), &value));
}

bool slider(const char* name, double& value, double low, double high, const char* format, Spacing spacing) {
    label(name);
    return number_bar(name, value, low, high, format,
                      ImGuiSliderFlags_AlwaysClamp | (spacing == Spacing::even ? 0 : ImGuiSliderFlags_Logarithmic));
}

bool open_slider(const char* name, double& value, double low, double high, const char* format) {
    label(name);
    return number_bar(name, value, low, high, format, ImGuiSliderFlags_None);
}

bool bare_slider(const char* name, double& value, double low, double high, const char* format) {
    return number_bar(name, value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
}

bool slider(const char* name, int& value, int low, int high, const char* format) {
    const std::string id = labelled(name);
    const bool changed = filled_bar(1.0 * (value - low) / std::max(1, high - low), [&] {
        return ImGui::SliderInt(id.c_str(), &value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
    });
    return remembered(name, changed);
}

bool vector_field(const char* name, Vec3& value, float change_a_pixel, const char* format) {
    constexpr double high = 1e30, low = -high;
    std::array numbers{value.x, value.y, value.z};
    const bool changed = ImGui::DragScalarN(labelled(name).c_str(), ImGuiDataType_Double, numbers.data(), 3,
                                            change_a_pixel, &low, &high, format, ImGuiSliderFlags_AlwaysClamp);
    value = {numbers[0], numbers[1], numbers[2]};
    return remembered(name, changed && std::isfinite(value.x + value.y + value.z));
}

bool color_field(const char* name, Color& color) {
    constexpr ImGuiColorEditFlags plain = ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoSmallPreview |
                                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip;
    std::array channels{color.r, color.g, color.b};
    const std::string id = labelled(name);
    const float left = ImGui::GetCursorScreenPos().x, width = share_of_row(1);
    ImGui::SetNextItemWidth(std::max(points(84), share_of_row(2)));
    ImGui::PushID(name);
    bool changed = ImGui::ColorEdit3(id.c_str(), channels.data(), plain | ImGuiColorEditFlags_DisplayHex);
    remember(name);
    ImGui::SameLine();
    if (ImGui::ColorButton("Swatch", {color.r, color.g, color.b, 1}, plain, {share_of_row(1), 0}))
        ImGui::OpenPopup("Picker");
    remember("Swatch");
    const ImVec2 above_the_field(left + width, ImGui::GetItemRectMin().y - points(4));
    if (ImGui::IsPopupOpen("Picker")) ImGui::SetNextWindowPos(above_the_field, ImGuiCond_Always, {1, 1});
    if (ImGui::BeginPopup("Picker")) {
        ImGui::SetNextItemWidth(points(180));
        changed |= ImGui::ColorPicker3("##Picker", channels.data(), plain | ImGuiColorEditFlags_NoInputs);
        remember("Picker");
        ImGui::EndPopup();
    }
    ImGui::PopID();
    color = {channels[0], channels[1], channels[2], color.a};
    return changed;
}

bool choice(const Words& words, int& chosen) {
    return buttons_in_a_row(words, chosen,
                            [](const char* word, float width, bool is_on) { return button(word, width, is_on); });
}

bool choice_in_two_rows(const char* name, const Words& words, int& chosen) {
    constexpr int in_first_row = 3;
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(0, points(12));
    const bool in_first = choice({words.begin(), words.begin() + in_first_row}, chosen);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - points(3));
    chosen -= in_first_row;
    const bool in_second = choice({words.begin() + in_first_row, words.end()}, chosen);
    chosen += in_first_row;
    ImGui::EndGroup();
    return in_first || in_second;
}

bool tabs(const Words& words, int& chosen) { return buttons_in_a_row(words, chosen, tab); }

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
