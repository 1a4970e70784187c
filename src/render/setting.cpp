#include "render/setting.hpp"

#include <algorithm>

#include "pipeline/project.hpp"
#include "render/extent.hpp"
#include "render/lights.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

std::optional<ShadowCast> shadow_cast_of(const Scene& scene, const Viewpoint& from) {
    const auto casts = [&](const Object& object) { return object.shadow != Shadow::none && is_visible(scene, object); };
    if (scene.lights.empty() || std::ranges::none_of(scene.objects, casts)) return std::nullopt;
    const Light first = in_world(scene.lights[0], from);
    const double ground = scene.ground ? *scene.ground : -Extent(scene, false).reach({0, -1, 0});
    if (!std::isfinite(ground)) return std::nullopt;
    return ShadowCast{first.direction.value_or(Vec3{}), first.position, ground};
}

}  // namespace

FilmOnScreen film_on_screen(const Camera& camera, const ImageSettings& image) {
    if (const auto& k = camera.intrinsics) return {{k->fx / camera.focal, k->fy / camera.focal}, {k->cx, k->cy}};
    const double scale = camera.scale.value_or(0);
    return {{scale, scale}, {image.width / 2.0, image.height / 2.0}};
}

CameraView view_of(const Camera& camera, const ImageSettings& image, double time) {
    const auto [scale, centre] = film_on_screen(camera, image);
    const Vec2f middle{static_cast<float>(image.width) / 2, static_cast<float>(image.height) / 2};
    const double target_distance = length(camera.target.value_or(Vec3{}) - camera.position.value_or(Vec3{}));
    return {.from = viewpoint_of(camera, time),
            .lens = {.focal = static_cast<float>(camera.focal),
                     .scale = {static_cast<float>(scale.x), static_cast<float>(scale.y)},
                     .centre = {static_cast<float>(centre.x), static_cast<float>(centre.y)},
                     .middle = middle,
                     .near = static_cast<float>(camera.near.value_or(0)),
                     .perspective = camera.projection == Projection::perspective,
                     .target_distance = static_cast<float>(target_distance)}};
}

std::optional<Vec2> pixel_of(const Scene& scene, const Vec3& point, double time) {
    const StandardFloatMode mode;
    const auto [from, lens] = view_of(settle_camera(scene), scene.image, time);
    const Vec3f in_camera = to_float(look_along(from, point - from.position));
    if (!(in_camera.z >= lens.near)) return std::nullopt;
    const Vec2f screen = to_screen(project(in_camera, lens), lens);
    return Vec2{screen.x, screen.y};
}

Setting set_scene(const Scene& scene, double time, const MeshKernel& posing, Frame& frame) {
    const Camera camera = settle_camera(scene);
    frame.view = view_of(camera, scene.image, time);
    const Vec2f middle = frame.view.lens.middle;
    frame.screen_lens = {
        .focal = 1, .scale = {1, 1}, .centre = middle, .middle = middle, .near = -1, .perspective = false};

    Setting setting{.scene = scene,
                    .camera = camera,
                    .placements = Placements(scene, time),
                    .posing = posing,
                    .lights = {},
                    .projected_shadows = {}};
    setting.lights = lights_of(scene, setting.placements, frame.view.from, time);
    place_lights(setting, frame);
    if (!frame.output.depths) setting.projected_shadows = shadow_cast_of(scene, frame.view.from);
    return setting;
}

Transform camera_from(const Transform& placed, Space space, const CameraView& view) {
    if (space == Space::world) return look(view.from, placed);
    if (space == Space::camera) return placed;
    // The screen's lens shrinks nothing, so all there is to undo is its flip of y and its move of the origin.
    return compose({.y = {0, -1, 0}, .z = {}, .origin = {-view.lens.middle.x, view.lens.middle.y, 0}}, placed);
}

Transform world_from(const Transform& placed, Space space, const Viewpoint& viewpoint) {
    return space == Space::camera ? compose(world_from_camera(viewpoint), placed) : placed;
}

GroundPlane ground_plane_of(const ShadowCast& cast, const CameraView& view, double farthest) {
    // The ground is where normal . p = offset in camera space. Put in the p that projects to (h, v), and solve.
    const Lens& lens = view.lens;
    const Vec3 normal = look_along(view.from, {0, 1, 0});
    const double offset = cast.ground - view.from.position.y;
    const double per_film = lens.perspective ? 1 / offset : lens.target_distance / (lens.focal * normal.z);
    const double at_centre = lens.perspective ? normal.z * lens.focal / offset : -offset / normal.z;
    const double per_x = normal.x * per_film / lens.scale.x;
    const double per_y = -normal.y * per_film / lens.scale.y;
    // A floor's corners are rounded to floats, which lifts or sinks a large one by a share of the eye's height.
    const double slack = 0x1p-18 + 0x1p-23 * farthest / std::abs(offset);
    return {.at_origin = static_cast<float>(at_centre - per_x * lens.centre.x - per_y * lens.centre.y),
            .per_x = static_cast<float>(per_x),
            .per_y = static_cast<float>(per_y),
            .slack = static_cast<float>(std::min(slack, 0x1p-6))};
}

}  // namespace pinhole
