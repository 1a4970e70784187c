#include "ui/sidebar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "ui/explanation.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

void scene_menu(Viewer& viewer) {
    Workspace& files = viewer.files;
    const auto arrow = [&](const char* name, ImGuiDir direction, int step, const char* about) {
        if (ImGui::ArrowButton(name, direction)) files.open_neighbour(step);
        remember(name);
        hint(about);
    };
    const auto name_of = [&](const Source& source) {
        return cli::printable(source.name()) + (files.is_unsaved(source) ? " *" : "");
    };
    arrow("Previous", ImGuiDir_Left, -1, "The previous scene (Page Up)");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(share_of_row(1) - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    const Source shown = viewer.document()->source();
    if (ImGui::BeginCombo("##Scene", name_of(shown).c_str(), ImGuiComboFlags_HeightLargest)) {
        const std::vector<Source>& sources = files.sources();
        for (int i = 0; i < std::ssize(sources); ++i) {
            if (i > 0 && sources[i].built_in != sources[i - 1].built_in) ImGui::Separator();
            if (menu_entry(i, name_of(sources[i]), sources[i] == shown)) files.open(sources[i]);
        }
        ImGui::EndCombo();
    } else {
        remember("Scene");
        hint("Your files, and the gallery. Drop a file or a folder on the window to add it.");
    }
    ImGui::SameLine();
    arrow("Next", ImGuiDir_Right, 1, "The next scene (Page Down)");
}

void file_menu(Viewer& viewer) {
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + points(2)});
    if (!ImGui::BeginPopup("File menu")) return;
    const auto item = [](const char* text, const char* keys) {
        const bool chosen = ImGui::MenuItem(text, keys);
        remember(text);
        return chosen;
    };
    if (item("Open...", "Ctrl+O")) viewer.files.ask_what_to_open();
    if (item("Save", "Ctrl+S")) viewer.files.save();
    if (item("Save as...", "Ctrl+Shift+S")) viewer.files.save_as();
    if (item("Save PNG", "F12")) viewer.save_picture();
    if (item("Revert", nullptr)) viewer.files.revert();
    ImGui::Separator();
    if (item("Keys", "H")) viewer.shows_keys = true;
    if (item("Quit", "Ctrl+Q")) viewer.files.quit();
    ImGui::EndPopup();
}

void tool_buttons(Viewer& viewer) {
    // Each gets the width of its word, and an equal share of what is left.
    const float spare = share_of_row(5) - ImGui::CalcTextSize("FileUndoRedoPauseExplain").x / 5;
    int left = 5;
    const auto tool = [&](const char* text, const char* about, bool is_on = false, bool is_enabled = true) {
        if (left < 5) ImGui::SameLine();
        ImGui::BeginDisabled(!is_enabled);
        const bool pressed =
            button(text, --left == 0 ? share_of_row(1) : std::round(ImGui::CalcTextSize(text).x + spare), is_on);
        ImGui::EndDisabled();
        hint(about);
        return pressed;
    };
    if (tool("File", "Open, save, and the list of keys")) ImGui::OpenPopup("File menu");
    file_menu(viewer);
    Document& document = *viewer.document();
    if (tool("Undo", "Take back the last edit (Ctrl+Z)", false, document.history().can_undo())) document.undo();
    if (tool("Redo", "Make it again (Ctrl+Y)", false, document.history().can_redo())) document.redo();
    if (tool("Pause", "Stop or start the clock (Space)", viewer.paused)) viewer.paused = !viewer.paused;
    if (tool("Explain", "Why has a pixel its color? Or double-click one.", viewer.is_explaining())) {
        viewer.is_explaining() ? viewer.stop_explaining() : viewer.start_explaining();
    }
}

}  // namespace

void FrameLog::add(float milliseconds, const FrameStats& stats, bool is_draft) {
    is_draft_ = is_draft;
    milliseconds_[frames_++ % length] = milliseconds;
    stats_ = stats;
}

void FrameLog::draw() const {
    if (frames_ == 0) return;
    // The median of the latest, which holds still enough to be read.
    std::vector<float> latest;
    for (std::size_t back = 1; back <= std::min<std::size_t>(frames_, 15); ++back) {
        latest.push_back(milliseconds_[(frames_ - back) % length]);
    }
    std::ranges::sort(latest);
    const float median = latest[(latest.size() - 1) / 2];
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%.1f ms", median);
    hint("The time that Pinhole takes to draw the scene. At 60 frames a second it has 16.7 ms.");
    ImGui::SameLine(points(84));
    ImGui::PlotLines("##Frames", milliseconds_.data(), length, static_cast<int>(frames_ % length),
                     is_draft_ ? "draft" : nullptr, 0, std::exp2(std::ceil(std::log2(std::max(1.0F, 2 * median)))),
                     {share_of_row(1), 0});

    const std::size_t drawn = std::min(stats_.drawn - stats_.strokes, stats_.triangles);
    const std::string counts = fmt::format("{} drawn, {} culled", grouped(drawn), grouped(stats_.triangles - drawn));
    ImGui::TextDisabled("%s", counts.c_str());
    remember(counts);
    hint(
        "Faces, counted in triangles. The culled ones look away, or are off screen, hidden or too small to cover a "
        "pixel's centre.");
}

int Sidebar::width() { return static_cast<int>(points(320)); }
int Sidebar::foot_height() { return static_cast<int>(points(62)); }

int Sidebar::width_to_explain(int window_width) {
    return std::clamp(window_width * 45 / 100, width(), static_cast<int>(points(600)));
}

void Sidebar::draw_body(Viewer& viewer, const Rect& area) {
    begin_fixed("Sidebar", area, ImGuiWindowFlags_NoScrollWithMouse);
    if (viewer.document() != nullptr) {
        ImGui::BeginDisabled(viewer.messages.is_asking());
        scene_menu(viewer);
        tool_buttons(viewer);
        viewer.is_explaining() ? explanation_panel(viewer) : draw_panels(viewer);
        ImGui::EndDisabled();
    }
    ImGui::End();
}

void Sidebar::draw_panels(Viewer& viewer) {
    const Words titles{"Objects", "Material", "Light", "View", "Pipeline"};
    tabs(titles, tab_);
    ImGui::Spacing();
    const std::string title(titles[tab_]);
    // A model has more rows than a scene of shapes, and fewer sliders.
    const bool has_parts = viewer.document()->tree().rows().size() > viewer.document()->objects().size();
    if (title == "Material") tree_.draw(viewer, 0.25F);
    ImGui::BeginChild((title + " panel").c_str());
    if (title == "Objects") {
        tree_.draw(viewer, has_parts ? 0.5F : 0.25F);
        geometry_panel(viewer);
        transform_panel(viewer);
    } else if (title == "Material") {
        material_panel(viewer);
    } else if (title == "Light") {
        light_panel(viewer, light_);
        heading("Surroundings");
        surroundings_panel(viewer);
    } else if (title == "View") {
        camera_panel(viewer);
        heading("Guides");
        guides_panel(viewer);
    } else {
        pipeline_panel(viewer);
    }
    ImGui::EndChild();
}

void Sidebar::draw_foot(const FrameLog& log, const Rect& area) {
    begin_fixed("Frames", area, ImGuiWindowFlags_NoScrollWithMouse);
    log.draw();
    ImGui::End();
}

}  // namespace pinhole::view
