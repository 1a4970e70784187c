// Turns the tile's faces into spans. Lanes hold either one scanline of several small faces, or several scanlines of
// one tall face. The spans are the same both ways.
#pragma once

#include "render/kernel/faces.hpp"
#include "render/kernel/fill.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Faces that are ready to be scanned.
struct Scan {
    Int face;
    Outline outline;
    DepthPlane plane;
    Int first_row, end_row;  ///< Within the tile.
};

PINHOLE_INLINE Edge spread(const Edge& edge, int lane) {
    return {{spread(edge.start.x, lane), spread(edge.start.y, lane)},
            spread(edge.across, lane),
            spread(edge.down, lane),
            spread(edge.slope, lane)};
}

PINHOLE_INLINE Scan spread(const Scan& scan, int lane) {
    const auto& [long_edge, upper_edge, lower_edge] = scan.outline;
    const DepthPlane& plane = scan.plane;
    return {
        spread(scan.face, lane),
        {spread(long_edge, lane), spread(upper_edge, lane), spread(lower_edge, lane)},
        {spread(plane.at_top, lane), spread(plane.per_x, lane), spread(plane.per_y, lane), spread(plane.nearest, lane)},
        spread(scan.first_row, lane),
        spread(scan.end_row, lane)};
}

/// Works out the faces' edges and planes, and records what filling and shading will ask of them.
PINHOLE_INLINE Scan start_scan(Int face, const VertexNumbers& vertices, Int shaded_by, Real reach,
                               const SampleGrid& grid, Tile& tile) {
    const ScreenVertex* on_screen = tile.vertices.on_screen.data();
    const Triangle triangle = from_the_top(load_corner(on_screen, vertices.a), load_corner(on_screen, vertices.b),
                                           load_corner(on_screen, vertices.c));
    const DepthPlane plane = depth_plane_of(triangle);
    const Real change_per_pixel =
        select(reach > 0.0F, Real(0.0F), (abs(plane.per_x) + abs(plane.per_y)) * float{subpixels});
    store_fields(tile.faces.depth.data(), face << 2, {plane.per_x, plane.nearest, change_per_pixel, reach});
    store_fields(tile.faces.corners.data(), face << 2,
                 {from_bits(vertices.a), from_bits(vertices.b), from_bits(vertices.c), from_bits(shaded_by)});
    return {.face = face,
            .outline = outline_of(triangle),
            .plane = plane,
            .first_row = max(first_row_from(triangle.top.at.y, grid), Int(tile.rect.top * grid.samples)),
            .end_row = min(first_row_from(triangle.bottom.at.y, grid), Int(tile.rect.bottom * grid.samples))};
}

/// Solves the span of each lane's face on each lane's scanline, and queues those that are not empty.
PINHOLE_INLINE void queue_spans(const Scan& scan, Int row, Mask crosses_face, const SampleGrid& grid, const Rect& tile,
                                SpanQueue& queue) {
    const Subpixel scanline = scanline_start(row, grid);
    const Columns span = span_of(scan.outline, scanline);
    const Int left = max(span.left, Int(tile.left));
    const Int right = min(span.right, Int(tile.right));
    const Subpixel& top = scan.outline.long_edge.start;

    const Packer packed(crosses_face && left < right);
    const int at = queue.count;
    queue.count += packed.count();
    store(&queue.face[at], packed(scan.face));
    store(&queue.start[at],
          packed(row * Surface::stride + left - (tile.top * grid.samples * Surface::stride + tile.left)));
    store(&queue.length[at], packed(right - left));
    store(&queue.right_of_top[at], packed(to_real((left << subpixel_bits) + scanline.x - top.x)));
    store(&queue.below_top[at], packed(nearness_below_top(scan.plane, scanline.y - top.y)));
}

/// Faces up to this many scanlines tall are scanned side by side.
constexpr int short_face = 16;

template <int samples>
PINHOLE_INLINE void queue_faces(const Frame& frame, const Scan& scan, const Canvas& canvas, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr int queue_is_full = SpanQueue::capacity - TileGrid::most_scanlines - short_face * lanes - lanes;
    const Rect rect = tile.rect;
    const Mask has_rows = scan.first_row < scan.end_row;
    // Side by side, the faces' spans are shuffled together, so the order must not matter.
    const bool in_order = canvas.fill == Fill::latest || canvas.fill == Fill::for_later;
    const Mask is_short = scan.end_row - scan.first_row <= (in_order ? 0 : short_face);

    Int row = scan.first_row;
    for (Mask unfinished = has_rows && is_short; any(unfinished); unfinished = unfinished && row < scan.end_row) {
        queue_spans(scan, row, unfinished, grid, rect, tile.spans);
        row = row + 1;
    }
    if (tile.spans.count > queue_is_full) fill_queued_spans(frame, canvas, tile);
    for (unsigned tall = lane_bits(has_rows && !is_short); tall != 0; tall &= tall - 1) {
        const Scan one = spread(scan, std::countr_zero(tall));
        for (row = one.first_row + lane_numbers(); any(row < one.end_row); row = row + lanes) {
            queue_spans(one, row, row < one.end_row, grid, rect, tile.spans);
        }
        if (tile.spans.count > queue_is_full) fill_queued_spans(frame, canvas, tile);
    }
}

/// Paints the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
template <int samples>
void paint_faces(const Frame& frame, int first, const std::int32_t* sorted, const Canvas& canvas, Tile& tile) {
    const Faces& faces = tile.faces;
    for (int i = first; i < faces.count; i += lanes) {
        // Lanes past the end work on the spare face after the last, which has no area.
        const Mask exists = lanes_below(i, faces.count);
        const Int face =
            select(exists, sorted != nullptr ? load(sorted + (i - first)) : lane_numbers() + i, Int(faces.count));
        const VertexNumbers vertices = sorted != nullptr
                                           ? VertexNumbers{gather(faces.a.data(), face), gather(faces.b.data(), face),
                                                           gather(faces.c.data(), face)}
                                           : VertexNumbers{load(&faces.a[i]), load(&faces.b[i]), load(&faces.c[i])};
        const Int shaded_by = sorted != nullptr ? gather(faces.shaded_by.data(), face) : load(&faces.shaded_by[i]);
        Real reach = 0.0F;
        if (tile.has_strokes) reach = gather(faces.reach.data(), face);
        const Scan scan = start_scan(face, only_in(exists, vertices), shaded_by, reach, SampleGrid::of(samples), tile);
        queue_faces<samples>(frame, scan, canvas, tile);
    }
    fill_queued_spans(frame, canvas, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
