// Solves a group of faces' spans. Lanes hold either one scanline of several short faces, or several scanlines of
// one tall face. The spans are the same both ways.
#pragma once

#include "render/kernel/fill.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Where the scan of a face starts, in the floats that the loop over scanlines works on.
struct ScanOrigin {
    Real rows;
    Real tile_left, tile_right;
    Real start;              ///< Of the first column of the first scanline, in a Surface.
    Vector2<Real> from_top;  ///< In subpixels, from the top corner to the leftmost sample there.
    Int first_row;
    DepthPlane plane;
};

/// A group of faces. Their scanlines count from `first_row`, and their columns from `column`.
struct Scan {
    Int face;
    Triangle triangle;
    Int column, first_row, rows;  ///< Only scanlines within the tile count.
    ScanOrigin origin;
    SmallOutline outline;  ///< Of use only if they `are_small`.
    Mask counted;          ///< In the frame's statistics, by this tile.
    bool are_small;
};

PINHOLE_INLINE ScanOrigin origin_of(const Scan& scan, const Rect& tile, const SampleGrid& grid) {
    const Subpixel& top = scan.triangle.top.at;
    const Real tile_left = to_real(tile.left - scan.column);
    return {.rows = to_real(scan.rows),
            .tile_left = tile_left,
            .tile_right = tile_left + static_cast<float>(tile.right - tile.left),
            .start = to_real(scan.first_row - tile.top * grid.samples) * float{Surface::stride} - tile_left,
            .from_top = {to_real((scan.column << subpixel_bits) + grid.least_x - top.x),
                         to_real(scanline_start(scan.first_row, grid).y - top.y)},
            .first_row = scan.first_row,
            .plane = depth_plane_of(scan.triangle)};
}

/// One lane's values, in every lane. `Lanes` is a struct of nothing but Reals and Ints.
template <class Lanes>
PINHOLE_INLINE Lanes spread_all(const Lanes& all_lanes, int lane) {
    constexpr std::size_t parts = sizeof(Lanes) / sizeof(Real);
    Lanes one;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts; ++i) {
        float value;
        __builtin_memcpy(&value, reinterpret_cast<const char*>(&all_lanes) + i * sizeof(Real) + lane * sizeof value,
                         sizeof value);
        store(reinterpret_cast<float*>(&one) + i * lanes, Real(value));
    }
    return one;
}

/// The general outline, counted from the same origin as a small one.
struct LargeOutline {
    Outline outline;
    Int column;
};

PINHOLE_INLINE SmallColumns columns_of(const SmallOutline& outline, Real row, const Subpixel& /*scanline*/, Real shift,
                                       const SampleGrid& grid) {
    return span_of(outline, row, shift, grid);
}

PINHOLE_INLINE SmallColumns columns_of(const LargeOutline& large, Real /*row*/, const Subpixel& scanline,
                                       Real /*shift*/, const SampleGrid& /*grid*/) {
    const Columns span = span_of(large.outline, scanline);
    return {to_real(span.left - large.column), to_real(span.right - large.column)};
}

/// Solves each lane's span into the queue's next slots. They are listed to be filled, unless their order matters.
template <int samples, bool keep_order, class AnyOutline>
PINHOLE_INLINE void solve_spans(Int face, const AnyOutline& outline, const ScanOrigin& origin, Real row,
                                SpanQueue& queue, SpanCounts& counts) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr float row_step = 1 << grid.row_bits;
    const Subpixel scanline = scanline_start(origin.first_row + round_small(row), grid);
    const Real shift = samples == 1 ? Real(0.0F) : to_real((scanline.x - grid.least_x) >> grid.row_bits);
    const SmallColumns span = columns_of(outline, row, scanline, shift, grid);
    const Real left = min(max(span.left, origin.tile_left), origin.tile_right);
    const Int length = round_small(min(span.right, origin.tile_right) - left);
    const Int start = round_small(origin.start + row * float{Surface::stride} + left);
    // Where the order is free, the fill starts this many samples early, at a whole group of lanes.
    const Int lead = keep_order ? Int(0) : start & (lanes - 1);
    const Real right_of_top = origin.from_top.x + (keep_order ? left : left - to_real(lead)) * float{subpixels};

    const int slot = counts.slots;
    counts.slots += lanes;
    store(&queue.face[slot], face);
    store(&queue.at[slot], start - lead);
    store(&queue.before[slot], lead - 1);
    store(&queue.end[slot], lead + length);
    store(&queue.right_of_top[slot], samples == 1 ? right_of_top : right_of_top + shift * row_step);
    store(&queue.below_top[slot], nearness_below_top(origin.plane, origin.from_top.y + row * row_step));
    store(&queue.per_x[slot], origin.plane.per_x);
    store(&queue.nearest[slot], origin.plane.nearest);
    if (!keep_order) append_lanes(row < origin.rows && length > 0, slot, queue.to_fill.data(), counts.to_fill);
}

