// What a depth pass from the camera tells of the pixels of a tile.
#pragma once

#include "render/tile.hpp"

namespace pinhole {

/// Fills the tile's part of the survey.
void write_survey(const Frame& frame, const Tile& tile, Survey& survey);

/// For a tile of one pixel.
std::optional<Pick> pick_in(const Frame& frame, const Tile& tile, const Scene& scene);

/// The numbers of a part's vertices and faces go on from those of the object's meshes before it.
MeshCounts counts_before(const Object& object, std::size_t part);

/// Of the element at this place in a draw call's clusters: the number of its face, or else its own.
std::size_t face_number(const DrawCall& call, std::size_t place, const Object& object);

}  // namespace pinhole
