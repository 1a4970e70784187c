// From a surface, as a file describes it, to a material.
#pragma once

#include "io/model/draft.hpp"
#include "io/model/textures.hpp"

namespace pinhole::model {

/// What goes into the uvs of a surface's meshes, once and for all. It is the color picture's transform, unless that
/// would lose what another map needs.
UvTransform baked_transform(const Surface& surface);

/// For a mesh that has uvs and normals.
Material material_of(const Surface& surface, Textures& textures);

/// Leaves out what the mesh has not the means to show.
Material fitted_to(const MeshData& mesh, const Surface& surface, Material material);

}  // namespace pinhole::model
