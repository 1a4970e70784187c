// Vertex normals for a mesh of triangles or polygons that has none. `mesh` is as Mesh::data() gives it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pinhole/mesh.hpp"

namespace pinhole {

/// For each corner, the number of its normal, counted from 0 with no gaps. Corners at one place share a normal
/// (also across a seam of doubled vertices) unless a sharp crease lies between their faces.
std::vector<std::uint32_t> group_normals(const MeshData& mesh);

/// `count` unit normals, each the mean of the faces whose corners name it in `normal_indices`. The faces
/// are the mesh's, on these positions.
std::vector<Vec3f> average_normals(const MeshData& mesh, std::span<const Vec3f> positions,
                                   std::span<const std::uint32_t> normal_indices, std::size_t count);

inline std::vector<Vec3f> average_normals(const MeshData& mesh, std::span<const std::uint32_t> normal_indices,
                                          std::size_t count) {
    return average_normals(mesh, mesh.positions, normal_indices, count);
}

}  // namespace pinhole
