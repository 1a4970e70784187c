// What all objects of a frame share: the lenses, the lights and the ground.
#include <algorithm>

#include "render/drawings.hpp"
#include "render/extent.hpp"

namespace pinhole {
namespace {

/// The way a light travels, in camera space.
Vec3 direction_of(const Light& light, const Viewpoint& viewpoint) {
    const Vec3 given = light.direction.value_or(Vec3{0.4, -0.5, 0.75});
    if (!is_finite(given) || length(given) == 0) throw Error("a light's direction must be finite, and not [0, 0, 0]");
    return unit(light.direction && light.space == Space::world ? look_along(viewpoint, given) : given);
}

std::optional<ShadowCast> shadow_cast_of(const Scene& scene, const Viewpoint& from) {
    const auto casts = [](const Object& object) { return object.shadow != Shadow::none; };
    if (scene.lights.empty() || std::ranges::none_of(scene.objects, casts)) return std::nullopt;
    const Light& first = scene.lights[0];
    const Vec3 seen = direction_of(first, from);
    const Vec3 light = first.direction && first.space == Space::world
                           ? unit(*first.direction)
                           : from.right * seen.x + from.up * seen.y + from.forward * seen.z;
    if (light.y > -1e-9) return std::nullopt;
    const double ground = scene.ground ? *scene.ground : -Extent(scene, false).reach({0, -1, 0});
    if (!std::isfinite(ground)) return std::nullopt;
    return ShadowCast{light, ground};
}

}  // namespace

Setting set_scene(const Scene& scene, double time, Frame& frame) {
    const Camera camera = settle_camera(scene);
    const Viewpoint viewpoint = viewpoint_of(camera, time);
    const double target_distance = length(camera.target.value_or(Vec3{}) - camera.position.value_or(Vec3{}));
    frame.lens = {.focal = static_cast<float>(camera.focal),
                  .scale = static_cast<float>(camera.scale.value_or(0)),
                  .centre = {static_cast<float>(scene.image.width) / 2, static_cast<float>(scene.image.height) / 2},
                  .near = static_cast<float>(camera.near.value_or(0)),
                  .perspective = camera.projection == Projection::perspective,
                  .target_distance = static_cast<float>(target_distance)};
    frame.screen_lens = {.focal = 1, .scale = 1, .centre = frame.lens.centre, .near = -1, .perspective = false};

    frame.lighting.ambient = scene.ambient;
    frame.lighting.lamps.clear();
    for (const Light& light : scene.lights) {
        const Color& color = light.color;
        frame.lighting.lamps.push_back({to_float(-direction_of(light, viewpoint)), {color.r, color.g, color.b}});
    }
    return {.scene = scene,
            .camera = camera,
            .placements = Placements(scene, time),
            .viewpoint = viewpoint,
            .shadows = frame.survey != nullptr ? std::nullopt : shadow_cast_of(scene, viewpoint)};
}

GroundPlane ground_plane_of(const Setting& setting, const Lens& lens, double farthest) {
    if (!setting.shadows) return {};
    // The ground is where normal . p = offset in camera space. Put in the p that projects to (h, v), and solve.
    const Vec3 normal = look_along(setting.viewpoint, {0, 1, 0});
    const double offset = setting.shadows->ground - setting.viewpoint.position.y;
    const double per_film = lens.perspective ? 1 / offset : lens.target_distance / (lens.focal * normal.z);
    const double at_centre = lens.perspective ? normal.z * lens.focal / offset : -offset / normal.z;
    const double per_x = normal.x * per_film / lens.scale;
    const double per_y = -normal.y * per_film / lens.scale;
    // A floor's corners are rounded to floats, which lifts or sinks a large one by a share of the eye's height.
    const double slack = 0x1p-18 + 0x1p-23 * farthest / std::abs(offset);
    return {.at_origin = static_cast<float>(at_centre - per_x * lens.centre.x - per_y * lens.centre.y),
            .per_x = static_cast<float>(per_x),
            .per_y = static_cast<float>(per_y),
            .slack = static_cast<float>(std::min(slack, 0x1p-6))};
}

}  // namespace pinhole
