// A cluster's vertices, a lane for each: placed, projected and lit into the tile's arrays.
#pragma once

#include "light/shade.hpp"
#include "light/srgb.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/scanline.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// One side of one cluster, on its way into a tile.
struct ClusterSide {
    const Frame& frame;
    const DrawCall& call;
    const BinnedCluster& binned;
    Sides side;
    std::int32_t material = TileFaces::plain;

    /// A face seen from behind uses -n.
    PINHOLE_INLINE float side_sign() const { return side == back_side ? -1 : 1; }
    PINHOLE_INLINE Arrays vertices() const { return call.clusters->vertices_of(binned.cluster); }
    PINHOLE_INLINE Arrays elements() const { return call.clusters->elements_of(binned.cluster); }
};

/// An Attribute on lanes.
struct FourNumbers {
    Real x, y, z, w;

    PINHOLE_INLINE Point xyz() const { return {x, y, z}; }
    PINHOLE_INLINE Rgb rgb() const { return {x, y, z}; }
};

PINHOLE_INLINE FourNumbers four_numbers(const Point& p, Real w = 0.0F) { return {p.x, p.y, p.z, w}; }
PINHOLE_INLINE FourNumbers four_numbers(const Rgb& c, Real w = 0.0F) { return {c.r, c.g, c.b, w}; }

PINHOLE_INLINE Point load_point(const Arrays& arrays, int first_array, std::ptrdiff_t place) {
    return {load(arrays[first_array] + place), load(arrays[first_array + 1] + place),
            load(arrays[first_array + 2] + place)};
}

PINHOLE_INLINE FourNumbers load_four(const Arrays& arrays, int first_array, std::ptrdiff_t place) {
    return four_numbers(load_point(arrays, first_array, place), load(arrays[first_array + 3] + place));
}

/// From a vertex in the model to a corner on the screen.
PINHOLE_INLINE Corner corner_of(const Point& in_model, const CameraFromModel& placed, const Lens& lens,
                                bool may_need_clipping) {
    const Point in_camera = to_camera(placed, in_model);
    const Film film = project(in_camera, lens);
    const Vector2<Real> on_screen = to_screen(film, lens);
    const Real nearness = nearness_of(in_camera, film, lens);
    if (!may_need_clipping) return {snap(on_screen), nearness, film.shrink};
    const Mask inside = needs_no_clipping(in_camera, on_screen, lens);
    return {snap(within_guard_band(on_screen, lens)), nearness, select(inside, film.shrink, Real(-1.0F))};
}

PINHOLE_INLINE Corner load_corner(const TileVertices& vertices, Int vertex) {
    const auto [x, y, nearness, shrink] = load_fields(vertices.on_screen.data(), vertex << 2);
    return {{bits_of(x), bits_of(y)}, nearness, shrink};
}

PINHOLE_INLINE void store_corners(ScreenVertex* first, const Corner& corner) {
    store_fields(first, {from_bits(corner.at.x), from_bits(corner.at.y), corner.nearness, corner.shrink});
}

/// A corner's cell: the first of the tile's columns of samples from it on in the low half, and likewise its scanline in
/// the high half. A triangle whose corners agree in either half lies between samples, or outside the tile.
PINHOLE_INLINE Int cell_of(const Subpixel& at, const Rect& tile, const SampleGrid& grid) {
    const int samples = grid.samples;  // its samples lie as far apart across as down
    const Int column = min(max(first_row_from(at.x, grid), Int(tile.left * samples)), Int(tile.right * samples));
    const Int row = min(max(first_row_from(at.y, grid), Int(tile.top * samples)), Int(tile.bottom * samples));
    return (column & 0xffff) | row << 16;
}

/// Given the bits in which the cells of a shape's corners differ.
PINHOLE_INLINE Mask spans_a_sample(Int differing) { return !((differing << 16) == 0 || (differing >> 16) == 0); }

/// Whether the first sample of a shape's box is in this tile. That is so in only one, which counts the shape as drawn.
PINHOLE_INLINE Mask starts_in(const Subpixel& low, const Rect& tile, const SampleGrid& grid) {
    constexpr int anywhere = -(1 << 30);
    const int before = 1 << (grid.row_bits - 1);
    return low.x > (tile.left == 0 ? anywhere : tile.left * subpixels - before) &&
           low.y > (tile.top == 0 ? anywhere : tile.top * subpixels - before);
}

/// Appends the cluster's vertices to the tile's.
inline void project_vertices(const ClusterSide& job, Tile& tile) {
    const Arrays arrays = job.vertices();
    const CameraFromModel placed = job.call.placed;
    const Lens lens = *job.call.lens;
    const Rect rect = tile.rect;
    const SampleGrid grid = job.frame.grid;
    const bool may_need_clipping = job.binned.may_need_clipping;
    tile.vertices.reserve(job.call, job.binned.cluster.vertex_count);
    ScreenVertex* to = &tile.vertices.on_screen[tile.vertices.count];
    for (int i = 0; i < arrays.length; i += lanes) {
        const Corner corner = corner_of(load_point(arrays, 0, i), placed, lens, may_need_clipping);
        store_corners(to + i, corner);
        store(&tile.scratch.cells[i], cell_of(corner.at, rect, grid));
    }
    tile.vertices.count += job.binned.cluster.vertex_count;
}

