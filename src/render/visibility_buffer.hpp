#pragma once

#include <cstdint>
#include <limits>

#include "geometry/buffer.hpp"
#include "render/draw_list.hpp"

namespace pinhole {

constexpr float infinitely_far = -std::numeric_limits<float>::infinity();

/// For each sample of a tile, the face that it shows and how near that is. Face 0 is the background.
class VisibilityBuffer {
public:
    /// Longer than the tile is wide, so that its rows do not compete for the same few places in the cache.
    static constexpr int stride = TileGrid::widest + 16;

    Buffer<std::int32_t> face;
    Buffer<float> nearness;

    /// For a row of blocks of samples, what each block's nearness was last found to be at least. It only ever grows.
    static constexpr int block = 8;
    float* at_least_as_near(int block_row) {
        return &blocks_[static_cast<std::size_t>(block_row) * (TileGrid::widest / block)];
    }

    /// Readies these pixels of the tile to be drawn on. The rest hold face 0.
    void touch(const Rect& pixels, int samples);
    /// Lets this many scanlines be read, touched or not.
    void make_readable(int rows);
    /// Relative to the tile, and whole groups of lanes wide.
    const Rect& touched() const { return touched_; }
    bool is_blank() const { return touched_.left >= touched_.right; }
    int samples() const { return samples_; }
    /// Once what was touched holds face 0 again.
    void set_blank() { touched_ = {}; }

private:
    Buffer<float> blocks_;
    Rect touched_;
    int samples_ = 1;
    int clean_rows_ = 0;
};

}  // namespace pinhole
