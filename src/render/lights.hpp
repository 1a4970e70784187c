// From a scene's lights to a frame's.
#pragma once

#include "render/setting.hpp"

namespace pinhole {

/// The scene's own, and then those of its physically shaded models, in world space. Throws Error for a light that
/// makes no sense, and for too many.
std::vector<Light> lights_of(const Scene& scene, const Placements& placements, const Viewpoint& viewpoint, double time);

/// In world space, and with a unit direction.
Light in_world(const Light& light, const Viewpoint& viewpoint);

/// Fills in the frame's lighting, but for its depth maps.
void place_lights(const Setting& setting, Frame& frame);

/// For a frame that has physical surfaces. No other pays for making the studio.
void place_environment(const Scene& scene, Frame& frame);

}  // namespace pinhole
