// Takes the tile's faces a group at a time: finds their planes and rows, and has their spans solved and filled.
#pragma once

#include "render/kernel/faces.hpp"
#include "render/kernel/spans.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Puts the corners of a group of faces in order, and finds which of the tile's scanlines they cross.
template <int samples>
PINHOLE_INLINE void start_scan(Int face, const Fields& record, Mask exists, Tile& tile, Scan& scan) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    const VertexNumbers vertices = vertex_numbers_in(record);
    const Corner a = load_corner(tile.vertices.on_screen.data(), vertices.a);
    const Corner b = load_corner(tile.vertices.on_screen.data(), vertices.b);
    const Corner c = load_corner(tile.vertices.on_screen.data(), vertices.c);
    const Mask is_culled = is_turned_over(twice_area(a.at, b.at, c.at), record.fourth);

    const Triangle triangle = from_the_top(a, b, c);
    const Subpixel low{min(a.at.x, min(b.at.x, c.at.x)), triangle.top.at.y};
    const Int size = max(max(a.at.x, max(b.at.x, c.at.x)) - low.x, triangle.bottom.at.y - low.y);
    const Int first_row = max(first_row_from(low.y, grid), Int(tile.rect.top * samples));
    const Int end_row = min(first_row_from(triangle.bottom.at.y, grid), Int(tile.rect.bottom * samples));
    const Mask is_drawn = exists && first_row < end_row && !is_culled;
    scan.face = face;
    scan.triangle = triangle;
    scan.column = low.x >> subpixel_bits;
    scan.first_row = first_row;
    scan.rows = only_where(is_drawn, end_row - first_row);
    scan.are_small = all(size < small_size(grid) || !is_drawn);
    scan.counted = is_drawn && starts_in(low, tile.rect, grid);
}

/// Keeps what strokes and blending will ask of the faces' depth.
PINHOLE_INLINE void keep_depth(Scan& scan, Faces& faces) {
    const DepthPlane& plane = scan.origin.plane;
    const Real reach = gather(faces.reach.data(), scan.face);
    const Real change_per_pixel = only_where(reach == 0.0F, (abs(plane.per_x) + abs(plane.per_y)) * float{subpixels});
    store_fields(faces.depth.data(), scan.face << 2, {plane.per_x, plane.nearest, change_per_pixel, reach});
    scan.counted = scan.counted && reach == 0.0F;
}

/// Paints the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
///
/// A face's way from corners to spans is one long chain of steps that wait for each other. So several groups take each
/// step together, and the processor overlaps them.
template <int samples>
void paint_faces(const Frame& frame, int first, const std::int32_t* sorted, const Canvas& canvas, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr int groups_together = 4;
    Faces& faces = tile.faces;
    const int end = faces.count;
    if (first == end) return;
    const bool keeps_depth = canvas.fill == Fill::for_later || tile.has_strokes;
    if (keeps_depth) faces.depth.reserve(end);
    // Lanes past the end work on spare faces, which have no area.
    store_fields(&faces.corners[end], {0.0F, 0.0F, 0.0F, 0.0F});
    store(&faces.reach[end], Real(0.0F));

    Scan scans[groups_together];
    for (int i = first; i < end;) {
        int count = 0;
        for (; count < groups_together && i < end; ++count, i += lanes) {
            const Mask exists = lanes_below(i, end);
            const Int face =
                sorted == nullptr ? lane_numbers() + i : select(exists, load(sorted + (i - first)), Int(end));
            const Fields record =
                sorted == nullptr ? load_fields(&faces.corners[i]) : load_fields(faces.corners.data(), face << 2);
            start_scan<samples>(face, record, exists, tile, scans[count]);
        }
        for (Scan& scan : std::span(scans, count)) {
            scan.origin = origin_of(scan, tile.rect, grid);
            if (keeps_depth) keep_depth(scan, faces);
            tile.stats.drawn += std::popcount(lane_bits(scan.counted));
        }
        for (Scan& scan : std::span(scans, count)) {
            scan.outline = small_outline_of(scan.triangle, scan.column, scan.first_row, grid);
        }
        for (const Scan& scan : std::span(scans, count)) queue_spans<samples>(frame, scan, canvas, tile);
    }
    fill_queued_spans(frame, canvas, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
