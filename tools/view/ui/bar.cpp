#include "ui/bar.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/console.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// The chosen one, or else the first that has any.
std::optional<std::size_t> object_with_animations(const Viewer& viewer) {
    const std::optional<std::size_t> chosen = viewer.chosen_object();
    if (!chosen) return std::nullopt;
    const Document& document = *viewer.document();
    const auto has_any = [&](std::size_t object) { return !document.built(object).rig.data().animations.empty(); };
    if (has_any(*chosen)) return chosen;
    for (std::size_t object = 0; object < document.objects().size(); ++object) {
        if (has_any(object)) return object;
    }
    return std::nullopt;
}

std::string name_of_animation(const Rig& rig, std::optional<std::size_t> number) {
    if (!number) return "No animation";
    const std::string& name = rig.data().animations[*number].name;
    return name.empty() ? fmt::format("animation {}", *number) : cli::printable(name);
}

void play(Viewer& viewer, std::size_t object, std::optional<std::size_t> number) {
    viewer.messages.attempt([&] { viewer.document()->play(object, number); });
    if (!number) return;
    viewer.set_time(0);
    viewer.paused = false;
}

void timeline(Viewer& viewer, std::size_t object) {
    const Object& built = viewer.document()->built(object);
    const std::vector<Animation>& animations = built.rig.data().animations;
    ImGui::SetNextItemWidth(std::min(points(190), share_of_row(2)));
    if (ImGui::BeginCombo("##Animation", name_of_animation(built.rig, built.animation).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (int i = -1; i < std::ssize(animations); ++i) {
            const auto number = i < 0 ? std::nullopt : std::optional<std::size_t>(i);
            if (menu_entry(i, name_of_animation(built.rig, number), number == built.animation))
                play(viewer, object, number);
        }
        ImGui::EndCombo();
    } else {
        remember("Animation");
    }
    ImGui::SameLine();
    const bool is_running = built.animation && !viewer.paused;
    if (button(is_running ? "Stop" : "Play", points(52))) {
        viewer.paused = is_running;
        if (!built.animation) play(viewer, object, 0);
    }
    const double seconds = built.animation ? animations[*built.animation].seconds() : 0;
    if (seconds <= 0) return;
    ImGui::SameLine();
    // The end is the start again, so the slider stops just short of it.
    double moment = viewer.time() - seconds * std::floor(viewer.time() / seconds);
    if (bare_slider("Time", moment, 0, seconds, fmt::format("%.2f of {:.2f} s", seconds).c_str())) {
        viewer.set_time(std::min(moment, seconds * (1 - 1e-6)));
        viewer.paused = true;
    }
}

void status_line(const Viewer& viewer) {
    const Source& wanted = viewer.files.wanted();
    std::string line = viewer.messages.notice();
    if (viewer.files.is_loading() && !wanted.built_in) line = "Loading " + wanted.name() + "...";
    if (line.empty() && viewer.aids().map)
        line = "One map shows by itself, and surfaces without it are purple. Esc goes back.";
    if (line.empty() && viewer.document() != nullptr) line = viewer.document()->source().caption();
    if (line.empty()) return remark("A click chooses a part, and a double click explains a pixel. H lists the keys.");
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(cli::printable(line).c_str());
    ImGui::PopTextWrapPos();
    remember(line);
}

}  // namespace

void draw_bar(Viewer& viewer, const Rect& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(12), points(7)});
    begin_fixed("Bar", area, 0);
    ImGui::PopStyleVar();
    ImGui::BeginDisabled(viewer.messages.is_asking());
    if (const auto object = object_with_animations(viewer)) timeline(viewer, *object);
    ImGui::EndDisabled();
    status_line(viewer);
    ImGui::End();
}

}  // namespace pinhole::view
