#include "ui/sheets.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "ui/explanation.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

constexpr ImGuiWindowFlags pinned =
    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_AlwaysAutoResize;

/// Pins the next window to a point of the picture, given in shares of its sides.
void pin(const Viewer& viewer, const ImVec2& at) {
    const float margin = points(10);
    const ImVec2 room(viewer.size().width - 2 * margin, viewer.size().height - 2 * margin);
    ImGui::SetNextWindowPos({margin + room.x * at.x, margin + room.y * at.y}, ImGuiCond_Always, at);
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
}

/// Gives whether it was clicked, which only one that `takes_clicks` can be.
bool banner(const Viewer& viewer, const ImVec2& at, ImU32 color, const std::string& text, bool takes_clicks) {
    pin(viewer, at);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(10), points(6)});
    ImGui::Begin(at.y == 0 ? "Trouble" : "Notice", nullptr,
                 pinned | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing |
                     (takes_clicks ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PushTextWrapPos(std::max(points(40), std::min(points(900), viewer.size().width - points(34))));
    ImGui::TextUnformatted(cli::printable(text).c_str());
    ImGui::PopTextWrapPos();
    remember(text);
    const bool clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    ImGui::End();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    return clicked;
}

void messages(Viewer& viewer) {
    const ImVec2 top{0.5F, 0}, bottom{0.5F, 1};
    std::vector<std::string>& warnings = viewer.warnings;
    if (!viewer.error.empty()) {
        if (banner(viewer, top, palette::error, viewer.error, true)) viewer.error.clear();
    } else if (!warnings.empty()) {
        const std::string more = warnings.size() > 1 ? fmt::format(" (and {} more)", warnings.size() - 1) : "";
        if (banner(viewer, top, palette::warning, warnings[0] + more, true)) warnings.clear();
    }

    std::string line = viewer.notice();

    if (const Source* source = viewer.loading(); source != nullptr && !source->built_in) {
        line = "Loading " + source->name() + "...";
    }
    if (!line.empty()) banner(viewer, bottom, palette::panel, line, false);
}

void key_list(Viewer& viewer) {
    constexpr std::array<std::array<const char*, 2>, 17> rows{{{"Left drag", "Orbit"},
                                                               {"Middle or Shift drag", "Pan"},
                                                               {"Wheel", "Zoom"},
                                                               {"Click", "Explain a pixel"},
                                                               {"Arrows", "Walk"},
                                                               {"Enter", "Reset the camera"},
                                                               {"F", "Fit all objects"},
                                                               {"1, 3, 7", "Front, right, top"},
                                                               {"5", "Orthographic"},
                                                               {"E", "Edges"},
                                                               {"Space", "Pause"},
                                                               {"Page Up, Page Down", "Other scenes"},
                                                               {"Drop a file", "Open it"},
                                                               {"F12, Ctrl+S", "Save a PNG, the scene"},
                                                               {"Tab", "Hide or show the panels"},
                                                               {"H", "These keys"},
                                                               {"Esc", "Quit"}}};
    pin(viewer, {0.5F, 0.5F});
    ImGui::Begin("Keys", &viewer.shows_keys, pinned);
    for (const auto& row : rows) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::bright), "%s", row[0]);
        ImGui::SameLine(points(175));
        ImGui::TextUnformatted(row[1]);
    }
    ImGui::End();
}

/// As a shell would read it, and with the extension by which a scene file is known.
std::filesystem::path scene_path(std::string typed) {
    const char* home = std::getenv("HOME");
    if (typed.starts_with("~/") && home != nullptr) typed.replace(0, 1, home);
    if (!std::filesystem::path(typed).has_filename()) throw Error("type a name for the file");
    return cli::extension_of(typed) == ".toml" ? typed : typed + ".toml";
}

}  // namespace

void Sheets::draw(Viewer& viewer) {
    if (viewer.shows_panels) {
        draw_explanation(viewer);
        messages(viewer);
    }
    if (viewer.shows_keys) key_list(viewer);
    if (viewer.asks_where_to_save) ask_where_to_save(viewer);
    was_asking_ = viewer.asks_where_to_save;
}

void Sheets::ask_where_to_save(Viewer& viewer) {
    pin(viewer, {0.5F, 0.5F});
    ImGui::Begin("Save the scene", &viewer.asks_where_to_save, pinned);
    if (!was_asking_) {
        path_ = {};
        viewer.name_for_scene().string().copy(path_.data(), path_.size() - 1);
        file_exists_ = false;
        failure_.clear();
        ImGui::SetKeyboardFocusHere();
    }
    const float width = std::min(points(420), viewer.size().width - points(44));
    const std::string before = path_.data();
    ImGui::SetNextItemWidth(width);
    const bool entered = ImGui::InputText("##File", path_.data(), path_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    remember("File");
    if (before != path_.data()) file_exists_ = false, failure_.clear();

    std::error_code unknown;
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    if (file_exists_ || !failure_.empty()) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::marker), "%s",
                           file_exists_ ? "That file exists. Replace it, or type another name." : failure_.c_str());
    } else if (path_[0] != '/' && path_[0] != '~') {
        ImGui::TextDisabled("In %s", std::filesystem::current_path(unknown).c_str());
    }
    ImGui::PopTextWrapPos();

    // Replace is never where Save was, nor what Enter does, so doing either twice destroys nothing.
    if (button("Save file", points(90), true) || entered) save(viewer, false);
    ImGui::SameLine();
    if (button("Cancel", points(90))) viewer.asks_where_to_save = false;
    if (file_exists_) {
        ImGui::SameLine();
        if (button("Replace", points(90))) save(viewer, true);
    }
    ImGui::End();
}

void Sheets::save(Viewer& viewer, bool replace) {
    try {
        file_exists_ = !viewer.save_scene(scene_path(path_.data()), replace);
        viewer.asks_where_to_save = file_exists_;
    } catch (const std::exception& failure) {
        file_exists_ = false;
        failure_ = cli::cause_of(failure);
    }
}

}  // namespace pinhole::view
