#include "render/tile_painter.hpp"

#include <algorithm>
#include <atomic>

#include "geometry/parallel.hpp"

namespace pinhole {
namespace {

/// Whether a frame is painted in about the time that it takes to hand work to another thread.
bool is_tiny(const Frame& frame) {
    const Rect& area = frame.tiles.area;
    const auto samples = std::int64_t{area.right - area.left} * (area.bottom - area.top) * frame.grid.samples;
    if (samples > std::int64_t{128} * 128) return false;
    std::size_t clusters = 0;
    for (const ThreadList& list : frame.calls.threads) {
        for (const DrawCall& call : list.calls) {
            clusters += call.clusters->count();
            if (clusters > 4 || call.shades_pixels || call.material->fragment_shader) return false;
        }
    }
    return true;
}

}  // namespace

FrameStats TilePainter::paint(const Frame& frame, const Kernel& kernel, int threads, const ReadTile& read) {
    // The busiest tiles go first, so that no thread is left with a long one at the end.
    queue_.resize(frame.tiles.count());
    for (std::uint32_t tile = 0; tile < queue_.size(); ++tile) {
        std::size_t clusters = 0;
        for (const ThreadList& list : frame.calls.threads) clusters += list.bins[tile].size();
        queue_[tile] = keyed(~static_cast<std::uint32_t>(clusters), tile);
    }
    std::sort(queue_.begin(), queue_.end());

    // A tile has one owner, so the thread count cannot change the picture.
    const std::size_t workers = is_tiny(frame) ? 1 : std::min<std::size_t>(threads, queue_.size());
    tiles_.resize(std::max(tiles_.size(), workers));
    std::atomic<std::size_t> next = 0;
    for_each_index(workers, 1, [&](std::size_t worker) {
        if (!tiles_[worker]) tiles_[worker] = std::make_unique<Tile>();
        Tile& tile = *tiles_[worker];
        tile.stats = {};
        for (std::size_t i = next++; i < queue_.size(); i = next++) {
            kernel.paint_tile(frame, static_cast<int>(item_of(queue_[i])), tile);
            if (read) read(tile);
        }
    });

    FrameStats stats{.triangles = frame.calls.triangles()};
    for (const auto& tile : std::span(tiles_).first(workers)) {
        stats.drawn += tile->stats.drawn + tile->stats.strokes;
        stats.strokes += tile->stats.strokes;
    }
    return stats;
}

}  // namespace pinhole
