// Works out what a camera leaves out: where to stand so that everything fits, the scale and the near plane.
#include <algorithm>

#include "geometry/angle.hpp"
#include "image/image_size.hpp"
#include "pipeline/place.hpp"
#include "render/extent.hpp"
#include "render/setting.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

void need(bool holds, const char* complaint) {
    if (!holds) throw Error(std::string("the camera") + complaint);
}

bool is_positive(double value) { return value > 0 && std::isfinite(value); }

/// From the target to the eye, in a world whose up is y.
Vec3 side_of(View view) {
    switch (view) {
        case View::front: return {0, 0, 1};
        case View::back: return {0, 0, -1};
        case View::left: return {-1, 0, 0};
        case View::right: return {1, 0, 0};
        case View::top: return {0, 1, 0};
        case View::bottom: return {0, -1, 0};
        case View::iso: return unit({1, 1, 1});
        default: return unit({0.6, 0.45, 1});
    }
}

Vec3 side_at(const Vec2& angles_degrees) {
    const SineCosine azimuth = sine_cosine(angles_degrees.x), elevation = sine_cosine(angles_degrees.y);
    // Straight above or below, only a slight slant can turn the picture by the azimuth.
    const double level = std::max(elevation.cosine, azimuth.cosine == 1 ? 0 : 1e-6);
    return {level * azimuth.sine, elevation.sine, level * azimuth.cosine};
}

/// The three-quarter view looks down on the scene whichever way is up, and turns toward the face of a flat scene.
Vec3 three_quarter_side(const Extent& extent, const Vec3& up, double size) {
    const Vec3 top = unit(up);
    const Viewpoint axes = viewpoint_along({}, top, {0, 0, 1});
    const Vec3 side = side_of(View::three_quarter);
    const Vec3 toward_eye = axes.right * side.x + top * side.y + axes.up * side.z;

    const std::optional<Vec3> normal = extent.some_normal();
    if (!normal) return toward_eye;
    const double slant = dot(*normal, toward_eye);
    if (std::abs(slant) > 0.6 || extent.reach(*normal) + extent.reach(-*normal) > 0.05 * size) return toward_eye;
    return unit(toward_eye + *normal * (slant < 0 ? -1.5 : 1.5));
}

/// How far behind the target the camera must stand for all to be within the four sides of its view.
double distance_that_fits(const Extent& extent, const Camera& camera, const Viewpoint& axes, const Vec2& half_view) {
    double distance = 0;
    for (const Vec3& side : {axes.right * (1 / half_view.x), axes.up * (1 / half_view.y)}) {
        for (const double sign : {-1.0, 1.0}) {
            const Vec3 outward =
                camera.projection == Projection::perspective ? side * sign - axes.forward : side * sign;
            distance = std::max(distance, extent.reach(outward) - dot(outward, camera.target.value_or(Vec3{})));
        }
    }
    return distance;
}

/// The tangents of half the angles of view. The target lands on the film's centre, so the nearer edge counts.
Vec2 half_view_of(const Camera& camera, const ImageSettings& image) {
    const auto [scale, centre] = film_on_screen(camera, image);
    const Vec2 room{2 * std::min(centre.x, image.width - centre.x), 2 * std::min(centre.y, image.height - centre.y)};
    need(room.x > 0 && room.y > 0, " cannot be fitted with cx or cy outside the picture; give it a position");
    const double share = 1 - 2 * camera.margin;
    return {room.x * (share / (2 * camera.focal * scale.x)), room.y * (share / (2 * camera.focal * scale.y))};
}

void fit(const Scene& scene, Camera& camera) {
    const Extent extent(scene, true);
    const auto reach = [&](const Vec3& direction) { return extent.empty() ? 1 : extent.reach(direction); };
    const Vec3 high{reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1})};
    const Vec3 low{-reach({-1, 0, 0}), -reach({0, -1, 0}), -reach({0, 0, -1})};
    const Vec3 middle = (low + high) * 0.5;
    const Vec3 target = camera.target.value_or(middle);
    const double size = length(high - low);
    const Vec3 side = camera.view_angles                   ? side_at(*camera.view_angles)
                      : camera.view == View::three_quarter ? three_quarter_side(extent, camera.up, size)
                                                           : side_of(camera.view);
    camera.target = target;

    const Vec2 half_view = half_view_of(camera, scene.image);
    double distance = 0;
    const int stops = camera.orbit == 0 ? 1 : 24;
    for (int stop = 0; stop < stops && !extent.empty(); ++stop) {
        const Camera orbiting{.position = side, .target = Vec3{}, .up = camera.up, .orbit = 360.0 / stops};
        const Viewpoint axes = viewpoint_of(orbiting, stop);
        // The eye stays clear of the objects, also of a needle that points at it.
        const double nearest = extent.reach(-axes.forward) + dot(axes.forward, target);
        distance = std::max({distance, distance_that_fits(extent, camera, axes, half_view), nearest + 0.02 * size});
    }
    if (!(distance > 1e-12 * length(target))) distance = std::max(5.0, 1e-6 * length(target));
    camera.position = target + side * distance;
}

