// Ways to move a camera that has a position, a target and a near plane. `time` says how far into its orbit it is.
#pragma once

#include "pinhole/scene.hpp"

namespace pinhole::view {

double distance_to_target(const Camera& camera);

/// Counter-clockwise about `up`, and upward. It stops short of the poles, so the picture never turns over.
void orbit(Camera& camera, double around_degrees, double upward_degrees);
/// Moves the camera and its target so that what is at the target follows the pointer.
void pan(Camera& camera, double time, const Vec2& pixels, double scale);
/// Multiplies the distance to the target, which stays beyond the near plane.
void zoom(Camera& camera, double factor);
/// On level ground: x is to the right and y forward, in units of the distance to the target.
void walk(Camera& camera, double time, const Vec2& steps);
/// Looks at the target from the same distance, and stops the orbit. `side` is a unit vector toward the eye.
void look_from(Camera& camera, const Vec3& side);

}  // namespace pinhole::view
