// The panels' controls: a label on the left, and the control in the rest of the row. Each gives whether it was changed.
#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/scene/keys.hpp"
#include "ui/layer.hpp"

namespace pinhole::view {

/// What the controls share. The context's user data points to one.
struct Shared {
    std::map<std::string, Rect, std::less<>> places;  ///< Where each control was last drawn, by its label.
    std::optional<double> resting_seconds;            ///< Since the pointer moved. None once it has clicked there.
    std::vector<PanelPicture> pictures;               ///< Those that this frame shows.
    bool has_wide_labels = false;
};

/// While one lives, labels have room for the scene file's longest keys.
class WideLabels {
public:
    WideLabels();
    ~WideLabels();
    WideLabels(const WideLabels&) = delete;
    WideLabels& operator=(const WideLabels&) = delete;
};

using Words = std::vector<std::string_view>;

enum class Spacing { even, logarithmic };

/// A window that fills the area, and has no frame or background.
void begin_fixed(const char* name, const Rect& area, ImGuiWindowFlags flags);
/// A heading that folds. Gives whether it is open. `is_marked` adds a dot. One whose title changes needs an `id`.
bool section(const std::string& title, bool starts_open, bool is_marked = false, const std::string& id = "");
/// Before a label, a cross where there is something to reset. Gives whether it was clicked.
bool reset_mark(const std::string& name, bool shows);
void label(const char* text);
void heading(const char* text);
/// Gray, and wrapped to the window.
void remark(const std::string& text);
/// Says more about the last control while the pointer rests on it.
void hint(const char* text);
/// Notes where the last control is.
void remember(std::string_view name);
void remember_place(std::string_view name, const ImVec2& low, const ImVec2& high);
/// With commas between the thousands.
std::string grouped(std::size_t number);

/// The width of each of `count` controls that share the rest of the row.
float share_of_row(int count);
bool button(const char* text, float width = 0, bool is_on = false);
bool labelled_button(const char* name, const char* text);
/// The whole of a texture, in a square.
bool picture_button(const std::string& name, const PanelPicture& picture, float side);
bool checkbox(const char* name, bool& value);
bool slider(const char* name, double& value, double low, double high, const char* format,
            Spacing spacing = Spacing::even);
/// A value beyond its ends can be typed.
bool open_slider(const char* name, double& value, double low, double high, const char* format);
/// With no label.
bool bare_slider(const char* name, double& value, double low, double high, const char* format);
bool slider(const char* name, int& value, int low, int high, const char* format = "%d");
/// Three numbers, to drag or to type into.
bool vector_field(const char* name, Vec3& value, float change_a_pixel, const char* format);
/// Its hex code, and a swatch that opens a picker. Alpha stays as it is.
bool color_field(const char* name, Color& color);
/// A row of buttons, of which the chosen one is lit.
bool choice(const Words& words, int& chosen);
/// Three beside the label, and the rest below.
bool choice_in_two_rows(const char* name, const Words& words, int& chosen);
bool tabs(const Words& words, int& chosen);
bool menu(const char* name, const Words& words, int& chosen);

/// A menu of the words that the scene file has for an enum, from `first` on, after one that stands for no value.
template <class Enum>
bool menu(const char* name, const char* unset, std::optional<Enum>& value, Enum first = {}) {
    constexpr auto all = scene_file::words_for(Enum{});
    const int skipped = static_cast<int>(first);
    Words words{unset};
    words.insert(words.end(), all.begin() + skipped, all.end());
    int chosen = value ? static_cast<int>(*value) - skipped + 1 : 0;
    if (!menu(name, words, chosen)) return false;
    value = chosen == 0 ? std::nullopt : std::optional(static_cast<Enum>(chosen + skipped - 1));
    return true;
}

/// An entry of an open menu. The text may be any user's.
bool menu_entry(int number, const std::string& text, bool is_chosen);

}  // namespace pinhole::view
