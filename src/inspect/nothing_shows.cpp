// Follows a scene's vertices down the pipeline, to name the stage at which the last of them was lost.
#include <algorithm>

#include "pinhole/render.hpp"
#include "render/frame_order.hpp"
#include "render/kernel/vertices.hpp"
#include "render/prepare.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

struct Survivors {
    bool exist = false, ahead_of_eye = false, past_near = false, on_screen = false, strokes = false;
};

void follow(const DrawCall& call, Survivors& any) {
    const Lens& lens = *call.lens;
    any.strokes = any.strokes || call.stroke_width > 0 || call.layer == Layer::overlay;
    for (const Cluster& cluster : call.clusters->layout->clusters) {
        for (int i = 0; i < cluster.vertex_count; ++i) {
            const Point in_camera = to_camera(call.placed, load_point(call.clusters->vertices_of(cluster), 0, i));
            any.exist = true;
            any.ahead_of_eye = any.ahead_of_eye || in_camera.z > 0;
            if (!(in_camera.z >= lens.near)) continue;
            any.past_near = true;
            const Vec2f at = to_screen(project(in_camera, lens), lens);
            any.on_screen =
                any.on_screen || (at.x >= 0 && at.y >= 0 && at.x <= 2 * lens.middle.x && at.y <= 2 * lens.middle.y);
        }
    }
}

/// For an empty picture whose cause lies in the materials or the parts. Empty if it does not.
std::string cause_in_looks(Scene scene, double time) {
    Renderer renderer;
    const Image empty = renderer.render(scene, time);
    const bool drew = renderer.stats().drawn + renderer.stats().strokes > 0;
    const auto make_solid = [](Material& material) {
        material.opacity = material.color.a = 1;
        material.alpha_cutoff = material.transmission = 0;
    };
    for (Object& object : scene.objects) {
        make_solid(object.material);
        for (Part& part : object.parts) make_solid(part.material);
    }
    if (renderer.render(scene, time) != empty)
        return "everything is transparent; check the opacity, and the textures' alpha";
    if (drew) return "everything has the background's color, or covers no pixel";
    for (Object& object : scene.objects) {
        for (Part& part : object.parts) part.visible = true;
    }
    return renderer.render(scene, time) != empty ? "every part is hidden" : "";
}

}  // namespace

std::string why_nothing_shows(const Scene& scene, double time) {
    const StandardFloatMode mode;
    if (std::string cause = cause_in_looks(scene, time); !cause.empty()) return cause;
    Frame frame{};
    prepare_frame(scene, {.time = time}, usable_kernels().front(), frame);
    Survivors any;
    for (const ThreadList& list : frame.calls.threads) {
        for (const DrawCall& call : list.calls) {
            if (call.layer != Layer::projected_shadows) follow(call, any);
        }
    }
    if (!any.exist && !std::ranges::all_of(scene.objects, &Object::visible))
        return "everything is hidden by \"visible\"";
    if (!any.exist) return "the scene has no geometry";
    if (scene.stop_after == 0) return "the painter stops before the first face";
    if (!any.past_near && !any.ahead_of_eye) return "everything is behind the camera; check its position and target";
    if (!any.past_near) return "everything is nearer than the near plane; lower the camera's near, or step back";
    if (!any.strokes && places_of(frame, {}).total == 0) {
        return "all faces are culled; the camera may be inside the model or see its back, or the faces may be wound "
               "the other way (try cull = \"none\" or front = \"cw\")";
    }
    if (!any.on_screen) return "everything is off screen; check the camera's target, or leave out its position to fit";
    return "everything is too small or too thin to cover a pixel's centre, or is seen edge-on";
}

}  // namespace pinhole
