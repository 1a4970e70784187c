// A cluster's vertices, a lane for each: placed, projected and lit into the tile's arrays.
#pragma once

#include "pipeline/clip.hpp"
#include "pipeline/scanline.hpp"
#include "pipeline/shade.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// One side of one cluster, on its way into a tile.
struct Job {
    const Frame& frame;
    const Piece& piece;
    const Drawing& drawing;
    const Cluster& cluster;
    Sides side;
    std::int32_t look = Faces::plain;

    /// A face seen from behind uses -n.
    PINHOLE_INLINE float side_sign() const { return side == back_side ? -1 : 1; }
};

PINHOLE_INLINE Point load_point(const Arrays& arrays, int first_array, std::ptrdiff_t place) {
    return {load(arrays[first_array] + place), load(arrays[first_array + 1] + place),
            load(arrays[first_array + 2] + place)};
}

/// A place for each lane, fewer places after the first than there are lanes.
struct Nearby {
    int first;
    Int offset;
};

PINHOLE_INLINE Point load_point(const Arrays& arrays, int first_array, const Nearby& places) {
    return {pick(arrays[first_array] + places.first, places.offset),
            pick(arrays[first_array + 1] + places.first, places.offset),
            pick(arrays[first_array + 2] + places.first, places.offset)};
}

PINHOLE_INLINE Fields load_four(const Arrays& arrays, int first_array, std::ptrdiff_t place) {
    const Point first_three = load_point(arrays, first_array, place);
    return {first_three.x, first_three.y, first_three.z, load(arrays[first_array + 3] + place)};
}

PINHOLE_INLINE Corner load_corner(const ScreenVertex* vertices, Int vertex) {
    const auto [x, y, nearness, shrink] = load_fields(vertices, vertex << 2);
    return {{bits_of(x), bits_of(y)}, nearness, shrink};
}

PINHOLE_INLINE void store_corners(ScreenVertex* to, const Corner& corner) {
    store_fields(to, {from_bits(corner.at.x), from_bits(corner.at.y), corner.nearness, corner.shrink});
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
inline void project_vertices(const Job& job, Tile& tile) {
    const Arrays arrays = job.drawing.clusters->vertices_of(job.cluster);
    const CameraFromModel placed = job.drawing.placed;
    const Lens lens = *job.drawing.lens;
    const Rect rect = tile.rect;
    const SampleGrid grid = job.frame.grid;
    const bool may_need_clipping = job.piece.may_need_clipping;
    reserve_vertices(job.drawing, job.cluster.vertex_count, tile);
    ScreenVertex* to = &tile.vertices.on_screen[tile.vertices.count];
    for (int i = 0; i < arrays.length; i += lanes) {
        const Corner corner = corner_of(load_point(arrays, 0, std::ptrdiff_t{i}), placed, lens, may_need_clipping);
        store_corners(to + i, corner);
        store(&tile.cells[i], cell_of(corner.at, rect, grid));
    }
    tile.vertices.count += job.cluster.vertex_count;
}

/// A model's normal as a unit vector in camera space, on the side that the eye sees.
PINHOLE_INLINE Point seen_normal(const Drawing& drawing, const Point& in_model, float sign) {
    const Point in_camera = along(drawing.turns_normals, in_model);
    return normalized(in_camera * sign);
}

/// The direction from a point of a model to the eye. Only a highlight needs it.
template <class Place>
PINHOLE_INLINE Point eye_from(const Drawing& drawing, const Arrays& positions, const Place& place) {
    if (drawing.finish.specular == 0 || !drawing.lens->perspective) return {0.0F, 0.0F, -1.0F};
    return normalized(-to_camera(drawing.placed, load_point(positions, 0, place)));
}

/// The light on a surface at one point of a model.
template <class Place>
PINHOLE_INLINE Illumination light_at(const Job& job, const Point& normal, const Arrays& positions, const Place& place) {
    return illuminate(normal, eye_from(job.drawing, positions, place), job.frame.lighting, job.drawing.finish);
}

/// Gives the cluster's vertices, which start at `first`, the values that its pixels will interpolate.
inline void shade_vertices(const Job& job, int first, Tile& tile) {
    const Drawing& drawing = job.drawing;
    if (drawing.is_plain) return;
    const Clusters& clusters = *drawing.clusters;
    const Arrays arrays = clusters.vertices_of(job.cluster);
    const auto& attributes = tile.vertices.attributes;
    const bool is_gouraud = drawing.shading == Shading::gouraud;
    const bool has_sheen = drawing.has_sheen();
    const bool has_uvs = drawing.has_uvs();
    const bool has_values = drawing.has_values();
    for (int i = 0; i < arrays.length; i += lanes) {
        Rgba color = to_rgba(drawing.color);
        if (drawing.has_vertex_colors) {
            const auto [r, g, b, a] = load_four(arrays, clusters.color, i);
            color = color * Rgba{r, g, b, a};
        }
        if (is_gouraud || has_sheen) {
            const float sign = drawing.normal_sign * job.side_sign();
            const Point normal = seen_normal(drawing, load_point(arrays, clusters.normal, i), sign);
            Fields sheen{normal.x, normal.y, normal.z, 0.0F};
            if (is_gouraud) {
                // The highlight is kept apart, as a texture must not tint it.
                const auto [light, highlight] = light_at(job, normal, arrays, i);
                color = color * Rgba{light.r, light.g, light.b, 1.0F};
                sheen = {highlight.r, highlight.g, highlight.b, 0.0F};
            }
            if (has_sheen) store_fields(&attributes[sheen_attribute][first + i], sheen);
        }
        store_fields(&attributes[color_attribute][first + i], {color.r, color.g, color.b, color.a});
        if (has_uvs) {
            const Fields uv{load(arrays[clusters.uv] + i), load(arrays[clusters.uv + 1] + i), 0.0F, 0.0F};
            store_fields(&attributes[uv_attribute][first + i], uv);
        }
        for (int half = 0; has_values && half < 2; ++half) {
            store_fields(&attributes[values_attribute + half][first + i],
                         load_four(arrays, clusters.values + 4 * half, i));
        }
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
