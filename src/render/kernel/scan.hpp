// Takes the tile's faces a group at a time: finds their planes and rows, and has their spans solved and filled.
#pragma once

#include "pipeline/interpolate.hpp"
#include "render/kernel/faces.hpp"
#include "render/kernel/spans.hpp"

namespace pinhole::inline PINHOLE_ISA {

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

PINHOLE_INLINE void record_for_shading(const FaceGroup& group, const VertexNumbers& vertices,
                                       const WeightPlanes& planes, Faces& faces) {
    group.record(faces.weight_planes[0].data(), {planes.a.x, planes.a.y, planes.total.x, planes.total.y});
    group.record(faces.weight_planes[1].data(), {planes.b.x, planes.b.y, planes.c.x, planes.c.y});
    group.record(faces.corners.data(), {from_bits(vertices.a), from_bits(vertices.b), from_bits(vertices.c), 0.0F});
}

/// Paints the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
template <int samples>
void paint_faces(const Frame& frame, int first, const std::int32_t* sorted, const Canvas& canvas, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    Faces& faces = tile.faces;
    const bool will_blend = canvas.fill == Fill::for_later;
    const bool will_shade = will_blend || (tile.has_shaded_faces && canvas.fill != Fill::any);
    const bool keeps_depth = will_blend || tile.has_strokes;
    if (keeps_depth) faces.depth.reserve(faces.count);
    if (will_shade) {
        faces.corners.reserve(faces.count);
        for (Buffer<Attribute>& planes : faces.weight_planes) planes.reserve(faces.count);
    }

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
        if (will_shade) record_for_shading(group, vertices, weight_planes_of(a, b, c, area), faces);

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
