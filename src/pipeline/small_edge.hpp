// Most faces are so small that floats alone find exactly where their edges cross a scanline, with a third of the work.
// `span_of` takes these edges in place of the general ones. Columns and scanlines count from a sample near the face.
#pragma once

#include "pipeline/scanline.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// How many subpixels across and down such a face may be.
PINHOLE_INLINE int small_size(const SampleGrid& grid) { return (grid.samples == 1 ? 120 : 60) * subpixels; }

/// It crosses scanline j at column (start + j * across) * per_down.
struct SmallEdge {
    Real start, across, down, per_down;
    Real first_row;
};

template <int samples>
struct SmallScanline {
    Real row;
    Real shift;  ///< How many quarters of a pixel its samples lie right of the leftmost.
};

PINHOLE_INLINE SmallEdge small_edge_between(const Subpixel& upper, const Subpixel& lower, const Subpixel& origin,
                                            const SampleGrid& grid) {
    const Int across = lower.x - upper.x;
    const Int down = lower.y - upper.y;
    const Int crossing_times_down = (upper.x - origin.x) * down + (origin.y - upper.y) * across;
    // Samples lie whole steps of the grid apart, so rounding up to a whole step moves the edge past none of them. Half
    // a step less then keeps every quotient further from a whole column than a float's error can carry it.
    const Int steps = (crossing_times_down + ((1 << grid.row_bits) - 1)) >> grid.row_bits;
    return {.start = to_real(steps) - 0.5F,
            .across = to_real(across),
            .down = to_real(down),
            .per_down = (1.0F / static_cast<float>(grid.samples)) / to_real(down),
            .first_row = 0.0F};
}

/// Counted from the leftmost sample of the pixel in `column`, on scanline `row`.
PINHOLE_INLINE Outline<SmallEdge> small_outline_of(const Triangle& triangle, Int column, Int row,
                                                   const SampleGrid& grid) {
    const Subpixel origin{(column << subpixel_bits) + grid.least_x, scanline_start(row, grid).y};
    Outline<SmallEdge> outline{small_edge_between(triangle.top.at, triangle.bottom.at, origin, grid),
                               small_edge_between(triangle.top.at, triangle.middle.at, origin, grid),
                               small_edge_between(triangle.middle.at, triangle.bottom.at, origin, grid)};
    outline.lower_edge.first_row = to_real(first_row_from(triangle.middle.at.y, grid) - row);
    return outline;
}

PINHOLE_INLINE SmallEdge select(Mask mask, const SmallEdge& yes, const SmallEdge& no) {
    return {select(mask, yes.start, no.start), select(mask, yes.across, no.across), select(mask, yes.down, no.down),
            select(mask, yes.per_down, no.per_down), select(mask, yes.first_row, no.first_row)};
}

template <int samples>
PINHOLE_INLINE Mask is_above(const SmallEdge& edge, const SmallScanline<samples>& scanline) {
    return scanline.row < edge.first_row;
}

template <int samples>
PINHOLE_INLINE Real first_column_past(const SmallEdge& edge, const SmallScanline<samples>& scanline) {
    const Real steps = edge.start + scanline.row * edge.across;
    return ceil((samples == 1 ? steps : steps - scanline.shift * edge.down) * edge.per_down);
}

}  // namespace pinhole::inline PINHOLE_ISA
