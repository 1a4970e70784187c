// The part of a frame that is compiled once for each instruction set.
#pragma once

#include <string>
#include <vector>

#include "mesh/mesh_kernel.hpp"
#include "render/tile.hpp"

namespace pinhole {

struct Kernel {
    const char* name;
    /// Lists those of a draw call's clusters from `begin` to `end` that may show, in the bins of the tiles they touch.
    void (*bin_clusters)(const Frame& frame, std::int32_t call, std::size_t begin, std::size_t end, ThreadList& list);
    void (*paint_tile)(const Frame& frame, int number, Tile& tile);
    const MeshKernel* mesh;
};

/// Those that this machine can run, fastest first.
std::vector<Kernel> usable_kernels();

}  // namespace pinhole