/// Depth is kept as s / z in floats, which is as fine far away as near, so the near plane can be very near.
double near_for(const Scene& scene, double target_distance) {
    double largest = 0;
    for (const Object& object : scene.objects) {
        if (object.space == Space::screen || !is_visible(scene, object)) continue;
        largest = std::max(largest, size_of(object, shape_of(object)).half_width);
        if (largest >= target_distance) break;
    }
    return 1e-3 * (largest > 0 ? std::min(largest, target_distance) : target_distance);
}

double scale_for(const Camera& camera, const ImageSettings& image) {
    if (const auto& k = camera.intrinsics) {
        need(is_positive(k->fx) && is_positive(k->fy), "'s intrinsics need an fx and an fy greater than 0");
        need(std::abs(k->cx) <= 1e6 && std::abs(k->cy) <= 1e6,
             "'s intrinsics need a cx and a cy within a million pixels");
        return k->fy / camera.focal;
    }
    if (!camera.fov) return camera.scale.value_or(14.25 * image.height / 480);
    need(*camera.fov > 0 && *camera.fov < 180, "'s fov must be above 0 and below 180 degrees");
    const SineCosine half = sine_cosine(*camera.fov / 2);
    return image.height / 2.0 * half.cosine / half.sine / camera.focal;
}

void stand_at(const Transform pose, Camera& camera) {
    need(is_positive(dot(pose.x, cross(pose.y, pose.z))), "'s pose must have three finite axes that are right-handed");
    const double distance = camera.target ? length(*camera.target - pose.origin) : 1;
    camera.position = pose.origin;
    camera.target = pose.origin - unit(pose.z) * (distance > 0 ? distance : 1);
    camera.up = pose.y;
    camera.pose.reset();
}

}  // namespace

std::optional<WorldBox> bounds_of(const Scene& scene) {
    const StandardFloatMode mode;
    const Extent extent(scene, false);
    if (extent.empty()) return {};
    return WorldBox{.low = {-extent.reach({-1, 0, 0}), -extent.reach({0, -1, 0}), -extent.reach({0, 0, -1})},
                    .high = {extent.reach({1, 0, 0}), extent.reach({0, 1, 0}), extent.reach({0, 0, 1})}};
}

Camera settle_camera(const Scene& scene) {
    const StandardFloatMode mode;
    check_image_size(scene.image.width, scene.image.height);
    Camera camera = scene.camera;
    if (camera.pose) stand_at(*camera.pose, camera);
    const double scale = scale_for(camera, scene.image);
    camera.scale = scale;
    need(is_positive(camera.focal), "'s focal length must be greater than 0");
    need(is_positive(scale), "'s scale must be greater than 0");
    need(is_positive(length(camera.up)), "'s up must be a direction, not [0, 0, 0]");
    need(std::isfinite(camera.orbit), "'s orbit is not a finite number");
    need(camera.margin >= 0 && camera.margin < 0.5, "'s margin must be at least 0 and below 0.5");
    const Vec2 angles = camera.view_angles.value_or(Vec2{});
    need(std::isfinite(angles.x) && std::abs(angles.y) <= 90, "'s view_angles need an elevation from -90 to 90");

    if (!camera.position) fit(scene, camera);
    camera.target = camera.target.value_or(Vec3{});
    const double distance = length(*camera.target - camera.position.value_or(Vec3{}));
    need(std::isfinite(distance), "'s position or target is not a finite number");
    need(distance > 0, " stands on its target, so it looks nowhere; move its position or its target");
    if (!camera.near) camera.near = near_for(scene, distance);
    need(is_positive(*camera.near), "'s near must be greater than 0");
    return camera;
}

}  // namespace pinhole
