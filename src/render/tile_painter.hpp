// The second half of a frame: its tiles, dealt out to threads.
#pragma once

#include <functional>
#include <memory>

#include "render/kernel/kernel.hpp"

namespace pinhole {

/// Keeps each thread's working memory from one frame to the next.
class TilePainter {
public:
    /// A depth pass reads each finished tile, on the thread that painted it.
    using ReadTile = std::function<void(const Tile&)>;

    FrameStats paint(const Frame& frame, const Kernel& kernel, int threads, const ReadTile& read = {});

private:
    std::vector<std::unique_ptr<Tile>> tiles_;
    std::vector<Keyed> queue_;
};

}  // namespace pinhole
