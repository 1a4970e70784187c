// Stage 9, fill: which samples of each scanline lie inside a triangle, and how near it is there.
//
// A sample on a top or left edge is inside, and one on a bottom or right edge is not. So faces that share an edge
// leave no gap and paint nothing twice. Everything is worked out from a sample's own position, never from a running
// sum, so the result cannot depend on how many lanes or tiles there are.
#pragma once

#include "pipeline/cull.hpp"

namespace pinhole::inline PINHOLE_ISA {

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

/// The first pixel of a scanline whose sample is on the edge or right of it. The edge must cross the scanline.
PINHOLE_INLINE Int first_column_past(const Edge& edge, const Subpixel& scanline) {
    const Int below_start = scanline.y - edge.start.y;
    const Int start_x = edge.start.x - scanline.x;
    const Real crossing = to_real(start_x) + to_real(below_start) * edge.slope;
    const Int nearest_column = round_small(crossing * (1.0F / subpixels));
    // Floats have found the sample nearest to the crossing, and a cross product in integers tells exactly which side
    // it is on. Both products may wrap around, but so near the edge their difference is small, and comes out right.
    const Int right_of_start = (nearest_column << subpixel_bits) - start_x;
    const Int side = right_of_start * edge.down - below_start * edge.across;
    const Int minus_one_if_left = side >> 31;
    return nearest_column - minus_one_if_left;
}

/// What the fill needs of a corner.
struct Tip {
    Subpixel at;
    Real nearness;
};

/// A triangle's corners from the top down.
struct Triangle {
    Tip top, middle, bottom;
};

PINHOLE_INLINE Tip select(Mask mask, const Tip& yes, const Tip& no) {
    return {{select(mask, yes.at.x, no.at.x), select(mask, yes.at.y, no.at.y)},
            select(mask, yes.nearness, no.nearness)};
}

/// Level corners go from left to right, so that the order in which a face lists them cannot change its depth.
PINHOLE_INLINE void put_upper_first(Tip& first, Tip& second) {
    const Mask swapped = second.at.y + ((second.at.x - first.at.x) >> 31) < first.at.y;
    const Tip upper = select(swapped, second, first);
    second = select(swapped, first, second);
    first = upper;
}

PINHOLE_INLINE Triangle from_the_top(const Corner& a, const Corner& b, const Corner& c) {
    Triangle triangle{{a.at, a.nearness}, {b.at, b.nearness}, {c.at, c.nearness}};
    put_upper_first(triangle.top, triangle.middle);
    put_upper_first(triangle.middle, triangle.bottom);
    put_upper_first(triangle.top, triangle.middle);
    return triangle;
}

/// One side of a triangle is a single long edge. The other has two, which meet at the middle corner.
struct Outline {
    Edge long_edge, upper_edge, lower_edge;
};

PINHOLE_INLINE Outline outline_of(const Triangle& triangle) {
    return {.long_edge = edge_between(triangle.top.at, triangle.bottom.at),
            .upper_edge = edge_between(triangle.top.at, triangle.middle.at),
            .lower_edge = edge_between(triangle.middle.at, triangle.bottom.at)};
}

PINHOLE_INLINE Edge select(Mask mask, const Edge& yes, const Edge& no) {
    return {{select(mask, yes.start.x, no.start.x), select(mask, yes.start.y, no.start.y)},
            select(mask, yes.across, no.across),
            select(mask, yes.down, no.down),
            select(mask, yes.slope, no.slope)};
}

/// The pixels with left <= x < right.
struct Columns {
    Int left, right;
};

/// The span of a scanline that crosses the triangle.
PINHOLE_INLINE Columns span_of(const Outline& outline, const Subpixel& scanline) {
    const Mask above_middle = scanline.y < outline.lower_edge.start.y;
    const Edge short_edge = select(above_middle, outline.upper_edge, outline.lower_edge);
    const Int at_long_edge = first_column_past(outline.long_edge, scanline);
    const Int at_short_edge = first_column_past(short_edge, scanline);
    return {.left = min(at_long_edge, at_short_edge), .right = max(at_long_edge, at_short_edge)};
}

/// Most faces are so small that floats alone find their spans exactly, which takes a third of the work. They count
/// columns and scanlines from a sample near the face, and this is how many subpixels across and down they may be.
PINHOLE_INLINE int small_size(const SampleGrid& grid) { return (grid.samples == 1 ? 120 : 60) * subpixels; }

/// An edge of a small face crosses scanline j at column (start + j * across) * per_down.
struct SmallEdge {
    Real start, across, down, per_down;
};

PINHOLE_INLINE SmallEdge small_edge_between(const Subpixel& upper, const Subpixel& lower, const Subpixel& origin,
                                            const SampleGrid& grid) {
    const Int across = lower.x - upper.x;
    const Int down = lower.y - upper.y;
    const Int crossing_times_down = (upper.x - origin.x) * down + (origin.y - upper.y) * across;
    // Samples lie whole steps of the grid apart, so rounding up to a whole step moves the edge past none of them. Half
    // a step less then keeps every quotient further from a whole column than a float's error can carry it.
    const Int steps = (crossing_times_down + ((1 << grid.row_bits) - 1)) >> grid.row_bits;
    const Real per_down = (1.0F / static_cast<float>(grid.samples)) / to_real(down);
    return {.start = to_real(steps) - 0.5F, .across = to_real(across), .down = to_real(down), .per_down = per_down};
}

struct SmallOutline {
    SmallEdge long_edge, upper_edge, lower_edge;
    Real middle_row;  ///< The first scanline of the lower edge.
};

/// Counted from the leftmost sample of the pixel in `column`, on scanline `row`.
PINHOLE_INLINE SmallOutline small_outline_of(const Triangle& triangle, Int column, Int row, const SampleGrid& grid) {
    const Subpixel origin{(column << subpixel_bits) + grid.least_x, scanline_start(row, grid).y};
    return {.long_edge = small_edge_between(triangle.top.at, triangle.bottom.at, origin, grid),
            .upper_edge = small_edge_between(triangle.top.at, triangle.middle.at, origin, grid),
            .lower_edge = small_edge_between(triangle.middle.at, triangle.bottom.at, origin, grid),
            .middle_row = to_real(first_row_from(triangle.middle.at.y, grid) - row)};
}

/// `shift` is how many quarters of a pixel this scanline's samples lie right of the leftmost.
PINHOLE_INLINE Real first_column_past(const SmallEdge& edge, Real row, Real shift, const SampleGrid& grid) {
    const Real steps = edge.start + row * edge.across;
    return ceil((grid.samples == 1 ? steps : steps - shift * edge.down) * edge.per_down);
}

struct SmallColumns {
    Real left, right;
};

PINHOLE_INLINE SmallColumns span_of(const SmallOutline& outline, Real row, Real shift, const SampleGrid& grid) {
    const Mask above_middle = row < outline.middle_row;
    const SmallEdge& upper = outline.upper_edge;
    const SmallEdge& lower = outline.lower_edge;
    const SmallEdge short_edge{
        select(above_middle, upper.start, lower.start), select(above_middle, upper.across, lower.across),
        select(above_middle, upper.down, lower.down), select(above_middle, upper.per_down, lower.per_down)};
    const Real at_long_edge = first_column_past(outline.long_edge, row, shift, grid);
    const Real at_short_edge = first_column_past(short_edge, row, shift, grid);
    return {.left = min(at_long_edge, at_short_edge), .right = max(at_long_edge, at_short_edge)};
}

/// A flat face's nearness changes evenly across the screen.
struct DepthPlane {
    Real at_top;        ///< At the triangle's top corner.
    Real per_x, per_y;  ///< For each subpixel from there.
    Real nearest;       ///< Of the three corners. Rounding must not take a sliver beyond it.
};

PINHOLE_INLINE DepthPlane depth_plane_of(const Triangle& triangle) {
    const Tip& a = triangle.top;
    const Tip& b = triangle.middle;
    const Tip& c = triangle.bottom;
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
