// A cluster's triangles, a lane for each: culled, clipped and, if flat, lit. Those that are left join the tile's faces.
#pragma once

#include "pipeline/blend.hpp"
#include "pipeline/order.hpp"
#include "pipeline/scanline.hpp"
#include "render/kernel/vertices.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The tile's vertices that are a triangle's corners.
struct VertexNumbers {
    Int a, b, c;
};

PINHOLE_INLINE VertexNumbers vertices_of(const Job& job, int element, int first_vertex) {
    constexpr int bits = Cluster::corner_bits;
    const Int packed = load(&job.drawing.clusters->layout->corners[job.cluster.first_element + element]);
    return {first_vertex + (packed & ((1 << bits) - 1)), first_vertex + (packed >> bits & ((1 << bits) - 1)),
            first_vertex + (packed >> 2 * bits)};
}

/// Lanes past a cluster's end hold the next one's elements. They must not lead outside the tile's vertices.
PINHOLE_INLINE VertexNumbers only_in(Mask lanes_kept, const VertexNumbers& vertices) {
    return {select(lanes_kept, vertices.a, Int(0)), select(lanes_kept, vertices.b, Int(0)),
            select(lanes_kept, vertices.c, Int(0))};
}

/// Whether the eye sees the job's side of an element's first or second face.
PINHOLE_INLINE Mask shows_side(const Job& job, int element, int which_face) {
    const Arrays arrays = job.drawing.clusters->elements_of(job.cluster);
    const auto [x, y, z, offset] = load_four(arrays, Clusters::first_plane + 4 * which_face, element);
    const Mask sees_front = facing({x, y, z}, offset, job.drawing.eye) > 0.0F;
    return job.side == front_side ? sees_front : !sees_front;
}

/// Snapping can turn a sliver over. It is then culled as a face of the other side.
PINHOLE_INLINE Mask keeps_its_side(const Job& job, const Subpixel& a, const Subpixel& b, const Subpixel& c) {
    return twice_area(a, b, c) * (job.drawing.winding * job.side_sign()) > 0.0F;
}

PINHOLE_INLINE Real key_of(const Job& job, int element) {
    if (job.frame.visibility == Visibility::unsorted) return 0.0F;
    return painters_key(job.drawing.placed, load_point(job.drawing.clusters->elements_of(job.cluster), 0, element));
}

/// The elements from this one on that exist, and whose turn comes before the painter stops.
PINHOLE_INLINE Mask elements_to_paint(const Job& job, int element) {
    const Mask exist = lanes_below(element, job.cluster.element_count);
    const std::optional<Turn>& last = job.frame.last_turn;
    if (!last || job.drawing.layer == Layer::shadows || job.drawing.layer == Layer::overlay) return exist;
    const Real key = key_of(job, element);
    const std::uint32_t* given = &job.drawing.clusters->layout->given[job.cluster.first_element + element];
    const Mask in_time = job.drawing.rank() == last->drawing_rank
                             ? load(reinterpret_cast<const std::int32_t*>(given)) <= static_cast<int>(last->element)
                             : Mask(job.drawing.rank() < last->drawing_rank);
    return exist && (key > last->key || (key == last->key && in_time));
}

/// How a shape's bounding box lies to the tile's samples.
struct Overlap {
    Mask any;          ///< It holds one at least.
    Mask starts_here;  ///< And its first. That is so in only one tile, which counts the shape as drawn.
};

PINHOLE_INLINE Overlap overlap_with(const Subpixel& low, const Subpixel& high, const Rect& tile,
                                    const SampleGrid& grid) {
    const Int left = max(first_column_from(low.x, grid.greatest_x), Int(0));
    const Int top = max(first_row_from(low.y, grid), Int(0));
    const Int right = min(first_column_from(high.x, grid.least_x), Int(tile.right));
    const Int bottom = min(first_row_from(high.y, grid), Int(tile.bottom * grid.samples));
    const Int tile_top = tile.top * grid.samples;
    return {.any = max(left, Int(tile.left)) < right && max(top, tile_top) < bottom,
            .starts_here = !(left < tile.left || top < tile_top)};
}

