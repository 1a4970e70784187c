// Turns objects into drawings: places them, looks at them, and settles what their materials leave open.
#pragma once

#include "pipeline/place.hpp"
#include "render/frame.hpp"
#include "render/placement.hpp"

namespace pinhole {

/// Where and from which way shadows fall.
struct ShadowCast {
    Vec3 light;  ///< The way it travels, which is downward.
    double ground;
};

struct Setting {
    const Scene& scene;
    Camera camera;  ///< Settled.
    Placements placements;
    Viewpoint viewpoint;
    std::optional<ShadowCast> shadows;
};

/// Sets the frame's lenses, lights and ground, which are all that the drawings share.
Setting set_scene(const Scene& scene, double time, Frame& frame);

/// Appends the drawings of an object and of its shadow. It may run a vertex function or cut a mesh into clusters, and
/// while it waits for those, this thread may add other objects' drawings to the share.
void add_drawings(const Setting& setting, const Frame& frame, std::size_t number, Share& share);

/// From the space of an object's placement to the camera's.
Transform camera_from(const Placement& placed, const Viewpoint& viewpoint, const Lens& lens);

/// `farthest` is the greatest of the shares'.
GroundPlane ground_plane_of(const Setting& setting, const Lens& lens, double farthest);

}  // namespace pinhole
