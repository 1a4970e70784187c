#pragma once

#include "pinhole/mesh.hpp"

namespace pinhole {

/// Throws Error when the arrays do not fit together. Otherwise gives them indices, and turns strips, loops, fans and
/// joined curves into separate lines, triangles and curves.
MeshData checked_and_spelled_out(MeshData data);

/// Of data that is spelled out.
MeshCounts counts_of(const MeshData& data);

}  // namespace pinhole
