// Ways to move a camera that has a position, a target and a near plane. `time` says how far into its orbit it is.
#pragma once

#include "pinhole/scene.hpp"

namespace pinhole::view {

double distance_to_target(const Camera& camera);

/// A pose is a position, a target and an up, or a matrix. These three take cameras that lack some, too.
bool same_pose(const Camera& a, const Camera& b);
bool is_fitted(const Camera& camera);
void take_pose(Camera& camera, const Camera& from);
/// The scene's camera with its pose and near plane worked out. Its lens stays as given, and so follows the picture's
/// size.
Camera with_settled_pose(const Scene& scene);

/// Counter-clockwise about `up`, and upward. It stops short of the poles, so the picture never turns over.
void orbit(Camera& camera, double around_degrees, double upward_degrees);
/// Moves the camera and its target so that what is at the target follows the pointer.
void pan(Camera& camera, double time, const Vec2& pixels, double scale);
/// Multiplies the distance to the target, which stays beyond the near plane. What shows so many `pixels` right of and
/// below the target stays there.
void zoom(Camera& camera, double factor, double time, const Vec2& pixels, double scale);
/// On level ground: x is to the right and y forward, in units of the distance to the target.
void walk(Camera& camera, double time, const Vec2& steps);
/// Looks at the target from the same distance, and stops the orbit. `side` is a unit vector toward the eye.
void look_from(Camera& camera, const Vec3& side);

}  // namespace pinhole::view
