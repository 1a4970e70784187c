// Solves a group of faces' spans. Lanes hold either one scanline of several short faces, or several scanlines of
// one tall face. The spans are the same both ways.
#pragma once

#include "render/kernel/fill.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Faces that are ready to be scanned. Their scanlines count from `first_row`, and their columns from `column`.
struct Scan {
    Int face;
    Triangle triangle;
    DepthPlane plane;
    Int column, first_row, rows;  ///< Only scanlines within the tile count.
    Mask is_small;
};

/// The same in the floats that the loop over scanlines works on.
struct ScanOrigin {
    Real rows;
    Real tile_left, tile_right;
    Real start;              ///< Of the first column of the first scanline, in a Surface.
    Vector2<Real> from_top;  ///< In subpixels, from the top corner to the leftmost sample there.
    Int first_row;
    DepthPlane plane;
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
            .plane = scan.plane};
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

/// Solves each lane's span into the queue's slots from `slot` on, and gives the lanes whose span is not empty.
template <int samples, class AnyOutline>
PINHOLE_INLINE Mask solve_spans(const AnyOutline& outline, const ScanOrigin& origin, Real row, int slot,
                                SpanQueue& queue) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr float row_step = 1 << grid.row_bits;
    const Subpixel scanline = scanline_start(origin.first_row + round_small(row), grid);
    const Real shift = samples == 1 ? Real(0.0F) : to_real((scanline.x - grid.least_x) >> grid.row_bits);
    const SmallColumns span = columns_of(outline, row, scanline, shift, grid);
    const Real left = min(max(span.left, origin.tile_left), origin.tile_right);
    const Real length = min(span.right, origin.tile_right) - left;
    const Real right_of_top = origin.from_top.x + left * float{subpixels};
    store(&queue.start[slot], round_small(origin.start + row * float{Surface::stride} + left));
    store(&queue.length[slot], round_small(length));
    store(&queue.right_of_top[slot], samples == 1 ? right_of_top : right_of_top + shift * row_step);
    store(&queue.below_top[slot], nearness_below_top(origin.plane, origin.from_top.y + row * row_step));
    return length > 0.0F;
}

/// A scanline of each face at a time. Gives the number of spans queued.
template <int samples>
PINHOLE_INLINE int scan_side_by_side(const SmallOutline& outline, const ScanOrigin& origin, const Int& rows,
                                     bool keep_order, SpanQueue& queue) {
    int count = 0;
    int slot = 0;
    Real row = 0.0F;
    for (Mask unfinished = row < origin.rows; any(unfinished); unfinished = row < origin.rows) {
        const Mask has_span = solve_spans<samples>(outline, origin, row, slot, queue);
        if (!keep_order) append_lanes(unfinished && has_span, slot, queue.to_fill.data(), count);
        row = row + 1.0F;
        slot += lanes;
    }
    for (int lane = 0; keep_order && lane < lanes; ++lane) {
        for (int i = 0; i < SpanQueue::short_face; i += lanes) {
            if (i * lanes < slot) store(&queue.to_fill[count + i], (lane_numbers() + i) * lanes + lane);
        }
        count += in_lane(rows, lane);
    }
    return count;
}

/// Several scanlines of one face at a time.
template <int samples, class AnyOutline>
PINHOLE_INLINE int scan_alone(const AnyOutline& outlines, const ScanOrigin& origins, int lane, int rows,
                              SpanQueue& queue) {
    const AnyOutline outline = spread_all(outlines, lane);
    const ScanOrigin origin = spread_all(origins, lane);
    int count = 0;
    Real row = to_real(lane_numbers());
    for (int slot = 0; slot < rows; slot += lanes, row = row + float{lanes}) {
        const Mask has_span = solve_spans<samples>(outline, origin, row, slot, queue);
        append_lanes(row < origin.rows && has_span, slot, queue.to_fill.data(), count);
    }
    store(queue.per_x.data(), origin.plane.per_x);
    store(queue.nearest.data(), origin.plane.nearest);
    return count;
}

template <int samples, class AnyOutline>
[[gnu::noinline]] void paint_one_by_one(const Frame& frame, const AnyOutline& outlines, const ScanOrigin& origins,
                                        const Int& faces, const Int& rows, const Canvas& canvas, Tile& tile) {
    for (unsigned rest = lane_bits(rows > 0); rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        store(tile.spans.face.data(), spread(faces, lane));
        fill_queued_spans(frame, canvas, scan_alone<samples>(outlines, origins, lane, in_lane(rows, lane), tile.spans),
                          tile);
    }
}

/// What goes to `paint_one_by_one` is copied, so that the common case can keep its own in registers.
template <int samples>
PINHOLE_INLINE void paint_scan(const Frame& frame, const Scan& scan, const Canvas& canvas, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    const ScanOrigin origin = origin_of(scan, tile.rect, grid);
    const Int faces = scan.face;
    const Int rows = scan.rows;
    if (!all(scan.is_small || rows == 0)) {
        const LargeOutline large{outline_of(scan.triangle), scan.column};
        return paint_one_by_one<samples>(frame, large, ScanOrigin(origin), faces, rows, canvas, tile);
    }
    const SmallOutline outline = small_outline_of(scan.triangle, scan.column, scan.first_row, grid);
    if (any(rows > SpanQueue::short_face)) {
        return paint_one_by_one<samples>(frame, SmallOutline(outline), ScanOrigin(origin), faces, rows, canvas, tile);
    }
    store(tile.spans.face.data(), faces);
    store(tile.spans.per_x.data(), scan.plane.per_x);
    store(tile.spans.nearest.data(), scan.plane.nearest);
    const bool keep_order = canvas.fill == Fill::latest || canvas.fill == Fill::for_later;
    fill_queued_spans(frame, canvas, scan_side_by_side<samples>(outline, origin, rows, keep_order, tile.spans), tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
