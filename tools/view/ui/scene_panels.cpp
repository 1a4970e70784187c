// The panels that edit the whole scene: camera and light, and the pipeline.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.hpp"
#include "geometry/vector.hpp"
#include "inspect/stages.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

constexpr const char* as_written = "as in the scene";

/// A stage sets the switches below it, which so show what it consists of.
void stage_buttons(Overrides& overrides) {
    Words words;
    const Overrides off{.shading = overrides.shading};
    int chosen = overrides == off ? static_cast<int>(stage_switches.size()) : -1;
    for (std::size_t i = 0; i < stage_switches.size(); ++i) {
        words.push_back(stage_switches[i].name);
        if (overrides == overrides_of_stage(i, overrides.shading)) chosen = static_cast<int>(i);
    }
    words.emplace_back("off");
    if (choice_in_two_rows("Stage", words, chosen)) {
        overrides = chosen < std::ssize(stage_switches) ? overrides_of_stage(chosen, overrides.shading) : off;
    }
    hint("The pipeline, switched on only this far. \"off\" goes back to the scene's own settings.");
}

/// A direction is set as the side from which the light comes, and its height above the horizon.
void light_controls(Document& document, int number) {
    Light light = document.settings().lights[number];
    if (!light.direction) light = {.direction = Vec3{0.4, -0.5, 0.75}, .color = light.color, .space = Space::camera};
    // At 0 degrees a light comes from the front, which in camera space is -z.
    const double front = light.space == Space::camera ? -1 : 1;
    const Vec3 from = -unit(*light.direction);
    constexpr double degrees = 180 / std::numbers::pi;
    double side = std::atan2(from.x, front * from.z) * degrees;
    double height = std::asin(std::clamp(from.y, -1.0, 1.0)) * degrees;
    bool changed = slider("Light from", side, -180, 180, "%.0f°");
    hint(light.space == Space::camera ? "The light's direction: 0° is from the camera, and 90° from its right."
                                      : "The light's direction: 0° is from +z, and 90° from +x.");
    changed |= slider("Light height", height, -89, 89, "%.0f°");
    if (!changed) return;
    const SineCosine around = sine_cosine(side), up = sine_cosine(height);
    light.direction = -Vec3{around.sine * up.cosine, up.sine, front * around.cosine * up.cosine};
    document.edit_settings().lights[number] = light;
}

void order_controls(Viewer& viewer) {
    const std::optional<std::size_t> stop = viewer.document()->settings().stop_after;
    // Counting the order is work, so until it is stopped somewhere the slider stands for a share of it.
    constexpr std::size_t whole = 1000;
    const int length = static_cast<int>(stop ? viewer.faces_in_order() : whole);
    int painted = static_cast<int>(std::min<std::size_t>(stop.value_or(whole), length));
    const std::string text = stop ? fmt::format("%d of {} faces", length) : "all faces";
    if (slider("Paint order", painted, 0, length, text.c_str())) {
        viewer.paint_only(stop ? painted : painted * viewer.faces_in_order() / whole);
    }
    hint("The painter's algorithm paints from far to near. Drag back to see only the first faces of that order.");

    label("");
    if (button("-1", points(40)))
        viewer.paint_only(std::max<std::size_t>(1, stop ? painted : viewer.faces_in_order()) - 1);
    ImGui::SameLine();
    if (button("Replay", share_of_row(1) - points(40) - ImGui::GetStyle().ItemSpacing.x, viewer.is_replaying())) {
        viewer.is_replaying() ? viewer.paint_only(stop) : viewer.replay();
    }
    ImGui::SameLine();
    if (button("+1", points(40))) viewer.paint_only(stop ? painted + 1 : 1);
}

}  // namespace

void camera_panel(Viewer& viewer, int& light) {
    Document& document = *viewer.document();
    const Scene& settings = document.settings();
    const auto camera = [&]() -> Camera& { return document.edit_settings().camera; };
    if (int projection = static_cast<int>(settings.camera.projection);
        choice({"Perspective", "Orthographic"}, projection)) {
        camera().projection = static_cast<Projection>(projection);
    }
    if (double focal = settings.camera.focal; slider("Focal length", focal, 5, 200, "%.0f")) camera().focal = focal;
    hint("The s of h = x * (s / z): how far the film lies in front of the eye.");
    if (double scale = scale_of(settings); slider("Film scale", scale, 0.5, 100, "%.2f", Spacing::logarithmic)) {
        camera().scale = scale;
    }
    hint("Pixels for each unit of film, in a picture of the scene's own size.");
    if (double orbit = settings.camera.orbit; slider("Orbit", orbit, -90, 90, "%.0f°/s")) {
        viewer.restart_clock();
        camera().orbit = orbit;
    }

    const int lights = static_cast<int>(settings.lights.size());
    if (light >= lights) light = 0;
    if (int number = light + 1; lights > 1 && slider("Light", number, 1, lights)) light = number - 1;
    if (lights > 0) light_controls(document, light);
    if (lights == 0 && button("Add a light", share_of_row(1))) document.edit_settings().lights.emplace_back();
    if (double ambient = settings.ambient; slider("Ambient", ambient, 0, 1, "%.2f")) {
        document.edit_settings().ambient = static_cast<float>(ambient);
    }
    hint("The light that every face gets, whichever way it looks.");
}

void pipeline_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const Scene& settings = document.settings();
    Overrides overrides = document.overrides();
    stage_buttons(overrides);
    ImGui::Spacing();
    checkbox("Lighting", overrides.lit);
    ImGui::BeginDisabled(!overrides.lit);
    menu("Shading", as_written, overrides.shading, Shading::flat);
    ImGui::EndDisabled();
    menu("Wireframe", as_written, overrides.draw);
    menu("Culling", as_written, overrides.cull, Cull::none);
    menu("Shadows", as_written, overrides.shadow);
    label("Visibility");
    if (int chosen = static_cast<int>(overrides.visibility.value_or(settings.visibility));
        choice({"Exact", "Painter"}, chosen)) {
        overrides.visibility = static_cast<Visibility>(chosen);
    }
    if (overrides != document.overrides()) document.edit_overrides() = overrides;

    label("Samples");
    if (int smooth = settings.image.samples == 4 ? 1 : 0; choice({"1", "4"}, smooth)) {
        document.edit_settings().image.samples = smooth == 1 ? 4 : 1;
    }
    order_controls(viewer);
}

}  // namespace pinhole::view
