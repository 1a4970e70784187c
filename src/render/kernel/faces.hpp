// A cluster's triangles, a lane for each: culled, clipped and, if flat, lit. Those that are left join the tile's faces.
#pragma once

#include "pipeline/blend.hpp"
#include "pipeline/order.hpp"
#include "render/kernel/vertices.hpp"

namespace pinhole::inline PINHOLE_ISA {

using FaceCorners = FaceCornersOf<Int, Real>;
using FaceDepth = FaceDepthOf<Real>;

/// An element for each lane, fewer places after the first than there are lanes.
struct NearbyElements {
    int first;
    Int offset;
};

PINHOLE_INLINE Point load_point(const Arrays& arrays, int first_array, const NearbyElements& places) {
    return {pick(arrays[first_array] + places.first, places.offset),
            pick(arrays[first_array + 1] + places.first, places.offset),
            pick(arrays[first_array + 2] + places.first, places.offset)};
}

PINHOLE_INLINE const std::int32_t* corners_of(const ClusterSide& job) {
    return &job.call.clusters->layout->corners[job.binned.cluster.first_element];
}

/// The tile's vertices that are a triangle's corners.
struct VertexNumbers {
    Int a, b, c;
};

PINHOLE_INLINE VertexNumbers unpacked(Int corners, int first_vertex) {
    constexpr int bits = Cluster::corner_bits;
    return {first_vertex + (corners & ((1 << bits) - 1)), first_vertex + (corners >> bits & ((1 << bits) - 1)),
            first_vertex + (corners >> 2 * bits)};
}

/// The cull: whether the eye sees the job's side of an element's first or second face.
PINHOLE_INLINE Mask shows_side(const ClusterSide& job, int element, int which_face) {
    const FourNumbers plane = load_four(job.elements(), Clusters::first_plane + 4 * which_face, element);
    const Mask sees_front = facing(plane.xyz(), plane.w, job.call.eye);
    return job.side == front_side ? sees_front : !sees_front;
}

/// The sign that the area of the job's faces has on the screen, or 0 if it does not matter.
PINHOLE_INLINE float winding_of(const ClusterSide& job) {
    return job.call.sides == both_sides || job.call.stroke_width > 0 ? 0 : job.call.winding * job.side_sign();
}

template <class Place>
PINHOLE_INLINE Real key_of(const ClusterSide& job, const Place& element) {
    if (job.frame.visibility == Visibility::unsorted) return 0.0F;
    return painters_key(to_camera(job.call.placed, load_point(job.elements(), 0, element)));
}

/// The elements from this one on that exist, and that the painter reaches before it stops.
PINHOLE_INLINE Mask elements_to_paint(const ClusterSide& job, int element) {
    const Mask exist = lanes_below(element, job.binned.cluster.element_count);
    const std::optional<PaintOrder>& last = job.frame.last_painted;
    if (!last || !job.call.is_sorted()) return exist;
    const std::uint32_t* given = &job.call.clusters->layout->given[job.binned.cluster.first_element + element];
    const Int keys = bits_of(key_of(job, element));
    return mask_where(exist, [&](int lane) {
        return !(*last < PaintOrder{std::bit_cast<float>(in_lane(keys, lane)), job.call.rank(), given[lane]});
    });
}

/// Works out what all pixels of these faces share, and keeps it at `at` among the tile's.
PINHOLE_INLINE void shade_faces(const ClusterSide& job, const NearbyElements& element, int at, TileFaces& faces) {
    const DrawCall& call = job.call;
    const bool is_lit_here = call.shading == Shading::flat && !call.shades_pixels;
    Shaded shaded{call.is_plain ? to_rgb(call.color) : gray(1.0F), gray(0.0F)};
    if (is_lit_here || call.has(face_normal)) {
        const Point middle = load_point(job.elements(), 0, element);
        const Point normal =
            seen_normal(call, load_point(job.elements(), Clusters::first_plane, element), job.side_sign());
        if (is_lit_here) shaded = shade_at(job, middle, normal, shaded.color);
        if (call.of_faces != 0) {
            const auto put = [&](FaceAttribute attribute) { return &faces.attributes[attribute][at]; };
            if (call.has(face_light)) store_records(put(face_light), four_numbers(shaded.color));
            if (call.has(face_highlight)) store_records(put(face_highlight), four_numbers(shaded.highlight));
            if (call.has(face_normal)) store_records(put(face_normal), four_numbers(normal, job.side_sign()));
            if (call.has(face_middle)) store_records(put(face_middle), four_numbers(to_camera(call.placed, middle)));
        }
    }
    if (!call.is_plain) return;
    const Rgba color = to_rgba(shaded.color + shaded.highlight, call.color.a);
    TELL(color);
    if (call.layer < Layer::translucent) return store(&faces.color[at], to_opaque_bytes(color));
    const Premultiplied blended = premultiplied(color);
    store(&faces.color[at], blended.red_blue);
    store(&faces.more_color[at], blended.green_alpha);
}

/// Appends a face for each of the first `count` lanes. All lanes must hold elements of the cluster.
PINHOLE_INLINE void add_faces(const ClusterSide& job, const NearbyElements& element, int count,
                              const VertexNumbers& vertices, TileFaces& faces) {
    const int at = faces.count;
    faces.count += count;
    store_records(&faces.corners[at], FaceCorners{vertices.a, vertices.b, vertices.c, winding_of(job)});
    store(&faces.call[at], Int(job.binned.call));
    store(&faces.material[at], Int(job.material));
    store(&faces.reach[at], Real(job.call.reach()));
    store(&faces.element[at], element.offset + static_cast<int>(job.binned.cluster.first_element + element.first));
    if (needs_keys(job.frame, job.call)) store(&faces.key[at], key_of(job, element));
    shade_faces(job, element, at, faces);
}

PINHOLE_INLINE void reserve_faces(const ClusterSide& job, int more, Tile& tile) {
    tile.faces.reserve(job.call, more, needs_keys(job.frame, job.call));
}

/// What is left of a clipped triangle is convex, so it is a fan.
[[gnu::noinline]] inline void add_clipped_triangle(const ClusterSide& job, int element, int first_vertex, Tile& tile) {
    const int first = tile.vertices.count;
    const int count = tile.vertices.add_clipped(job.call, job.binned.cluster, element, first_vertex);
    reserve_faces(job, count + job.binned.cluster.element_count, tile);
    for (int k = first + 2; k < first + count; ++k) add_faces(job, {element, 0}, 1, {first, k - 1, k}, tile.faces);
}

PINHOLE_INLINE Mask may_hold_a_sample(const VertexNumbers& in_cluster, const std::int32_t* cells, int count) {
    const Int a = look_up(cells, count, in_cluster.a);
    return spans_a_sample((a ^ look_up(cells, count, in_cluster.b)) | (a ^ look_up(cells, count, in_cluster.c)));
}

PINHOLE_INLINE Mask needs_clipping(Int vertex, const Tile& tile) {
    return load_corner(tile.vertices, vertex).shrink < 0.0F;
}

/// Takes the triangles that cross the near plane or the guard band out of `keep`, and adds what is left of them.
PINHOLE_INLINE Mask clip_triangles(const ClusterSide& job, int element, Mask keep, int first_vertex, Tile& tile) {
    const auto [a, b, c] = unpacked(only_where(keep, load(corners_of(job) + element)), first_vertex);
    const Mask to_clip = keep && (needs_clipping(a, tile) || needs_clipping(b, tile) || needs_clipping(c, tile));
    for (const int lane : lanes_of(to_clip)) add_clipped_triangle(job, element + lane, first_vertex, tile);
    return keep && !to_clip;
}

/// Sets up those of the cluster's triangles that turn the job's side to the eye.
inline void set_up_triangles(const ClusterSide& job, Tile& tile) {
    const int elements = job.binned.cluster.element_count;
    Mask keep[Cluster::most_elements / lanes];
    Mask any_kept(false);
    for (int element = 0; element < elements; element += lanes) {
        Mask& kept = keep[element / lanes] = elements_to_paint(job, element);
        if (job.binned.sides == both_sides) kept = kept && shows_side(job, element, 0);
        any_kept = any_kept || kept;
    }
    if (!any(any_kept)) return;

    const int first_vertex = tile.vertices.count;
    const int first_face = tile.faces.count;
    const bool may_clip = job.binned.may_need_clipping;
    reserve_faces(job, elements, tile);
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
        to_add[element / lanes] = lane_bits(
            kept && may_hold_a_sample(in_cluster, tile.scratch.cells.data(), job.binned.cluster.vertex_count));
    }
    for (int element = 0; element < elements; element += lanes) {
        const unsigned bits = to_add[element / lanes];
        if (bits == 0) continue;
        const NearbyElements added{element, lanes_in(bits)};
        add_faces(job, added, std::popcount(bits), unpacked(pick(corners + element, added.offset), first_vertex),
                  tile.faces);
    }
    if (!may_clip && tile.faces.count > first_face) shade_vertices(job, first_vertex, tile);
    if (tile.faces.count == first_face) tile.vertices.count = first_vertex;
}

}  // namespace pinhole::inline PINHOLE_ISA
