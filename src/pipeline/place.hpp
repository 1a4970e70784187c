// Stages 1 and 2, place and look: from a model's own space to the world, and from there to the camera.
#pragma once

#include "geometry/vector.hpp"
#include "pinhole/scene.hpp"
#include "pipeline/settings.hpp"
#include "simd/records.hpp"
#include "trace/trace.hpp"

namespace pinhole {

/// What comes before the turns about x, y and z: `matrix`, then `scale`, then `orientation`.
Transform shape_of(const Object& object);

/// A turn about one axis is a 2D rotation of the other two coordinates. This turns about x, then y, then z.
/// It gives the object's placement within its parent, `time` seconds in.
Transform place(const Object& object, double time);

/// `up` made square to the view. Where it lies along the view, another axis stands in.
Viewpoint viewpoint_along(const Vec3& position, const Vec3& forward, const Vec3& up);

/// Where a settled camera is, `time` seconds into its orbit.
Viewpoint viewpoint_of(const Camera& camera, double time);

/// A direction in the world, as the camera has it: how far it goes right, up and forward.
Vec3 look_along(const Viewpoint& from, const Vec3& direction);

/// The other way: from camera space to the world.
inline Transform world_from_camera(const Viewpoint& from) { return {from.right, from.up, from.forward, from.position}; }

/// Moving the camera is moving the world the other way. Gives the transform from a model to the camera.
Transform look(const Viewpoint& from, const Transform& world_from_model);

/// For vertices that are given as floats from `mesh_origin`. Large numbers cancel before anything is rounded.
CameraFromModel in_floats(const Transform& camera_from_model, const Vec3& mesh_origin);

}  // namespace pinhole

namespace pinhole::inline PINHOLE_ISA {

using Point = Vector3<Real>;

PINHOLE_INLINE Point to_point(const Vec3f& v) { return {v.x, v.y, v.z}; }

/// So many steps along each of the model's axes.
PINHOLE_INLINE Point along(const Axes& axes, const Point& steps) {
    const Real x = axes.x.x * steps.x + axes.y.x * steps.y + axes.z.x * steps.z;
    const Real y = axes.x.y * steps.x + axes.y.y * steps.y + axes.z.y * steps.z;
    const Real z = axes.x.z * steps.x + axes.y.z * steps.y + axes.z.z * steps.z;
    return {x, y, z};
}

/// Places a vertex and looks at it: start where the model's origin landed, and walk along its axes.
PINHOLE_INLINE Point to_camera(const CameraFromModel& placed, const Point& in_model) {
    const Point offset = along(placed.axes, in_model);
    return {offset.x + placed.origin.x, offset.y + placed.origin.y, offset.z + placed.origin.z};
}

}  // namespace pinhole::inline PINHOLE_ISA
