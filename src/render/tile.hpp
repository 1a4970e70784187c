// A thread's working memory for painting one tile after another. It stays in that core's cache.
#pragma once

#include <span>

#include "pinhole/render.hpp"
#include "render/frame.hpp"
#include "render/span_queue.hpp"
#include "render/tile_geometry.hpp"
#include "render/visibility_buffer.hpp"

namespace pinhole {

/// For each scanline of a tile, in the order in which they are blended.
using SpanLists = std::array<std::vector<Span>, TileGrid::most_scanlines>;

/// Arrays that one step fills and the next reads, and that are kept only for their memory.
struct TileScratch {
    SpanQueue spans;
    /// For each vertex of the cluster in hand, the first column and scanline from it on that lie in the tile.
    alignas(64) std::array<std::int32_t, Cluster::most_vertices + most_lanes> cells;
    std::vector<Keyed> order, piles;
    Buffer<std::int32_t> sorted;
    Buffer<std::byte> stacks;
};

struct Tile {
    // What is to be painted.
    Rect rect;
    alignas(64) std::array<float, TileGrid::widest> column_centres;  ///< On the screen.
    std::array<std::vector<BinnedCluster>, layer_count> clusters;
    bool has_plain_faces = false, has_strokes = false, has_glass = false, needs_nearness = false;

    // What setting the clusters up leaves.
    TileVertices vertices;
    TileFaces faces;
    /// Draw calls that differ only in their corners' values are shaded together, and one stands for them all.
    std::vector<std::int32_t> materials;
    std::size_t opaque_materials = 0;  ///< They come first.

    // What filling the faces leaves.
    VisibilityBuffer opaque;
    VisibilityBuffer strokes;  ///< Until they are merged into `opaque`.
    VisibilityBuffer shadow;   ///< Any face but 0 is a projected shadow.
    SpanLists translucent, overlay;

    /// Whether faces with a fragment function are being painted as opaque, and whether that has turned out wrong.
    bool assumes_opaque = false;
    mutable bool assumed_wrongly = false;

    TileScratch scratch;
    FrameStats stats;  ///< Summed over a frame. Here `drawn` leaves the strokes out.

    std::vector<BinnedCluster>& clusters_in(Layer layer) { return clusters[static_cast<int>(layer)]; }
};

/// Empties the tile, and gives it the clusters of the frame's tile `number`.
///
/// Most fragment functions leave no hole, and the opaque layer is much the quicker. So with `may_assume_opaque` their
/// clusters go there, in a tile where that gives the same bytes unless `assumed_wrongly` gets set.
void start_tile(const Frame& frame, int number, Tile& tile, bool may_assume_opaque = false);

/// Which of the tile's materials shades a draw call, or `TileFaces::plain`.
std::int32_t material_of(const Frame& frame, std::int32_t call, Tile& tile);

/// Whether the draw call's faces are sorted by the painter's key.
inline bool needs_keys(const Frame& frame, const DrawCall& call) {
    return frame.visibility == Visibility::painter && call.is_sorted();
}

}  // namespace pinhole
