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

/// Given the fields of FaceCorners.
PINHOLE_INLINE VertexNumbers vertex_numbers_in(const Fields& record) {
    return {bits_of(record.first), bits_of(record.second), bits_of(record.third)};
}

PINHOLE_INLINE const std::int32_t* corners_of(const Job& job) {
    return &job.drawing.clusters->layout->corners[job.cluster.first_element];
}

PINHOLE_INLINE VertexNumbers unpacked(Int corners, int first_vertex) {
    constexpr int bits = Cluster::corner_bits;
    return {first_vertex + (corners & ((1 << bits) - 1)), first_vertex + (corners >> bits & ((1 << bits) - 1)),
            first_vertex + (corners >> 2 * bits)};
}

/// Whether the eye sees the job's side of an element's first or second face.
PINHOLE_INLINE Mask shows_side(const Job& job, int element, int which_face) {
    const Arrays arrays = job.drawing.clusters->elements_of(job.cluster);
    const auto [x, y, z, offset] = load_four(arrays, Clusters::first_plane + 4 * which_face, element);
    const Mask sees_front = facing({x, y, z}, offset, job.drawing.eye) > 0.0F;
    return job.side == front_side ? sees_front : !sees_front;
}

/// The sign that the area of the job's faces has on the screen, or 0 if it does not matter.
PINHOLE_INLINE float winding_of(const Job& job) {
    return job.drawing.sides == both_sides || job.drawing.stroke_width > 0 ? 0 : job.drawing.winding * job.side_sign();
}

template <class Place>
PINHOLE_INLINE Real key_of(const Job& job, const Place& element) {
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

/// Appends a face for each of the first `count` lanes. All lanes must hold elements of the cluster.
PINHOLE_INLINE void add_faces(const Job& job, const Nearby& element, int count, const VertexNumbers& vertices,
                              Faces& faces) {
    const Drawing& drawing = job.drawing;
    const int at = faces.count;
    faces.count += count;
    store_fields(&faces.corners[at],
                 {from_bits(vertices.a), from_bits(vertices.b), from_bits(vertices.c), winding_of(job)});
    store(&faces.drawing[at], Int(job.piece.drawing));
    store(&faces.look[at], Int(job.look));
    store(&faces.reach[at], Real(drawing.reach()));
    store(&faces.element[at], element.offset + static_cast<int>(job.cluster.first_element + element.first));
    if (needs_keys(job.frame, drawing)) store(&faces.key[at], key_of(job, element));

    const bool is_flat = drawing.shading == Shading::flat;
    if (!is_flat && !drawing.is_plain) return;
    Illumination by{{1.0F, 1.0F, 1.0F}, {0.0F, 0.0F, 0.0F}};
    if (is_flat) {
        const Arrays arrays = drawing.clusters->elements_of(job.cluster);
        const Point normal = seen_normal(drawing, load_point(arrays, Clusters::first_plane, element), job.side_sign());
        by = light_at(job, normal, arrays, element);
    }
    if (!drawing.is_plain) {
        store_fields(&faces.light[at], {by.light.r, by.light.g, by.light.b, 0.0F});
        if (drawing.finish.specular != 0)
            store_fields(&faces.highlight[at], {by.highlight.r, by.highlight.g, by.highlight.b, 0.0F});
        return;
    }
    const Rgba color = lit(to_rgba(drawing.color), by);
    if (drawing.layer < Layer::translucent) return store(&faces.bytes[at], to_opaque_bytes(color));
    const Paint paint = to_paint(color);
    store(&faces.bytes[at], paint.red_blue);
    store(&faces.more_bytes[at], paint.green_alpha);
}

/// What is left of a clipped triangle is convex, so it is a fan.
[[gnu::noinline]] inline void add_clipped_triangle(const Job& job, int element, int first_vertex, Tile& tile) {
    const int first = tile.vertices.count;
    const int count = add_clipped_vertices(job.drawing, job.cluster, element, first_vertex, tile);
    reserve_faces(job.frame, job.drawing, count + job.cluster.element_count, tile);
    for (int k = first + 2; k < first + count; ++k) add_faces(job, {element, 0}, 1, {first, k - 1, k}, tile.faces);
}

PINHOLE_INLINE Mask may_hold_a_sample(const VertexNumbers& in_cluster, const std::int32_t* cells, int count) {
    const Int a = look_up(cells, count, in_cluster.a);
    return spans_a_sample((a ^ look_up(cells, count, in_cluster.b)) | (a ^ look_up(cells, count, in_cluster.c)));
}

PINHOLE_INLINE Mask needs_clipping(Int vertex, const Tile& tile) {
    return load_corner(tile.vertices.on_screen.data(), vertex).shrink < 0.0F;
}

/// Takes the triangles that cross the near plane or the guard band out of `keep`, and adds what is left of them.
PINHOLE_INLINE Mask clip_triangles(const Job& job, int element, Mask keep, int first_vertex, Tile& tile) {
    const auto [a, b, c] = unpacked(only_where(keep, load(corners_of(job) + element)), first_vertex);
    const Mask to_clip = keep && (needs_clipping(a, tile) || needs_clipping(b, tile) || needs_clipping(c, tile));
    for (unsigned rest = lane_bits(to_clip); rest != 0; rest &= rest - 1) {
        add_clipped_triangle(job, element + std::countr_zero(rest), first_vertex, tile);
    }
    return keep && !to_clip;
}

/// Sets up those of the cluster's triangles that turn the job's side to the eye.
inline void set_up_triangles(const Job& job, Tile& tile) {
    const int elements = job.cluster.element_count;
    Mask keep[Cluster::most_elements / lanes];
    Mask any_kept(false);
    for (int element = 0; element < elements; element += lanes) {
        Mask& kept = keep[element / lanes] = elements_to_paint(job, element);
        if (job.piece.sides == both_sides) kept = kept && shows_side(job, element, 0);
        any_kept = any_kept || kept;
    }
    if (!any(any_kept)) return;

    const int first_vertex = tile.vertices.count;
    const int first_face = tile.faces.count;
    const bool may_clip = job.piece.may_need_clipping;
    reserve_faces(job.frame, job.drawing, elements, tile);
    project_vertices(job, tile);
    if (may_clip) {
        shade_vertices(job, first_vertex, tile);  // clipping mixes their values
        for (int element = 0; element < elements; element += lanes) {
            keep[element / lanes] = clip_triangles(job, element, keep[element / lanes], first_vertex, tile);
        }
    }

    const std::int32_t* corners = corners_of(job);
    unsigned to_add[Cluster::most_elements / lanes];
    for (int element = 0; element < elements; element += lanes) {
        const Mask kept = keep[element / lanes];
        const VertexNumbers in_cluster = unpacked(only_where(kept, load(corners + element)), 0);
        to_add[element / lanes] =
            lane_bits(kept && may_hold_a_sample(in_cluster, tile.cells.data(), job.cluster.vertex_count));
    }
    for (int element = 0; element < elements; element += lanes) {
        const unsigned bits = to_add[element / lanes];
        if (bits == 0) continue;
        const Nearby added{element, lanes_in(bits)};
        add_faces(job, added, std::popcount(bits), unpacked(pick(corners + element, added.offset), first_vertex),
                  tile.faces);
    }
    if (!may_clip && tile.faces.count > first_face) shade_vertices(job, first_vertex, tile);
    if (tile.faces.count == first_face) tile.vertices.count = first_vertex;
}

}  // namespace pinhole::inline PINHOLE_ISA
