// A cluster's lines or points, a lane for each: culled with their faces, clipped, and widened into two triangles.
#pragma once

#include "pipeline/stroke.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Corner moved(const Corner& corner, Int right, Int down) {
    return {{corner.at.x + right, corner.at.y + down}, corner.nearness, corner.shrink};
}

/// Gives the first two and the last two of four groups of new vertices the values of the ends from which they came.
inline void copy_attributes(const DrawCall& call, const Int& end_a, const Int& end_b, TileVertices& vertices) {
    for (int kind = 0; kind < vertex_attributes; ++kind) {
        if (!call.has(VertexAttribute(kind))) continue;
        Attribute* values = vertices.attributes[kind].data();
        for (int group = 0; group < 4; ++group) {
            store_records(values + vertices.count + group * lanes,
                          load_record<FourNumbers>(values, group < 2 ? end_a : end_b));
        }
    }
}

/// An edge or a vertex stays if either of its faces does.
PINHOLE_INLINE Mask strokes_to_paint(const ClusterSide& job, int element) {
    const Mask keep = elements_to_paint(job, element);
    return job.side == both_sides ? keep : keep && (shows_side(job, element, 0) || shows_side(job, element, 1));
}

/// Gives those whose box may hold a sample of the tile, and counts them as drawn.
PINHOLE_INLINE Mask count_strokes(const ClusterSide& job, Mask wanted, const Subpixel& low, const Subpixel& high,
                                  Tile& tile) {
    const SampleGrid& grid = job.frame.grid;
    const Mask keep = wanted && spans_a_sample(cell_of(low, tile.rect, grid) ^ cell_of(high, tile.rect, grid));
    tile.stats.strokes += count_lanes(keep && starts_in(low, tile.rect, grid));
    return keep;
}

/// Adds the lines between these of the tile's vertices. A point is a line from a vertex to itself.
inline void add_strokes(const ClusterSide& job, int element, const Mask& wanted, const Int& end_a, const Int& end_b,
                        Tile& tile) {
    const DrawCall& call = job.call;
    TileVertices& vertices = tile.vertices;
    const Corner a = load_corner(vertices, end_a);
    const Corner b = load_corner(vertices, end_b);
    const bool is_point = call.clusters->layout->corners_each == 1;
    const auto [onward, sideways] =
        is_point ? widen_point(call.stroke_width) : widen_line(a.at, b.at, call.stroke_width);

    const Subpixel margin{max(onward.x, 0 - onward.x) + max(sideways.x, 0 - sideways.x),
                          max(onward.y, 0 - onward.y) + max(sideways.y, 0 - sideways.y)};
    const Subpixel low{min(a.at.x, b.at.x) - margin.x, min(a.at.y, b.at.y) - margin.y};
    const Subpixel high{max(a.at.x, b.at.x) + margin.x, max(a.at.y, b.at.y) + margin.y};
    const unsigned kept = lane_bits(count_strokes(job, wanted, low, high, tile));
    if (kept == 0) return;

    vertices.reserve(call, 4 * lanes);
    ScreenVertex* added = &vertices.on_screen[vertices.count];
    store_corners(added, moved(a, sideways.x - onward.x, sideways.y - onward.y));
    store_corners(added + lanes, moved(a, 0 - sideways.x - onward.x, 0 - sideways.y - onward.y));
    store_corners(added + 2 * lanes, moved(b, onward.x - sideways.x, onward.y - sideways.y));
    store_corners(added + 3 * lanes, moved(b, onward.x + sideways.x, onward.y + sideways.y));
    if (!call.is_plain) copy_attributes(call, end_a, end_b, vertices);
    const Int first = lanes_in(kept) + vertices.count;
    vertices.count += 4 * lanes;
    for (int half = 1; half <= 2; ++half) {
        add_faces(job, {element, lanes_in(kept)}, std::popcount(kept),
                  {first, first + half * lanes, first + (half + 1) * lanes}, tile.faces);
    }
}

inline void set_up_strokes(const ClusterSide& job, Tile& tile) {
    const int first_vertex = tile.vertices.count;
    const bool is_point = job.call.clusters->layout->corners_each == 1;
    project_vertices(job, tile);
    shade_vertices(job, first_vertex, tile);
    reserve_faces(job, 2 * job.binned.cluster.element_count, tile);
    for (int element = 0; element < job.binned.cluster.element_count; element += lanes) {
        Mask keep = strokes_to_paint(job, element);
        const VertexNumbers ends = unpacked(only_where(keep, load(corners_of(job) + element)), first_vertex);
        const Int end_b = is_point ? ends.a : ends.b;
        if (job.binned.may_need_clipping) {
            const Mask to_clip = keep && (needs_clipping(ends.a, tile) || needs_clipping(end_b, tile));
            for (const int lane : lanes_of(to_clip && Mask(!is_point))) {
                const int first = tile.vertices.count;
                if (tile.vertices.add_clipped(job.call, job.binned.cluster, element + lane, first_vertex) != 2)
                    continue;
                add_strokes(job, element, lane_numbers() == lane, first, first + 1, tile);
            }
            keep = keep && !to_clip;
        }
        add_strokes(job, element, keep, ends.a, end_b, tile);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
