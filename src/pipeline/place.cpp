#include "pipeline/place.hpp"

#include "geometry/angle.hpp"
#include "geometry/quaternion.hpp"

namespace pinhole {
namespace {

/// Counter-clockwise, in the plane of two coordinates.
PINHOLE_INLINE void turn(double& a, double& b, const SineCosine& angle) {
    const double turned_a = a * angle.cosine - b * angle.sine;
    const double turned_b = a * angle.sine + b * angle.cosine;
    a = turned_a;
    b = turned_b;
}

/// Counter-clockwise about a unit axis: the part along the axis stays, and the rest turns.
Vec3 turned_about(const Vec3& axis, const SineCosine& angle, const Vec3& point) {
    const Vec3 stays = axis * dot(point, axis);
    const Vec3 turns = point - stays;
    return stays + turns * angle.cosine + cross(axis, turns) * angle.sine;
}

}  // namespace

Transform shape_of(const Object& object) {
    const Transform scaling{.x = {object.scale.x, 0, 0}, .y = {0, object.scale.y, 0}, .z = {0, 0, object.scale.z}};
    const Transform scaled = object.matrix ? compose(scaling, *object.matrix) : scaling;
    if (object.orientation == Quaternion{}) return scaled;
    const auto [x, y, z, w] = unit_quaternion(object.orientation);
    return compose(turn_of(x, y, z, w), scaled);
}

Transform place(const Object& object, double time) {
    const Vec3 angle_degrees = object.rotation + object.spin * time;
    const SineCosine about_x = sine_cosine(angle_degrees.x);
    const SineCosine about_y = sine_cosine(angle_degrees.y);
    const SineCosine about_z = sine_cosine(angle_degrees.z);
    const auto turned = [&](Vec3 point) {
        turn(point.y, point.z, about_x);
        turn(point.z, point.x, about_y);
        turn(point.x, point.y, about_z);
        return point;
    };
    // Every point is so many steps along each axis, so it is enough to follow the three axes.
    const Transform shaped = shape_of(object);
    return {.x = turned(shaped.x),
            .y = turned(shaped.y),
            .z = turned(shaped.z),
            .origin = object.matrix ? turned(shaped.origin) + object.position : object.position};
}

Viewpoint viewpoint_along(const Vec3& position, const Vec3& forward, const Vec3& up) {
    Vec3 right = cross(forward, unit(up));
    if (length(right) < 1e-9) {
        // As if the camera had tipped over from the front: looking down, the far side is at the top.
        const bool along_z = std::abs(forward.z) > 0.9;
        right = cross(forward, along_z ? Vec3{0, 1, 0} : Vec3{0, 0, forward.y > 0 ? 1.0 : -1.0});
    }
    right = unit(right);
    return {.position = position, .right = right, .up = cross(right, forward), .forward = forward};
}

Viewpoint viewpoint_of(const Camera& camera, double time) {
    const Vec3 target = camera.target.value_or(Vec3{});
    const Vec3 position = camera.position.value_or(Vec3{});
    const Viewpoint start = viewpoint_along(position, unit(target - position), camera.up);
    if (camera.orbit * time == 0) return start;
    const Vec3 axis = unit(camera.up);
    const SineCosine angle = sine_cosine(camera.orbit * time);
    return {.position = target + turned_about(axis, angle, position - target),
            .right = turned_about(axis, angle, start.right),
            .up = turned_about(axis, angle, start.up),
            .forward = turned_about(axis, angle, start.forward)};
}

CameraFromModel in_floats(const Transform& camera_from_model, const Vec3& mesh_origin) {
    const auto& [x, y, z, origin] = camera_from_model;
    return {{to_float(x), to_float(y), to_float(z)}, to_float(transform_point(camera_from_model, mesh_origin))};
}

Vec3 look_along(const Viewpoint& from, const Vec3& direction) {
    return {dot(direction, from.right), dot(direction, from.up), dot(direction, from.forward)};
}

Transform look(const Viewpoint& from, const Transform& world_from_model) {
    return {.x = look_along(from, world_from_model.x),
            .y = look_along(from, world_from_model.y),
            .z = look_along(from, world_from_model.z),
            .origin = look_along(from, world_from_model.origin - from.position)};
}

}  // namespace pinhole
