// The panels that edit the whole scene: its camera, the guides and the pipeline.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "inspect/stages.hpp"
#include "ui/marks.hpp"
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

void lens_sliders(Document& document) {
    const Scene& settings = document.settings();
    if (double focal = settings.camera.focal; slider("Focal length", focal, 5, 200, "%.0f"))
        document.edit_settings().camera.focal = focal;
    hint("The s of h = x * (s / z): how far the film lies in front of the eye.");
    if (double scale = scale_of(settings); slider("Film scale", scale, 0.5, 100, "%.2f", Spacing::logarithmic)) {
        document.edit_settings().camera.scale = scale;
    }
    hint("Pixels for each unit of film, in a picture of the scene's own size.");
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

void camera_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const Scene& settings = document.settings();
    const auto camera = [&]() -> Camera& { return document.edit_settings().camera; };
    if (int projection = static_cast<int>(settings.camera.projection);
        choice({"Perspective", "Orthographic"}, projection)) {
        document.looking().camera.projection = static_cast<Projection>(projection);
    }
    if (double fov = settings.camera.fov.value_or(0); settings.camera.intrinsics) {
        remark("The scene's intrinsics fix the lens.");
    } else if (!settings.camera.fov) {
        lens_sliders(document);
    } else if (slider("Field of view", fov, 1, 170, "%.0f°")) {
        camera().fov = fov;
    }
    if (double orbit = settings.camera.orbit; slider("Orbit", orbit, -90, 90, "%.0f°/s")) {
        viewer.restart_clock();
        camera().orbit = orbit;
    }
    if (button("Reset", share_of_row(2))) document.reset_camera();
    hint("Put the camera back (Enter)");
    ImGui::SameLine();
    if (button("Fit", share_of_row(1))) document.fit_camera();
    hint("Bring all objects into sight (F)");
}

void guides_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    std::optional<WorldBox> box;
    viewer.messages.attempt([&] { box = document.bounds(); });
    const auto note = [](const std::string& text) {
        if (ImGui::CalcTextSize(text.c_str()).x < points(160)) ImGui::SameLine();
        remark(text);
        remember(text);
    };
    Aids aids = viewer.aids();
    checkbox("Grid", aids.grid);
    if (box) note(fmt::format("squares of {:g}", grid_step(*box)));
    checkbox("Axes", aids.axes);
    checkbox("Dimensions", aids.dimensions);
    if (box) note(fmt::format("{:.4g}", fmt::join(dimensions_of(document, *box), " × ")));
    viewer.set_aids(aids);

    const std::optional<std::size_t> object = viewer.chosen_object();
    if (!object || !document.objects()[*object].geometry.file) return;
    label("Up axis");
    if (int up = static_cast<int>(document.up_axis(*object)); choice({"y is up", "z is up"}, up)) {
        viewer.messages.attempt([&] { document.set_up_axis(*object, static_cast<UpAxis>(up)); });
    }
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
    hint("Flat shadows on the ground. The Light panel has those that fall on anything.");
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
