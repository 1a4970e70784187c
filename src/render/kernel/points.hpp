// A short cut for small opaque points, which come by the million. The two triangles of strokes.hpp cover a square of
// samples at one nearness, so here those samples are tested directly, and a point that is hidden leaves nothing behind.
#pragma once

#include "render/kernel/fill_samples.hpp"
#include "render/kernel/strokes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Wider points are filled faster as spans. One lane takes the long way, which is the one that `explain` tells.
inline bool has_small_points(const DrawCall& call) {
    return lanes > 1 && call.stroke_width > 0 && call.stroke_width <= 3 && call.clusters->layout->corners_each == 1;
}

/// The corners of a point's square.
struct Square {
    Subpixel low, high;
};

PINHOLE_INLINE Square square_around(const Subpixel& at, float size) {
    const Int half = widen_point(size).onward.x;
    return {{at.x - half, at.y - half}, {at.x + half, at.y + half}};
}

/// Calls `visit(sample, covered)` with one place in a VisibilityBuffer for each lane, until all squares are done.
template <int samples, class Visit>
PINHOLE_INLINE void for_each_sample(const Square& square, Mask wanted, const Rect& tile, const Visit& visit) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    const Int end_row = min(first_row_from(square.high.y, grid), Int(tile.bottom * samples));
    for (Int row = max(first_row_from(square.low.y, grid), Int(tile.top * samples)); any(wanted && row < end_row);
         row = row + 1) {
        const Int round_up = (subpixels - 1) - scanline_start(row, grid).x;
        const Int right = min((square.high.x + round_up) >> subpixel_bits, Int(tile.right));
        const Int start = (row - tile.top * samples) * VisibilityBuffer::stride - tile.left;
        for (Int x = max((square.low.x + round_up) >> subpixel_bits, Int(tile.left));; x = x + 1) {
            const Mask covered = wanted && row < end_row && x < right;
            if (!any(covered)) break;
            visit(only_where(covered, start + x), covered);
        }
    }
}

/// Gives each of the first `count` lanes a face to be shaded by. All of a point has its vertex's values, so any
/// triangle will do: this one reaches a pixel right of the vertex and a pixel down.
PINHOLE_INLINE void add_point_faces(const ClusterSide& job, const NearbyElements& element, int count, Int vertex,
                                    const Corner& centre, Tile& tile) {
    TileVertices& vertices = tile.vertices;
    const int first = vertices.count;
    store_corners(&vertices.on_screen[first], moved(centre, subpixels, 0));
    store_corners(&vertices.on_screen[first + count], moved(centre, 0, subpixels));
    for (int kind = 0; job.call.of_vertices >> kind != 0; ++kind) {
        if (!job.call.has(VertexAttribute(kind))) continue;
        Attribute* values = vertices.attributes[kind].data();
        const auto own = load_record<FourNumbers>(values, vertex);
        store_records(values + first, own);
        store_records(values + first + count, own);
    }
    vertices.count += 2 * count;
    store_records(&tile.faces.depth[tile.faces.count], FaceDepth{0.0F, centre.nearness, 0.0F, job.call.reach()});
    add_faces(job, element, count, {vertex, lane_numbers() + first, lane_numbers() + (first + count)}, tile.faces);
}

template <int samples>
void paint_small_points(const ClusterSide& job, VisibilityBuffer& buffer, Tile& tile) {
    const int first_vertex = tile.vertices.count, elements = job.binned.cluster.element_count;
    const float size = job.call.stroke_width;
    project_vertices(job, tile);
    shade_vertices(job, first_vertex, tile);
    tile.vertices.reserve(job.call, 2 * elements + lanes);
    reserve_faces(job, elements, tile);
    tile.faces.depth.reserve(tile.faces.count + elements);
    std::int32_t* const faces = buffer.face.data();
    float* const nearnesses = buffer.nearness.data();

    for (int element = 0; element < elements; element += lanes) {
        Mask keep = strokes_to_paint(job, element);
        const Int vertex = unpacked(only_where(keep, load(corners_of(job) + element)), first_vertex).a;
        const Corner centre = load_corner(tile.vertices, vertex);
        const Square square = square_around(centre.at, size);
        if (job.binned.may_need_clipping) keep = keep && !needs_clipping(vertex, tile);
        keep = count_strokes(job, keep, square.low, square.high, tile);

        Mask shows(false);
        for_each_sample<samples>(square, keep, tile.rect, [&](Int sample, Mask covered) {
            shows = shows || (covered && !is_nearer(gather(nearnesses, sample), centre.nearness));
        });
        const unsigned shown = lane_bits(shows);
        if (shown == 0) continue;

        std::int32_t face[lanes], at[lanes], vertices[lanes];
        float nearness[lanes];
        store(face, bits_before(shown) + tile.faces.count);
        store(nearness, centre.nearness);
        store(vertices, vertex);
        const Int shown_vertex = pick(vertices, lanes_in(shown));
        add_point_faces(job, {element, lanes_in(shown)}, std::popcount(shown), shown_vertex,
                        load_corner(tile.vertices, shown_vertex), tile);
        // Two lanes may hold the same sample, so they take turns.
        for_each_sample<samples>(square, shows, tile.rect, [&](Int sample, Mask covered) {
            store(at, sample);
            for (const int lane : lanes_of(covered)) {
                const float before = nearnesses[at[lane]];
                const std::int32_t other = faces[at[lane]];
                const bool wins =
                    nearness[lane] == before ? wins_tie(job.frame, tile, face[lane], other) : nearness[lane] > before;
                faces[at[lane]] = wins ? face[lane] : other;
                nearnesses[at[lane]] = std::max(before, nearness[lane]);
            }
        });
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
