#include "render/visibility_buffer.hpp"

#include <algorithm>

namespace pinhole {

void VisibilityBuffer::make_readable(int rows) {
    rows = (rows + block - 1) & -block;
    if (rows <= clean_rows_) return;
    constexpr int size = stride * TileGrid::most_scanlines;
    const std::ptrdiff_t clean = std::ptrdiff_t{clean_rows_} * stride;
    std::fill_n(face.reserve(size) + clean, (rows - clean_rows_) * stride, 0);
    std::fill_n(nearness.reserve(size) + clean, (rows - clean_rows_) * stride, infinitely_far);
    clean_rows_ = rows;
}

void VisibilityBuffer::touch(const Rect& pixels, int samples) {
    make_readable(pixels.bottom * samples);
    samples_ = samples;
    constexpr int blocks = TileGrid::widest / block * TileGrid::most_scanlines / block;
    if (is_blank()) std::fill_n(blocks_.reserve(blocks), blocks + most_lanes, infinitely_far);
    touched_ = around(touched_, {pixels.left & -most_lanes, pixels.top, (pixels.right + most_lanes - 1) & -most_lanes,
                                 pixels.bottom});
}

}  // namespace pinhole
