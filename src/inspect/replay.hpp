#pragma once

#include "inspect/notes.hpp"

namespace pinhole {

/// Takes a face from its model to its key, and writes that much of its story.
void replay_face(Subject& face);

/// Place, look, project and snap.
CornerStory replay_corner(const MeshData& mesh, std::uint32_t vertex, const Transform& world_from_model,
                          const CameraFromModel& placed, const Lens& lens);

/// Sets up, fills and shades each of its covers as if nothing else were there, and writes the rest of its story. The
/// fate and the place are left to the caller, as they depend on other faces.
void paint_alone(Subject& face);

/// Records how an animation moves the face's corners, if one does.
void replay_pose(const Subject& face);

}  // namespace pinhole
