// The order in which a tile takes its faces.
#pragma once

#include <span>

#include "render/tile.hpp"

namespace pinhole {

/// The painter's sort: the faces from `first` on, far to near.
std::span<const std::int32_t> sort_far_to_near(const Frame& frame, Layer layer, int first, Tile& tile);

/// With a depth test any order gives the right picture, and this one lets the most be skipped. Each entry's item is an
/// index into `clusters`.
std::span<const Keyed> sort_near_to_far(const std::vector<BinnedCluster>& clusters, Tile& tile);

/// At equal depth, the face that was given later is in front.
bool wins_tie(const Frame& frame, const Tile& tile, int face, int other);

}  // namespace pinhole
