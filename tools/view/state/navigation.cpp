#include "state/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.hpp"
#include "pipeline/place.hpp"

namespace pinhole::view {
namespace {

constexpr double steepest_degrees = 89.9;

void shift(Camera& camera, const Vec3& by) {
    camera.position = *camera.position + by;
    camera.target = *camera.target + by;
}

bool same_point(const std::optional<Vec3>& a, const std::optional<Vec3>& b) {
    return a && b ? a->x == b->x && a->y == b->y && a->z == b->z : !a && !b;
}

}  // namespace

bool same_pose(const Camera& a, const Camera& b) {
    for (const auto column : {&Transform::x, &Transform::y, &Transform::z, &Transform::origin}) {
        if (!same_point(a.pose.value_or(Transform{}).*column, b.pose.value_or(Transform{}).*column)) return false;
    }
    return same_point(a.position, b.position) && same_point(a.target, b.target) && same_point(a.up, b.up);
}

bool is_fitted(const Camera& camera) { return !camera.position && !camera.pose; }

void take_pose(Camera& camera, const Camera& from) {
    camera.position = from.position;
    camera.target = from.target;
    camera.up = from.up;
    camera.pose = from.pose;
}

Camera with_settled_pose(const Scene& scene) {
    const Camera settled = settle_camera(scene);
    Camera camera = scene.camera;
    take_pose(camera, settled);
    camera.near = settled.near;
    return camera;
}

double distance_to_target(const Camera& camera) { return length(*camera.position - *camera.target); }

void orbit(Camera& camera, double around_degrees, double upward_degrees) {
    const Viewpoint from = viewpoint_of(camera, 0);
    const Vec3 up = unit(camera.up);
    const double height_degrees = std::asin(std::clamp(-dot(from.forward, up), -1.0, 1.0)) * 180 / std::numbers::pi;
    const SineCosine height =
        sine_cosine(std::clamp(height_degrees + upward_degrees, -steepest_degrees, steepest_degrees));
    const SineCosine around = sine_cosine(around_degrees);
    // The camera's right is level even when it looks straight down, which its forward is not.
    const Vec3 level = cross(from.right, up) * around.cosine + from.right * around.sine;
    camera.position = *camera.target + (level * height.cosine + up * height.sine) * distance_to_target(camera);
}

void pan(Camera& camera, double time, const Vec2& pixels, double scale) {
    const Viewpoint from = viewpoint_of(camera, time);
    const double per_pixel = distance_to_target(camera) / (camera.focal * scale);
    shift(camera, (from.up * pixels.y - from.right * pixels.x) * per_pixel);
}

void zoom(Camera& camera, double factor, double time, const Vec2& pixels, double scale) {
    const double distance = distance_to_target(camera);
    const double nearest = std::min(distance, 2 * *camera.near), farthest = std::max(distance, 1e7 * *camera.near);
    const double wanted = std::clamp(distance * factor, nearest, farthest);
    const double slip = wanted / distance - 1;
    pan(camera, time, {pixels.x * slip, pixels.y * slip}, scale);
    camera.position = *camera.target + (*camera.position - *camera.target) * (wanted / distance);
}

void walk(Camera& camera, double time, const Vec2& steps) {
    const Vec3 right = viewpoint_of(camera, time).right;
    const Vec3 ahead = cross(unit(camera.up), right);
    shift(camera, (right * steps.x + ahead * steps.y) * distance_to_target(camera));
}

void look_from(Camera& camera, const Vec3& side) {
    camera.position = *camera.target + side * distance_to_target(camera);
    camera.orbit = 0;
}

}  // namespace pinhole::view
