// Part of the fill: how much of each corner's color, normal or uv a pixel gets.
#pragma once

#include "pipeline/cull.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Barycentric coordinates: the shares of corners b and c. Corner a has the rest.
struct Barycentric {
    Real b, c;
};

struct Weights {
    Barycentric at;
    Barycentric per_x, per_y;  ///< How they change from one pixel to the next.
};

/// A corner's share is the area of the triangle between the pixel and the other two corners. In perspective, a far
/// corner's values are crowded into less of the screen, so each area is weighted by its corner's s / z. Those weights
/// change evenly across the screen. At corner a, those of b and c are 0, and the total of all three is 1.
struct WeightPlanes {
    Vector2<Real> a;            ///< In pixels.
    Vector2<Real> b, c, total;  ///< How much each grows for a pixel right, and for a pixel down.
};

PINHOLE_INLINE WeightPlanes weight_planes_of(const Corner& a, const Corner& b, const Corner& c) {
    const Vector2<Real> ab{to_real(b.at.x - a.at.x), to_real(b.at.y - a.at.y)};
    const Vector2<Real> ac{to_real(c.at.x - a.at.x), to_real(c.at.y - a.at.y)};
    const Real per_whole = float{subpixels} / (twice_area(a.at, b.at, c.at) * a.shrink);
    const Real of_b = b.shrink * per_whole;
    const Real of_c = c.shrink * per_whole;
    const Real b_over_a = (b.shrink - a.shrink) * per_whole;
    const Real c_over_a = (c.shrink - a.shrink) * per_whole;
    return {.a = in_pixels(a.at),
            .b = {ac.y * of_b, -ac.x * of_b},
            .c = {-ab.y * of_c, ab.x * of_c},
            .total = {ac.y * b_over_a - ab.y * c_over_a, ab.x * c_over_a - ac.x * b_over_a}};
}

/// With four samples a pixel's centre `may_be_outside`. No share may then be negative, or values would overshoot.
PINHOLE_INLINE Weights weights_at(const Vector2<Real>& pixel, const WeightPlanes& planes, bool may_be_outside) {
    const Real right = pixel.x - planes.a.x;
    const Real down = pixel.y - planes.a.y;
    Real weight_b = planes.b.x * right + planes.b.y * down;
    Real weight_c = planes.c.x * right + planes.c.y * down;
    Real total = planes.total.x * right + (planes.total.y * down + 1.0F);
    if (may_be_outside) {
        const Real weight_a = max(total - weight_b - weight_c, 0.0F);
        weight_b = max(weight_b, 0.0F);
        weight_c = max(weight_c, 0.0F);
        total = weight_a + weight_b + weight_c;
    }
    const Real per_total = 1.0F / total;
    const Real share_of_b = weight_b * per_total;
    const Real share_of_c = weight_c * per_total;
    TELL(share_of_b, share_of_c);
    // The quotient rule, on share = weight / total.
    return {.at = {share_of_b, share_of_c},
            .per_x = {(planes.b.x - share_of_b * planes.total.x) * per_total,
                      (planes.c.x - share_of_c * planes.total.x) * per_total},
            .per_y = {(planes.b.y - share_of_b * planes.total.y) * per_total,
                      (planes.c.y - share_of_c * planes.total.y) * per_total}};
}

/// One value over a face: what it is at corner a, and how much more at b and at c.
struct Gradient {
    Real at_a, to_b, to_c;
};

PINHOLE_INLINE Gradient gradient_of(Real at_a, Real at_b, Real at_c) { return {at_a, at_b - at_a, at_c - at_a}; }

/// How far a value is from corner a's. Given the change of the shares, it is the change of the value.
PINHOLE_INLINE Real away_from_a(const Barycentric& at, const Gradient& value) {
    return value.to_b * at.b + value.to_c * at.c;
}

/// In this form a value that all corners share comes out exactly.
PINHOLE_INLINE Real interpolate(const Barycentric& at, const Gradient& value) {
    return value.at_a + away_from_a(at, value);
}

}  // namespace pinhole::inline PINHOLE_ISA
