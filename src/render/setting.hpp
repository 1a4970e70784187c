// What all objects of a frame share: the camera, the lights and the ground.
#pragma once

#include "pipeline/place.hpp"
#include "render/frame.hpp"
#include "render/placement.hpp"

namespace pinhole {

/// Where and from which way projected shadows fall.
struct ShadowCast {
    Vec3 light;                    ///< The way it travels,
    std::optional<Vec3> position;  ///< or where it comes from.
    double ground;
};

struct Setting {
    const Scene& scene;
    Camera camera;  ///< Settled.
    Placements placements;
    const MeshKernel& posing;
    std::vector<Light> lights;  ///< The scene's, and then its models' own in world space.
    std::optional<ShadowCast> projected_shadows;
};

/// Gives the frame its view and its lights.
Setting set_scene(const Scene& scene, double time, const MeshKernel& posing, Frame& frame);

struct FilmOnScreen {
    Vec2 scale;   ///< Pixels for each unit of film.
    Vec2 centre;  ///< Where the line of sight lands.
};

/// For a camera that has its scale.
FilmOnScreen film_on_screen(const Camera& camera, const ImageSettings& image);

/// For a settled camera.
CameraView view_of(const Camera& camera, const ImageSettings& image, double time);

/// From a space of the scene to the camera's.
Transform camera_from(const Transform& placed, Space space, const CameraView& view);
/// And to the world. Screen space has no place there, and stays as it is.
Transform world_from(const Transform& placed, Space space, const Viewpoint& viewpoint);

/// `farthest` is the greatest of the draw list's.
GroundPlane ground_plane_of(const ShadowCast& cast, const CameraView& view, double farthest);

}  // namespace pinhole
