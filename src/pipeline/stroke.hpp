// Lines and points. Each is widened on the screen into a four-sided shape, and filled like any face.
#pragma once

#include "pipeline/project.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// From an end of the line to the shape's outline.
struct Widening {
    Subpixel onward;    ///< From a toward b, past the end.
    Subpixel sideways;  ///< To either side.
};

PINHOLE_INLINE Widening widen_point(float size) {
    const Int half = round_small(Real(size * (subpixels / 2.0F)));
    return {.onward = {half, 0}, .sideways = {0, half}};
}

/// A thin line is widened straight up and down or left and right, so that it has one pixel for each step along it.
/// A thick one is a rectangle, whose square ends close the corners where lines meet.
PINHOLE_INLINE Widening widen_line(const Subpixel& a, const Subpixel& b, float width) {
    const Real dy = to_real(b.y - a.y);
    const Real dx = select(a.x == b.x && a.y == b.y, Real(1.0F), to_real(b.x - a.x));
    const float half_width = width * (subpixels / 2.0F);
    if (width <= 1.5F) {
        const Mask level = abs(dx) >= abs(dy);
        const Real step = half_width / max(abs(dx), abs(dy));
        const Int half = round_small(Real(half_width));
        return {.onward = {round_small(dx * step), round_small(dy * step)},
                .sideways = {select(level, Int(0), half), select(level, half, Int(0))}};
    }
    const Real step = half_width / sqrt(dx * dx + dy * dy);
    const Subpixel onward{round_small(dx * step), round_small(dy * step)};
    return {.onward = onward, .sideways = {Int(0) - onward.y, onward.x}};
}

/// A stroke's pixels lie up to `reach` pixels from its true position, and a face on which it lies is nearer than it
/// on one side. So against a stroke, a face counts as pushed back by as much as its nearness changes over that reach.
PINHOLE_INLINE Real pushed_back(Real nearness, Real change_per_pixel, Real reach) {
    constexpr float rounding = 0x1p-18F;
    return nearness - (change_per_pixel + abs(nearness) * rounding) * reach;
}

}  // namespace pinhole::inline PINHOLE_ISA
