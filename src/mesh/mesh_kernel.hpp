// The work on moving meshes that is compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "mesh/clusters.hpp"

namespace pinhole {

struct Deformation;

/// Records of floats in a mesh, of which each of a layout's vertices takes one.
struct AttributeSource {
    const float* floats;
    const std::uint32_t* indices;  ///< For each vertex, its record.
    int stride, width;             ///< The floats in a record, and how many of them to take: from 2 to 4.
    int first_array;
    int records_to_overread;  ///< How many records, from the first, have four floats to read and an int's offset.
};

struct ClusterJob {
    const Clusters* clusters;
    std::vector<AttributeSource> attributes;
    /// Whether each element is a triangular face, and is to get its plane and middle. Otherwise they are there already.
    bool finds_planes;
};

/// On plain floats, for a cluster that has too little to fill the lanes.
void fill_small_cluster(const ClusterJob& job, std::size_t number);

struct MeshKernel {
    /// Poses as many vertices as the arrays are long, from this block on. On lanes, that is a whole block at least.
    /// False if one of them has gone beyond what floats hold.
    bool (*deform)(const Deformation& deformation, std::size_t first_block, const PosedArrays& into);
    /// Fills in a cluster's vertices and bounds.
    void (*fill_cluster)(const ClusterJob& job, std::size_t number);
};

/// For work that belongs to no frame.
const MeshKernel& fastest_mesh_kernel();

}  // namespace pinhole
