#include "ui/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "ui/marks.hpp"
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

/// Gives whether it was clicked.
bool banner(const Viewer& viewer, ImU32 color, const std::string& text) {
    pin(viewer, {0.5F, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(10), points(6)});
    ImGui::Begin("Trouble", nullptr, pinned | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing);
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

void troubles(Viewer& viewer) {
    std::vector<std::string>& warnings = viewer.messages.warnings;
    if (std::string& error = viewer.messages.error; !error.empty()) {
        if (banner(viewer, palette::error, error)) error.clear();
    } else if (!warnings.empty()) {
        const std::string more = warnings.size() > 1 ? fmt::format(" (and {} more)", warnings.size() - 1) : "";
        if (banner(viewer, palette::warning, warnings[0] + more)) warnings.clear();
    }
}

void key_list(Viewer& viewer) {
    constexpr auto rows = std::to_array<std::array<const char*, 2>>({
        {"Left drag", "Orbit"},
        {"Middle or Shift drag", "Pan"},
        {"Wheel", "Zoom toward the pointer"},
        {"Click", "Choose a part"},
        {"Double click, X", "Explain a pixel"},
        {"Arrows", "Walk"},
        {"Enter", "Reset the camera"},
        {"F", "Fit all objects"},
        {"1, 3, 7", "Front, right, top"},
        {"5", "Orthographic"},
        {"E, G", "Edges, the grid"},
        {"Space", "Pause"},
        {"Page Up, Page Down", "Other scenes"},
        {"Ctrl+O, or a drop", "Open files or a folder"},
        {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
        {"Ctrl+S, F12", "Save the scene, a PNG"},
        {"Tab", "Hide or show the panels"},
        {"H", "These keys"},
        {"Esc", "Close what is open, or quit"},
    });
    pin(viewer, {0.5F, 0.5F});
    ImGui::Begin("Keys", &viewer.shows_keys, pinned);
    for (const auto& row : rows) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::bright), "%s", row[0]);
        ImGui::SameLine(points(175));
        ImGui::TextUnformatted(row[1]);
    }
    ImGui::End();
}

float width_of_dialog(const Viewer& viewer, float most) {
    return std::max(points(40), std::min(points(most), viewer.size().width - points(44)));
}

void ask(Viewer& viewer) {
    const Question question = *viewer.messages.question;
    bool stays = true;
    pin(viewer, {0.5F, 0.5F});
    ImGui::SetNextWindowFocus();
    ImGui::Begin((question.title + "###Question").c_str(), &stays, pinned);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width_of_dialog(viewer, 400));
    ImGui::TextUnformatted(cli::printable(question.text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    std::optional<std::size_t> answer;
    for (std::size_t i = 0; i < question.answers.size(); ++i) {
        if (button(question.answers[i].word.c_str(), points(110), i == 0)) answer = i;
        ImGui::SameLine();
    }
    if (button("Cancel", points(90)) || !stays) viewer.messages.stop_asking();
    ImGui::End();
    if (answer) viewer.messages.answer(*answer);
}

}  // namespace

void Sheets::draw(Viewer& viewer) {
    Messages& messages = viewer.messages;
    draw_marks(viewer);
    if (viewer.shows_panels || messages.is_asking()) troubles(viewer);
    if (viewer.shows_keys && !messages.is_asking()) key_list(viewer);
    if (messages.file_request) {
        if (!file_dialog_) file_dialog_.emplace(*messages.file_request);
        bool stays = true;
        pin(viewer, {0.5F, 0.5F});
        ImGui::Begin((messages.file_request->title + "###File").c_str(), &stays, pinned);
        file_dialog_->draw(messages, width_of_dialog(viewer, 520),
                           std::clamp(viewer.size().height - points(210), points(40), points(300)));
        ImGui::End();
        if (!stays) messages.stop_asking();
    }
    if (!messages.file_request) file_dialog_.reset();
    if (messages.question) ask(viewer);
}

}  // namespace pinhole::view
