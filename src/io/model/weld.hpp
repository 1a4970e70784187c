// Finding the corners that lie at the same place, for a format that stores every triangle's own.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "pinhole/mesh.hpp"

namespace pinhole::model {

/// Fills `corners` with those of one batch of triangles, three each. Called on many threads at once.
using ReadBatch = std::function<void(std::size_t batch, std::vector<Vec3f>& corners)>;

/// Indexed triangles whose vertices are numbered in the order of their first use, whatever the thread count.
/// Only a few batches are in memory at a time.
MeshData weld(std::size_t triangles, std::size_t batches, const ReadBatch& read_batch);

}  // namespace pinhole::model
