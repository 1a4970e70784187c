// Turns the tile's faces into spans. Lanes hold either one scanline of several short faces, or several scanlines of
// one tall face. The spans are the same both ways.
#pragma once

#include "pipeline/interpolate.hpp"
#include "render/kernel/faces.hpp"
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

/// One lane's values, in every lane.
template <class Lanes>
PINHOLE_INLINE Lanes spread_all(const Lanes& all_lanes, int lane) {
    using Parts = std::array<Real, sizeof(Lanes) / sizeof(Real)>;
    Lanes one;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < std::tuple_size_v<Parts>; ++i) {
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

PINHOLE_INLINE void start_queue(Int face, const DepthPlane& plane, SpanQueue& queue) {
    store(queue.face.data(), face);
    store(queue.per_x.data(), plane.per_x);
    store(queue.nearest.data(), plane.nearest);
}

/// Faces up to this many scanlines tall are scanned side by side.
constexpr int short_face = 32;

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
        for (int i = 0; i < short_face; i += lanes) {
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
    if (any(rows > short_face)) {
        return paint_one_by_one<samples>(frame, SmallOutline(outline), ScanOrigin(origin), faces, rows, canvas, tile);
    }
    start_queue(faces, scan.plane, tile.spans);
    const bool keep_order = canvas.fill == Fill::latest || canvas.fill == Fill::for_later;
    fill_queued_spans(frame, canvas, scan_side_by_side<samples>(outline, origin, rows, keep_order, tile.spans), tile);
}

/// The faces at some place in the order of painting, and what the tile holds of them.
struct FaceGroup {
    Int face;
    int first;  ///< If they follow one another; else -1.

    template <class Value>
    PINHOLE_INLINE auto of(const Buffer<Value>& array) const {
        return first >= 0 ? load(&array[first]) : gather(array.data(), face);
    }
    PINHOLE_INLINE void record(void* records, const Fields& fields) const {
        first >= 0 ? store_fields(static_cast<Attribute*>(records) + first, fields)
                   : store_fields(records, face << 2, fields);
    }
};

/// Paints the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
template <int samples>
void paint_faces(const Frame& frame, int first, const std::int32_t* sorted, const Canvas& canvas, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    Faces& faces = tile.faces;
    const bool will_blend = canvas.fill == Fill::for_later;
    const bool will_shade = will_blend || (tile.has_shaded_faces && canvas.fill != Fill::any);
    const bool keeps_depth = will_blend || tile.has_strokes;
    if (keeps_depth) faces.depth.reserve(faces.count);
    if (will_shade)
        faces.corners.reserve(faces.count), faces.weight_planes[0].reserve(faces.count),
            faces.weight_planes[1].reserve(faces.count);

    for (int i = first; i < faces.count; i += lanes) {
        // Lanes past the end work on the spare face after the last, which has no area.
        const Mask exists = lanes_below(i, faces.count);
        const FaceGroup group = sorted != nullptr
                                    ? FaceGroup{select(exists, load(sorted + (i - first)), Int(faces.count)), -1}
                                    : FaceGroup{lane_numbers() + i, i};
        const VertexNumbers vertices{only_where(exists, group.of(faces.a)), only_where(exists, group.of(faces.b)),
                                     only_where(exists, group.of(faces.c))};
        const Corner a = load_corner(tile.vertices.on_screen.data(), vertices.a);
        const Corner b = load_corner(tile.vertices.on_screen.data(), vertices.b);
        const Corner c = load_corner(tile.vertices.on_screen.data(), vertices.c);
        const Real area = twice_area(a.at, b.at, c.at);
        if (will_shade) {
            const WeightPlanes planes = weight_planes_of(a, b, c, area);
            group.record(faces.weight_planes[0].data(), {planes.a.x, planes.a.y, planes.total.x, planes.total.y});
            group.record(faces.weight_planes[1].data(), {planes.b.x, planes.b.y, planes.c.x, planes.c.y});
            group.record(faces.corners.data(), {from_bits(vertices.a), from_bits(vertices.b), from_bits(vertices.c),
                                                from_bits(group.of(faces.shaded_by))});
        }

        const Triangle triangle = from_the_top(a, b, c);
        const DepthPlane plane = depth_plane_of(triangle);
        const Subpixel low{min(a.at.x, min(b.at.x, c.at.x)), triangle.top.at.y};
        const Int size = max(max(a.at.x, max(b.at.x, c.at.x)) - low.x, triangle.bottom.at.y - low.y);
        const Int first_row = max(first_row_from(low.y, grid), Int(tile.rect.top * samples));
        const Int end_row = min(first_row_from(triangle.bottom.at.y, grid), Int(tile.rect.bottom * samples));
        const Mask is_drawn = first_row < end_row && !is_turned_over(area, group.of(faces.winding));
        Mask counts = is_drawn && starts_in(low, tile.rect, grid);
        if (keeps_depth) {
            const Real reach = group.of(faces.reach);
            const Real change_per_pixel =
                only_where(reach == 0.0F, (abs(plane.per_x) + abs(plane.per_y)) * float{subpixels});
            group.record(faces.depth.data(), {plane.per_x, plane.nearest, change_per_pixel, reach});
            counts = counts && reach == 0.0F;
        }
        tile.stats.drawn += std::popcount(lane_bits(counts));
        paint_scan<samples>(frame,
                            {group.face, triangle, plane, low.x >> subpixel_bits, first_row,
                             only_where(is_drawn, end_row - first_row), size < small_size(grid)},
                            canvas, tile);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