/// A model's normal as a unit vector in camera space, on the side that the eye sees.
PINHOLE_INLINE Point seen_normal(const DrawCall& call, const Point& in_model, float sign) {
    return normalized(along(call.turns_normals, in_model) * sign);
}

/// Readies a face's middle or a vertex for `shade`. Only a highlight needs the way to the eye.
PINHOLE_INLINE void set_position(LambertPoint& point, const Point& in_camera, const DrawCall& call) {
    point.position = in_camera;
    point.highlight = gray(0.0F);
    point.to_eye =
        call.material->specular != 0 && call.lens->perspective ? normalized(-in_camera) : Point{0.0F, 0.0F, -1.0F};
}

struct Shaded {
    Rgb color, highlight;
};

/// Shades a face's middle or a vertex.
PINHOLE_INLINE Shaded shade_at(const ClusterSide& job, const Point& in_model, const Point& normal, const Rgb& base) {
    LambertPoint point[1];
    TELL(normal);
    point[0].unshadowed = nullptr;  // with shadows, each pixel is shaded
    point[0].normal = normal;
    set_rgb(point[0].color, base);
    const bool matters_where = job.frame.lighting.has_positions || job.call.material->specular != 0;
    set_position(point[0], matters_where ? to_camera(job.call.placed, in_model) : in_model, job.call);
    shade_by_lambert(point, *job.call.material, job.frame.lighting);
    return {to_rgb(point[0].color), point[0].highlight};
}

/// The object's color times the vertex's. Physical shading mixes them in linear light.
PINHOLE_INLINE Rgba vertex_color(const DrawCall& call, const Arrays& arrays, int i) {
    const bool is_linear = call.shading == Shading::physical;
    const Rgba own = is_linear ? decode_srgb(to_rgba(call.color)) : to_rgba(call.color);
    if (!call.has_vertex_colors) return own;
    const FourNumbers given = load_four(arrays, call.clusters->color, i);
    return own * to_rgba(is_linear ? decode_srgb(given.rgb()) : given.rgb(), given.w);
}

PINHOLE_INLINE FourNumbers vertex_uvs(const Clusters& clusters, const Arrays& arrays, int i) {
    const int second = clusters.second_uv != 0 ? clusters.second_uv : clusters.uv;
    return {load(arrays[clusters.uv] + i), load(arrays[clusters.uv + 1] + i), load(arrays[second] + i),
            load(arrays[second + 1] + i)};
}

/// The back of a face has the front's tangent frame turned inside out, and a mirror changes its hand.
PINHOLE_INLINE FourNumbers vertex_tangent(const ClusterSide& job, const FourNumbers& in_model) {
    const Axes& axes = job.call.placed.axes;
    const float mirror = dot(to_double(axes.x), cross(to_double(axes.y), to_double(axes.z))) < 0 ? -1 : 1;
    return four_numbers(normalized(along(axes, in_model.xyz()) * job.side_sign()),
                        in_model.w * (mirror * job.side_sign()));
}

/// Gives the cluster's vertices, which start at `first`, the attributes that its pixels will interpolate.
inline void shade_vertices(const ClusterSide& given, int first, Tile& tile) {
    if (given.call.of_vertices == 0) return;
    const DrawCall call = given.call;  // which no store can change
    const ClusterSide job{given.frame, call, given.binned, given.side};
    const Clusters& clusters = *call.clusters;
    const Arrays arrays = job.vertices();
    const bool is_lit_here = call.shading == Shading::gouraud && !call.shades_pixels;
    const auto put = [&](int attribute, int i) { return &tile.vertices.attributes[attribute][first + i]; };
    for (int i = 0; i < arrays.length; i += lanes) {
        Rgba color = vertex_color(call, arrays, i);
        if (is_lit_here || call.has(normal_attribute)) {
            const float sign = call.normal_sign * job.side_sign();
            const Point normal = seen_normal(call, load_point(arrays, clusters.normal, i), sign);
            if (call.has(normal_attribute))
                store_records(put(normal_attribute, i), four_numbers(normal, job.side_sign()));
            if (is_lit_here) {
                HEADING("corner", i);
                const Shaded shaded = shade_at(job, load_point(arrays, 0, i), normal, to_rgb(color));
                set_rgb(color, shaded.color);
                if (call.has(highlight_attribute))
                    store_records(put(highlight_attribute, i), four_numbers(shaded.highlight));
            }
        }
        if (call.has(color_attribute)) store_records(put(color_attribute, i), color);
        if (call.has(uv_attribute)) store_records(put(uv_attribute, i), vertex_uvs(clusters, arrays, i));
        if (call.has(tangent_attribute))
            store_records(put(tangent_attribute, i), vertex_tangent(job, load_four(arrays, clusters.tangent, i)));
        for (int half = 0; call.has(values_attribute) && half < 2; ++half)
            store_records(put(values_attribute + half, i), load_four(arrays, clusters.values + 4 * half, i));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
