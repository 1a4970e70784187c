// The steps of the fill that are the same on one lane and on many. Opaque faces leave only their number and nearness:
// a sample is shaded later, once, when it is known which face it shows.
#pragma once

#include "render/kernel/faces.hpp"
#include "render/tile_order.hpp"

namespace pinhole::inline PINHOLE_ISA {

enum class Fill {
    nearest,   ///< A sample keeps the nearest face.
    latest,    ///< It keeps the face painted last: the painter's algorithm.
    any,       ///< It keeps one of the faces that cover it.
    for_later  ///< The span is listed with its scanline, to be blended when what lies behind it is known.
};

/// Where spans go.
struct FillTarget {
    Fill fill;
    VisibilityBuffer* buffer = nullptr;
    std::vector<Span>* scanlines = nullptr;
};

/// A face that is ready to be filled.
struct FaceRows {
    Triangle triangle;
    Int first_row, rows;  ///< Of the scanlines within the tile. A face that is culled has none.
    Int left, size;       ///< Of its box, in subpixels.
    Mask starts_here;     ///< Whether this is the one tile that counts it as drawn.
};

PINHOLE_INLINE FaceRows rows_of(const FaceCorners& corners, Mask exists, const Tile& tile, const SampleGrid& grid) {
    const Corner a = load_corner(tile.vertices, corners.a);
    const Corner b = load_corner(tile.vertices, corners.b);
    const Corner c = load_corner(tile.vertices, corners.c);
    const Mask is_culled = is_turned_over(twice_area(a.at, b.at, c.at), corners.winding);

    const Triangle triangle = from_the_top(a, b, c);
    const Subpixel low{min(a.at.x, min(b.at.x, c.at.x)), triangle.top.at.y};
    const Int size = max(max(a.at.x, max(b.at.x, c.at.x)) - low.x, triangle.bottom.at.y - low.y);
    const Int first_row = max(first_row_from(low.y, grid), Int(tile.rect.top * grid.samples));
    const Int end_row = min(first_row_from(triangle.bottom.at.y, grid), Int(tile.rect.bottom * grid.samples));
    const Mask is_drawn = exists && first_row < end_row && !is_culled;
    return {triangle, first_row, only_where(is_drawn, end_row - first_row),
            low.x,    size,      is_drawn && starts_in(low, tile.rect, grid)};
}

/// Counts the faces as drawn, and keeps what strokes and blending will ask of their depth.
PINHOLE_INLINE void note_faces(Int face, Mask starts_here, const DepthPlane& plane, const FillTarget& target,
                               Tile& tile) {
    if (target.fill == Fill::for_later || tile.has_strokes) {
        const Real reach = gather(tile.faces.reach.data(), face);
        const Real change_per_pixel =
            only_where(reach == 0.0F, (abs(plane.per_x) + abs(plane.per_y)) * float{subpixels});
        store_record(tile.faces.depth.data(), face, FaceDepth{plane.per_x, plane.nearest, change_per_pixel, reach});
        starts_here = starts_here && reach == 0.0F;
    }
    tile.stats.drawn += count_lanes(starts_here);
}

/// Not a number, so it is neither nearer than anything nor equal to it.
constexpr float not_covered = std::numeric_limits<float>::quiet_NaN();

[[gnu::cold, gnu::noinline]] inline Mask wins_ties(const Frame& frame, const Tile& tile, int face,
                                                   const std::int32_t* others, Mask tied) {
    return mask_where(tied, [&](int lane) { return wins_tie(frame, tile, face, others[lane]); });
}

/// Where a face is in front of the faces `others`.
PINHOLE_INLINE Mask in_front(const Frame& frame, const Tile& tile, const std::int32_t& face, Real nearness,
                             const std::int32_t* others, Real their_nearness) {
    const Mask nearer = is_nearer(nearness, their_nearness);
    const Mask tied = nearness == their_nearness;
    if (lane_bits(tied) == 0) [[likely]]
        return nearer;
    return nearer || wins_ties(frame, tile, face, others, tied);
}

/// Paints a face on the `covered` ones of the samples that start at `faces` and `nearnesses`.
template <Fill fill>
PINHOLE_INLINE void fill_samples(const Frame& frame, const Tile& tile, const std::int32_t& face, Real nearness,
                                 Mask covered, std::int32_t* faces, float* nearnesses) {
    Mask painted = covered;
    if (fill == Fill::nearest) {
        const Real before = load(nearnesses);
        painted = in_front(frame, tile, face, select(covered, nearness, Real(not_covered)), faces, before);
        store(nearnesses, select(painted, nearness, before));
    } else if (fill == Fill::latest) {
        store_where(covered, nearnesses, nearness);
    }
    store_where(painted, faces, load_one(&face));
}

}  // namespace pinhole::inline PINHOLE_ISA
