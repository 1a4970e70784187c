#include "ui/sidebar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

constexpr ImGuiWindowFlags fixed_in_place = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                            ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                            ImGuiWindowFlags_NoFocusOnAppearing;

void begin_in(const char* name, const Rect& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(ImVec2(area.left, area.top));
    ImGui::SetNextWindowSize(ImVec2(area.right - area.left, area.bottom - area.top));
    ImGui::Begin(name, nullptr, flags);
}

void scene_menu(Viewer& viewer) {
    const auto arrow = [&](const char* name, ImGuiDir direction, int step, const char* about) {
        if (ImGui::ArrowButton(name, direction)) viewer.open_neighbour(step);
        remember(name);
        hint(about);
    };
    arrow("Previous", ImGuiDir_Left, -1, "The previous scene (Page Up)");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(share_of_row(1) - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    const Source shown = viewer.document()->source();
    if (ImGui::BeginCombo("##Scene", shown.name().c_str(), ImGuiComboFlags_HeightLargest)) {
        const std::vector<Source>& sources = viewer.sources();
        for (int i = 0; i < std::ssize(sources); ++i) {
            if (menu_entry(i, sources[i].name(), sources[i] == shown)) viewer.open(sources[i]);
        }
        ImGui::EndCombo();
    } else {
        remember("Scene");
        hint("The gallery. To open a model or a scene of your own, drop its file on the window.");
    }
    ImGui::SameLine();
    arrow("Next", ImGuiDir_Right, 1, "The next scene (Page Down)");
}

void tool_buttons(Viewer& viewer) {
    int left = 5;
    const auto tool = [&](const char* text, const char* about, bool is_on = false) {
        if (left < 5) ImGui::SameLine();
        const bool pressed = button(text, share_of_row(left--), is_on);
        hint(about);
        return pressed;
    };
    if (tool("Pause", "Stop or start the clock (Space)", viewer.paused)) viewer.paused = !viewer.paused;
    if (tool("Reset", "Put the camera back (Enter)")) viewer.document()->reset_camera();
    if (tool("PNG", "Save the picture (F12)")) viewer.save_picture();
    if (tool("Save", "Save the scene as it now stands (Ctrl+S)")) viewer.asks_where_to_save = true;
    if (tool("Keys", "Show the keys (H)", viewer.shows_keys)) viewer.shows_keys = !viewer.shows_keys;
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
                     is_draft_ ? "1 sample" : nullptr, 0, std::exp2(std::ceil(std::log2(std::max(1.0F, 2 * median)))),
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

void Sidebar::draw_body(Viewer& viewer, const Rect& area) {
    begin_in("Sidebar", area, fixed_in_place & ~ImGuiWindowFlags_NoScrollbar);
    if (viewer.document() != nullptr) {
        scene_menu(viewer);
        tool_buttons(viewer);
        draw_panels(viewer);
    }
    ImGui::End();
}

void Sidebar::draw_panels(Viewer& viewer) {
    // A tall window shows all four panels, and a shorter one two or one at a time.
    const float height = ImGui::GetWindowHeight();
    const int at_once = height >= points(960) ? 4 : height >= points(650) ? 2 : 1;
    if (at_once == 1) {
        tabs({"Geometry", "Transform", "Camera", "Pipeline"}, tab_);
        ImGui::Spacing();
    }
    if (int pair = tab_ / 2; at_once == 2 && tabs({"Objects", "Camera and pipeline"}, pair)) tab_ = 2 * pair;
    const auto shows = [&](int tab, const char* title) {
        if (tab / at_once != tab_ / at_once) return false;
        if (at_once > 1) heading(title);
        return true;
    };
    if (shows(0, "Geometry")) {
        playground_buttons(viewer);
        ImGui::Spacing();
        object_menu(viewer);
        geometry_panel(viewer);
    }
    if (shows(1, "Transform")) {
        if (at_once == 1) object_menu(viewer);
        transform_panel(viewer);
    }
    if (shows(2, "Camera and light")) camera_panel(viewer, light_);
    if (shows(3, "Pipeline")) pipeline_panel(viewer);
}

void Sidebar::draw_foot(const FrameLog& log, const Rect& area) {
    begin_in("Frames", area, fixed_in_place | ImGuiWindowFlags_NoScrollWithMouse);
    log.draw();
    ImGui::End();
}

}  // namespace pinhole::view
