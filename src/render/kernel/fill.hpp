// The scanline fill: for each row of a face, its span; and for each pixel of the span, the depth test.
// This is the form for one lane. fill_on_lanes.hpp takes the same steps for many faces and pixels at once.
#pragma once

#include "render/kernel/fill_samples.hpp"

#ifdef PINHOLE_ONE_LANE

namespace pinhole::inline PINHOLE_ISA {

inline void fill_face(const Frame& frame, int face, const FillTarget& target, Tile& tile) {
    const SampleGrid& grid = frame.grid;
    const FaceRows rows = rows_of(load_record<FaceCorners>(tile.faces.corners.data(), face), true, tile, grid);
    const Outline<Edge> outline = outline_of(rows.triangle);
    const DepthPlane plane = depth_plane_of(rows.triangle);
    const Subpixel top = rows.triangle.top.at;
    note_faces(face, rows.starts_here, plane, target, tile);

    for (int row = rows.first_row; row < rows.first_row + rows.rows; ++row) {
        HEADING("scanline", row);
        const Subpixel scanline = scanline_start(row, grid);
        const Columns span = span_of(outline, scanline);
        const int left = max(round_small(span.left), tile.rect.left);
        const int right = min(round_small(span.right), tile.rect.right);
        const float below_top = nearness_below_top(plane, to_real(scanline.y - top.y));
        const int row_in_tile = row - tile.rect.top * grid.samples;

        for (int x = left; x < right; ++x) {
            const int sample = row_in_tile * VisibilityBuffer::stride + (x - tile.rect.left);
            const float right_of_top = to_real(x * subpixels + scanline.x - top.x);
            if (target.fill == Fill::for_later) {
                target.scanlines[row_in_tile].push_back({face, sample, right - left, right_of_top, below_top});
                break;
            }
            HEADING("face", face);
            const float nearness = nearness_along(below_top, plane.per_x, right_of_top, plane.nearest);
            std::int32_t* shown = &target.buffer->face[sample];
            float* nearest = &target.buffer->nearness[sample];
            target.fill == Fill::nearest
                ? fill_samples<Fill::nearest>(frame, tile, face, nearness, true, shown, nearest)
                : fill_samples<Fill::latest>(frame, tile, face, nearness, true, shown, nearest);
        }
    }
}

/// Fills the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
inline void fill_faces(const Frame& frame, int first, const std::int32_t* sorted, const FillTarget& target,
                       Tile& tile) {
    tile.faces.depth.reserve(tile.faces.count);
    for (int i = first; i < tile.faces.count; ++i)
        fill_face(frame, sorted != nullptr ? sorted[i - first] : i, target, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA

#else
#include "render/kernel/fill_on_lanes.hpp"
#endif