/// Appends the kept lanes to the tile's faces. Lane k belongs to the cluster's element `element + k`.
PINHOLE_INLINE void add_faces(const Job& job, int element, Mask keep, const VertexNumbers& vertices, Faces& faces) {
    const Drawing& drawing = job.drawing;
    const Packer packed(keep);
    const int at = faces.count;
    faces.count += packed.count();
    store(&faces.a[at], packed(vertices.a));
    store(&faces.b[at], packed(vertices.b));
    store(&faces.c[at], packed(vertices.c));
    store(&faces.drawing[at], Int(job.piece.drawing));
    store(&faces.shaded_by[at], Int(drawing.is_plain ? FaceCorners::plain : job.piece.drawing));
    store(&faces.reach[at], Real(drawing.reach()));
    store(&faces.element[at], packed(lane_numbers() + static_cast<int>(job.cluster.first_element + element)));
    if (needs_keys(job.frame, drawing)) store(&faces.key[at], packed(key_of(job, element)));

    const bool is_flat = drawing.shading == Shading::flat;
    if (!is_flat && !drawing.is_plain) return;
    Illumination by{{1.0F, 1.0F, 1.0F}, {0.0F, 0.0F, 0.0F}};
    if (is_flat) {
        const Arrays arrays = drawing.clusters->elements_of(job.cluster);
        const Point normal = seen_normal(drawing, load_point(arrays, Clusters::first_plane, element), job.side_sign());
        by = light_at(job, normal, arrays, element);
    }
    if (drawing.is_plain) {
        const Rgba color = lit(to_rgba(drawing.color), by);
        if (drawing.layer < Layer::translucent) return store(&faces.bytes[at], packed(to_opaque_bytes(color)));
        const Rgba to_blend = times_alpha(clamped(color));
        by = {{to_blend.r, to_blend.g, to_blend.b}, {to_blend.a, 0.0F, 0.0F}};
    }
    const std::array tone{by.light.r, by.light.g, by.light.b, by.highlight.r, by.highlight.g, by.highlight.b};
    for (int i = 0; i < 6; ++i) store(&faces.tone[i][at], packed(tone[i]));
}

/// Adds those of the triangles that may cover a sample of the tile. Gives the ones that it counts as drawn.
PINHOLE_INLINE Mask add_triangles(const Job& job, int element, Mask keep, const VertexNumbers& vertices,
                                  const Subpixel& a, const Subpixel& b, const Subpixel& c, Tile& tile) {
    const Subpixel low{min(a.x, min(b.x, c.x)), min(a.y, min(b.y, c.y))};
    const Subpixel high{max(a.x, max(b.x, c.x)), max(a.y, max(b.y, c.y))};
    const Overlap overlap = overlap_with(low, high, tile.rect, job.frame.grid);
    keep = keep && overlap.any;
    if (!any(keep)) return keep;
    if (job.drawing.sides != both_sides) keep = keep && keeps_its_side(job, a, b, c);
    add_faces(job, element, keep, vertices, tile.faces);
    return keep && overlap.starts_here;
}

/// What is left of a clipped triangle is convex, so it is a fan.
[[gnu::noinline]] inline void add_clipped_triangle(const Job& job, int element, int lane, int first_vertex,
                                                   Tile& tile) {
    const int first = tile.vertices.count;
    const int count = add_clipped_vertices(job.drawing, job.cluster, element + lane, first_vertex, tile);
    reserve_faces(job.frame, job.drawing, count + job.cluster.element_count, tile);
    const ScreenVertex* on_screen = tile.vertices.on_screen.data();
    for (int k = first + 2; k < first + count; ++k) {
        const VertexNumbers fan{first, k - 1, k};
        const Mask drawn = add_triangles(job, element, lane_numbers() == lane, fan, load_corner(on_screen, fan.a).at,
                                         load_corner(on_screen, fan.b).at, load_corner(on_screen, fan.c).at, tile);
        tile.drawn += any(drawn) ? 1 : 0;
    }
}

/// Sets up those of the cluster's triangles that turn the job's side to the eye.
inline void set_up_triangles(const Job& job, Tile& tile) {
    const int first_vertex = tile.vertices.count;
    const int first_face = tile.faces.count;
    const bool must_shade_first = job.piece.may_need_clipping;  // since clipping mixes the vertices' values
    reserve_faces(job.frame, job.drawing, job.cluster.element_count, tile);
    for (int element = 0; element < job.cluster.element_count; element += lanes) {
        Mask keep = elements_to_paint(job, element);
        if (job.piece.sides == both_sides) keep = keep && shows_side(job, element, 0);
        if (!any(keep)) continue;
        if (tile.vertices.count == first_vertex) {
            project_vertices(job, tile);
            if (must_shade_first) shade_vertices(job, first_vertex, tile);
        }
        const VertexNumbers vertices = only_in(keep, vertices_of(job, element, first_vertex));
        const Corner a = load_corner(tile.vertices.on_screen.data(), vertices.a);
        const Corner b = load_corner(tile.vertices.on_screen.data(), vertices.b);
        const Corner c = load_corner(tile.vertices.on_screen.data(), vertices.c);
        if (job.piece.may_need_clipping) {
            const Mask to_clip = keep && min(a.shrink, min(b.shrink, c.shrink)) < 0.0F;
            for (unsigned rest = lane_bits(to_clip); rest != 0; rest &= rest - 1) {
                add_clipped_triangle(job, element, std::countr_zero(rest), first_vertex, tile);
            }
            keep = keep && !to_clip;
        }
        tile.drawn += std::popcount(lane_bits(add_triangles(job, element, keep, vertices, a.at, b.at, c.at, tile)));
    }
    if (tile.faces.count == first_face) {
        tile.vertices.count = first_vertex;
    } else if (!must_shade_first) {
        shade_vertices(job, first_vertex, tile);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
