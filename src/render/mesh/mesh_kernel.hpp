// The work on moving meshes that is compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstddef>

#include "render/mesh/clusters.hpp"

namespace pinhole {

struct Deformation;

struct MeshKernel {
    /// Poses the blocks of vertices from `begin` to `end`. Gives their box, which is not finite if one of them is not.
    Box (*deform)(const Deformation& deformation, std::size_t begin, std::size_t end);
    /// Fills in a cluster's positions and bounds. With `finds_planes`, each of its triangles is a face and gets its
    /// plane and middle. Otherwise those are there already.
    void (*fill_shape)(const Clusters& clusters, std::size_t number, const Vec3f* positions, bool finds_planes);
};

/// For work that belongs to no frame.
const MeshKernel& fastest_mesh_kernel();

}  // namespace pinhole
