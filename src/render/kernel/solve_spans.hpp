// Solves the spans of a group of faces into the tile's queue. Lanes hold either one scanline of several short faces,
// or several scanlines of one tall face. The spans are the same both ways.
#pragma once

#include "pipeline/small_edge.hpp"
#include "render/kernel/fill_samples.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Where a face's scanlines start, in the floats that the loop over them works on. Columns count from its leftmost.
struct ScanStart {
    Real rows;
    Real tile_left, tile_right;
    Real first_sample;       ///< The place of the first column of the first scanline, in a VisibilityBuffer.
    Vector2<Real> from_top;  ///< In subpixels, from the top corner to the leftmost sample there.
    Int first_row, column;
    DepthPlane plane;
};

PINHOLE_INLINE ScanStart scan_start_of(const FaceRows& face, const Rect& tile, const SampleGrid& grid) {
    const Subpixel& top = face.triangle.top.at;
    const Int column = face.left >> subpixel_bits;
    const Real tile_left = to_real(tile.left - column);
    const Real row_in_tile = to_real(face.first_row - tile.top * grid.samples);
    return {.rows = to_real(face.rows),
            .tile_left = tile_left,
            .tile_right = tile_left + static_cast<float>(tile.right - tile.left),
            .first_sample = row_in_tile * float{VisibilityBuffer::stride} - tile_left,
            .from_top = {to_real((column << subpixel_bits) + grid.least_x - top.x),
                         to_real(scanline_start(face.first_row, grid).y - top.y)},
            .first_row = face.first_row,
            .column = column,
            .plane = depth_plane_of(face.triangle)};
}

/// Solves each lane's span into the queue's next slots. They are listed to be filled, unless their order matters.
template <int samples, bool keep_order, class AnyEdge>
PINHOLE_INLINE void solve_spans(Int face, const Outline<AnyEdge>& outline, const ScanStart& start, Real row,
                                SpanQueue& queue, SpanQueue::Counts& counts) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr float row_step = 1 << grid.row_bits;
    const Subpixel scanline = scanline_start(start.first_row + round_small(row), grid);
    const Real shift = samples == 1 ? Real(0.0F) : to_real((scanline.x - grid.least_x) >> grid.row_bits);
    Columns span;
    if constexpr (std::is_same_v<AnyEdge, SmallEdge>) {
        span = span_of(outline, SmallScanline<samples>{row, shift});
    } else {
        const Columns on_screen = span_of(outline, scanline);
        span = {on_screen.left - to_real(start.column), on_screen.right - to_real(start.column)};
    }
    const Real left = min(max(span.left, start.tile_left), start.tile_right);
    const Int length = round_small(min(span.right, start.tile_right) - left);
    const Int first_sample = round_small(start.first_sample + row * float{VisibilityBuffer::stride} + left);
    // Where the order is free, the fill starts this many samples early, at a whole group of lanes.
    const Int lead = keep_order ? Int(0) : first_sample & (lanes - 1);
    const Real right_of_top = start.from_top.x + (keep_order ? left : left - to_real(lead)) * float{subpixels};

    const int slot = counts.slots;
    counts.slots += lanes;
    store(&queue.face[slot], face);
    store(&queue.at[slot], first_sample - lead);
    store(&queue.before[slot], lead - 1);
    store(&queue.end[slot], lead + length);
    store(&queue.right_of_top[slot], samples == 1 ? right_of_top : right_of_top + shift * row_step);
    store(&queue.below_top[slot], nearness_below_top(start.plane, start.from_top.y + row * row_step));
    store(&queue.per_x[slot], start.plane.per_x);
    store(&queue.nearest[slot], start.plane.nearest);
    if (!keep_order) append_lanes(row < start.rows && length > 0, slot, queue.to_fill.data(), counts.to_fill);
}

/// A group of faces, a lane for each.
struct FaceGroup {
    Int face;
    FaceRows rows;
    ScanStart start;
    Outline<SmallEdge> outline;  ///< Of use only if all are small.
};

/// A scanline of each face at a time.
template <int samples, bool keep_order>
PINHOLE_INLINE void solve_side_by_side(const FaceGroup& group, SpanQueue& queue) {
    SpanQueue::Counts counts = queue.counts;
    const int first_slot = counts.slots;
    for (Real row = 0.0F; any(row < group.start.rows); row = row + 1.0F) {
        solve_spans<samples, keep_order>(group.face, group.outline, group.start, row, queue, counts);
    }
    // To keep their order, the slots are listed face by face.
    for (int lane = 0; keep_order && lane < lanes; ++lane) {
        for (int row = 0; row * lanes < counts.slots - first_slot; row += lanes) {
            store(&queue.to_fill[counts.to_fill + row], lane_numbers() * lanes + (first_slot + row * lanes + lane));
        }
        counts.to_fill += in_lane(group.rows.rows, lane);
    }
    queue.counts = counts;
}

/// Several scanlines of one face at a time.
template <int samples, bool keep_order, class AnyEdge>
PINHOLE_INLINE void solve_alone(const FaceGroup& group, const Outline<AnyEdge>& outlines, int lane, SpanQueue& queue) {
    const Outline<AnyEdge> outline = spread_all(outlines, lane);
    const ScanStart start = spread_all(group.start, lane);
    const int rows = in_lane(group.rows.rows, lane);
    SpanQueue::Counts counts = queue.counts;
    Real row = to_real(lane_numbers());
    for (int done = 0; done < rows; done += lanes, row = row + float{lanes}) {
        if (keep_order) store(&queue.to_fill[counts.to_fill + done], lane_numbers() + counts.slots);
        solve_spans<samples, keep_order>(spread(group.face, lane), outline, start, row, queue, counts);
    }
    if (keep_order) counts.to_fill += rows;
    queue.counts = counts;
}

}  // namespace pinhole::inline PINHOLE_ISA