/// A scanline of each face at a time.
template <int samples, bool keep_order>
PINHOLE_INLINE void scan_side_by_side(const Scan& scan, SpanQueue& queue) {
    SpanCounts counts = queue.counts;
    const int first_slot = counts.slots;
    for (Real row = 0.0F; any(row < scan.origin.rows); row = row + 1.0F) {
        solve_spans<samples, keep_order>(scan.face, scan.outline, scan.origin, row, queue, counts);
    }
    for (int lane = 0; keep_order && lane < lanes; ++lane) {
        for (int row = 0; row * lanes < counts.slots - first_slot; row += lanes) {
            store(&queue.to_fill[counts.to_fill + row], lane_numbers() * lanes + (first_slot + row * lanes + lane));
        }
        counts.to_fill += in_lane(scan.rows, lane);
    }
    queue.counts = counts;
}

/// Several scanlines of one face at a time.
template <int samples, bool keep_order, class AnyOutline>
PINHOLE_INLINE void scan_alone(const Scan& scan, const AnyOutline& outlines, int lane, SpanQueue& queue) {
    const AnyOutline outline = spread_all(outlines, lane);
    const ScanOrigin origin = spread_all(scan.origin, lane);
    const int rows = in_lane(scan.rows, lane);
    SpanCounts counts = queue.counts;
    Real row = to_real(lane_numbers());
    for (int done = 0; done < rows; done += lanes, row = row + float{lanes}) {
        if (keep_order) store(&queue.to_fill[counts.to_fill + done], lane_numbers() + counts.slots);
        solve_spans<samples, keep_order>(spread(scan.face, lane), outline, origin, row, queue, counts);
    }
    if (keep_order) counts.to_fill += rows;
    queue.counts = counts;
}

PINHOLE_INLINE void fill_if_many(const Frame& frame, const Canvas& canvas, Tile& tile) {
    if (tile.spans.counts.slots > SpanQueue::many) fill_queued_spans(frame, canvas, tile);
}

template <int samples, class AnyOutline>
[[gnu::noinline]] void scan_one_by_one(const Frame& frame, const Scan& scan, const AnyOutline& outlines,
                                       const Canvas& canvas, Tile& tile) {
    for (unsigned rest = lane_bits(scan.rows > 0); rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        canvas.keeps_order() ? scan_alone<samples, true>(scan, outlines, lane, tile.spans)
                             : scan_alone<samples, false>(scan, outlines, lane, tile.spans);
        fill_if_many(frame, canvas, tile);
    }
}

template <int samples>
PINHOLE_INLINE void queue_spans(const Frame& frame, const Scan& scan, const Canvas& canvas, Tile& tile) {
    if (!scan.are_small) {
        return scan_one_by_one<samples>(frame, scan, LargeOutline{outline_of(scan.triangle), scan.column}, canvas,
                                        tile);
    }
    // Side by side, all lanes take as many steps as the tallest face. Alone, each face takes a few.
    const int steps_alone = 4 * std::popcount(lane_bits(scan.rows > 0));
    if (any(scan.rows > std::min(steps_alone, SpanQueue::short_face)))
        return scan_one_by_one<samples>(frame, scan, scan.outline, canvas, tile);
    canvas.keeps_order() ? scan_side_by_side<samples, true>(scan, tile.spans)
                         : scan_side_by_side<samples, false>(scan, tile.spans);
    fill_if_many(frame, canvas, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
