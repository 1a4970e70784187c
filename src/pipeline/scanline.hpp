// Stage 9, fill: which samples of each scanline lie inside a triangle, and how near it is there.
//
// A sample on a top or left edge is inside, and one on a bottom or right edge is not. So faces that share an edge
// leave no gap and paint nothing twice. Everything is worked out from a sample's own position, never from a running
// sum, so the result cannot depend on how many lanes or tiles there are.
#pragma once

#include "pipeline/cull.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// One side of a triangle is a single long edge. The other has two, which meet at the middle corner.
template <class Edge>
struct Outline {
    Edge long_edge, upper_edge, lower_edge;
};

/// The pixels with left <= x < right. Both are whole numbers.
struct Columns {
    Real left, right;
};

/// A scanline's span runs from one side of the triangle to the other.
template <class Edge, class Scanline>
PINHOLE_INLINE Columns span_of(const Outline<Edge>& outline, const Scanline& scanline) {
    const Edge short_edge = select(is_above(outline.lower_edge, scanline), outline.upper_edge, outline.lower_edge);
    const Real at_long_edge = first_column_past(outline.long_edge, scanline);
    const Real at_short_edge = first_column_past(short_edge, scanline);
    OPERANDS(at_long_edge, at_short_edge);
    LET(left, min(at_long_edge, at_short_edge));
    LET(right, max(at_long_edge, at_short_edge));
    return {left, right};
}

/// Scanline `row` runs at this y, and has a sample at this x in each pixel.
PINHOLE_INLINE Subpixel scanline_start(Int row, const SampleGrid& grid) {
    const Int y = (row << grid.row_bits) + (1 << (grid.row_bits - 1));
    if (grid.samples == 1) return {grid.first_x, y};
    return {grid.first_x + ((row & 1) << 7) - ((row & 2) << 5), y};  // 3/8, 7/8, 1/8, 5/8
}

/// The first scanline at or below y.
PINHOLE_INLINE Int first_row_from(Int y, const SampleGrid& grid) {
    return (y + ((1 << (grid.row_bits - 1)) - 1)) >> grid.row_bits;
}

/// An edge, from its upper end down.
struct Edge {
    Subpixel start;
    Int across, down;
    Real slope;  ///< across / down
};

PINHOLE_INLINE Edge edge_between(const Subpixel& upper, const Subpixel& lower) {
    const Int across = lower.x - upper.x;
    const Int down = lower.y - upper.y;
    return {.start = upper, .across = across, .down = down, .slope = to_real(across) / to_real(down)};
}

PINHOLE_INLINE Subpixel select(Mask mask, const Subpixel& yes, const Subpixel& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

PINHOLE_INLINE Edge select(Mask mask, const Edge& yes, const Edge& no) {
    return {select(mask, yes.start, no.start), select(mask, yes.across, no.across), select(mask, yes.down, no.down),
            select(mask, yes.slope, no.slope)};
}

PINHOLE_INLINE Mask is_above(const Edge& edge, const Subpixel& scanline) { return scanline.y < edge.start.y; }

/// The first pixel of a scanline whose sample is on the edge or right of it. The edge must cross the scanline.
PINHOLE_INLINE Real first_column_past(const Edge& edge, const Subpixel& scanline) {
    const Int below_start = scanline.y - edge.start.y;
    const Int start_x = edge.start.x - scanline.x;
    const Real crossing = to_real(start_x) + to_real(below_start) * edge.slope;
    const Int nearest_column = round_small(crossing * (1.0F / subpixels));
    // Floats have found the sample nearest to the crossing, and a cross product in integers tells exactly which side
    // it is on. Both products may wrap around, but so near the edge their difference is small, and comes out right.
    const Int right_of_start = (nearest_column << subpixel_bits) - start_x;
    const Int side = right_of_start * edge.down - below_start * edge.across;
    return to_real(nearest_column + one_if_negative(side));
}

/// What the fill needs of a corner.
struct ScreenPoint {
    Subpixel at;
    Real nearness;
};

/// A triangle's corners from the top down.
struct Triangle {
    ScreenPoint top, middle, bottom;
};

PINHOLE_INLINE ScreenPoint select(Mask mask, const ScreenPoint& yes, const ScreenPoint& no) {
    return {select(mask, yes.at, no.at), select(mask, yes.nearness, no.nearness)};
}

/// Level corners go from left to right, so that the order in which a face lists them cannot change its depth.
PINHOLE_INLINE void put_upper_first(ScreenPoint& first, ScreenPoint& second) {
    swap_where(second.at.y - one_if_negative(second.at.x - first.at.x) < first.at.y, first, second);
}

PINHOLE_INLINE Triangle from_the_top(const Corner& a, const Corner& b, const Corner& c) {
    Triangle triangle{{a.at, a.nearness}, {b.at, b.nearness}, {c.at, c.nearness}};
    put_upper_first(triangle.top, triangle.middle);
    put_upper_first(triangle.middle, triangle.bottom);
    put_upper_first(triangle.top, triangle.middle);
    return triangle;
}

PINHOLE_INLINE Outline<Edge> outline_of(const Triangle& triangle) {
    return {.long_edge = edge_between(triangle.top.at, triangle.bottom.at),
            .upper_edge = edge_between(triangle.top.at, triangle.middle.at),
            .lower_edge = edge_between(triangle.middle.at, triangle.bottom.at)};
}

/// A flat face's nearness changes evenly across the screen.
struct DepthPlane {
    Real at_top;        ///< At the triangle's top corner.
    Real per_x, per_y;  ///< For each subpixel from there.
    Real nearest;       ///< Of the three corners. Rounding must not take a sliver beyond it.
};

PINHOLE_INLINE DepthPlane depth_plane_of(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const Real per_area = 1.0F / twice_area(a.at, b.at, c.at);
    const Real rise_to_b = b.nearness - a.nearness;
    const Real rise_to_c = c.nearness - a.nearness;
    const Real per_x = (rise_to_b * to_real(c.at.y - a.at.y) - rise_to_c * to_real(b.at.y - a.at.y)) * per_area;
    const Real per_y = (rise_to_c * to_real(b.at.x - a.at.x) - rise_to_b * to_real(c.at.x - a.at.x)) * per_area;
    const Real nearest = max(a.nearness, max(b.nearness, c.nearness));
    return {.at_top = a.nearness, .per_x = per_x, .per_y = per_y, .nearest = nearest};
}

/// On a scanline, straight below the top corner.
PINHOLE_INLINE Real nearness_below_top(const DepthPlane& plane, Real subpixels_down) {
    return plane.at_top + plane.per_y * subpixels_down;
}

/// And from there along the scanline.
PINHOLE_INLINE Real nearness_along(Real below_top, Real per_x, Real subpixels_right, Real nearest) {
    return min(below_top + per_x * subpixels_right, nearest);
}

}  // namespace pinhole::inline PINHOLE_ISA
