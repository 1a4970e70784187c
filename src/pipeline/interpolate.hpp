// Part of the fill: how much of each corner's color, normal or uv a pixel gets.
#pragma once

#include "pipeline/project.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The shares of corners b and c. Corner a has the rest.
struct Shares {
    Real b, c;
};

struct Weights {
    Shares shares;
    Shares per_x, per_y;  ///< How the shares change from one pixel to the next.
};

/// A corner's share is the area of the triangle between the pixel and the other two corners. In perspective, a far
/// corner's values are crowded into less of the screen, so each area counts by its corner's s / z.
PINHOLE_INLINE Weights weights_at(const Subpixel& pixel, const Corner& a, const Corner& b, const Corner& c) {
    const Vector2<Real> to_a{to_real(a.at.x - pixel.x), to_real(a.at.y - pixel.y)};
    const Vector2<Real> to_b{to_real(b.at.x - pixel.x), to_real(b.at.y - pixel.y)};
    const Vector2<Real> to_c{to_real(c.at.x - pixel.x), to_real(c.at.y - pixel.y)};
    const Real area_a = to_b.x * to_c.y - to_b.y * to_c.x;
    const Real area_b = to_c.x * to_a.y - to_c.y * to_a.x;
    const Real area_c = to_a.x * to_b.y - to_a.y * to_b.x;
    const Real winding = select(area_a + area_b + area_c < 0.0F, Real(-1.0F), Real(1.0F));

    // With four samples the pixel's centre can be outside. No share may be negative, or values would overshoot.
    constexpr float next_to_nothing = 1e-6F;
    const Real weight_a = max(area_a * winding, next_to_nothing) * a.shrink;
    const Real weight_b = max(area_b * winding, next_to_nothing) * b.shrink;
    const Real weight_c = max(area_c * winding, next_to_nothing) * c.shrink;
    const Real per_total = 1.0F / (weight_a + weight_b + weight_c);
    const Shares shares{weight_b * per_total, weight_c * per_total};

    // The quotient rule, on share = weight / total.
    const Real step = winding * per_total * float{subpixels};
    const Vector2<Real> a_grows{(to_b.y - to_c.y) * a.shrink, (to_c.x - to_b.x) * a.shrink};
    const Vector2<Real> b_grows{(to_c.y - to_a.y) * b.shrink, (to_a.x - to_c.x) * b.shrink};
    const Vector2<Real> c_grows{(to_a.y - to_b.y) * c.shrink, (to_b.x - to_a.x) * c.shrink};
    const Vector2<Real> all_grow{a_grows.x + b_grows.x + c_grows.x, a_grows.y + b_grows.y + c_grows.y};
    return {.shares = shares,
            .per_x = {(b_grows.x - shares.b * all_grow.x) * step, (c_grows.x - shares.c * all_grow.x) * step},
            .per_y = {(b_grows.y - shares.b * all_grow.y) * step, (c_grows.y - shares.c * all_grow.y) * step}};
}

/// How far a value is from corner a's. Given the change of the shares, it is the change of the value.
PINHOLE_INLINE Real away_from_a(const Shares& shares, Real at_a, Real at_b, Real at_c) {
    return (at_b - at_a) * shares.b + (at_c - at_a) * shares.c;
}

/// In this form a value that all corners share comes out exactly.
PINHOLE_INLINE Real interpolate(const Shares& shares, Real at_a, Real at_b, Real at_c) {
    return at_a + away_from_a(shares, at_a, at_b, at_c);
}

PINHOLE_INLINE Fields interpolate(const Shares& shares, const Fields& a, const Fields& b, const Fields& c) {
    return {interpolate(shares, a.first, b.first, c.first), interpolate(shares, a.second, b.second, c.second),
            interpolate(shares, a.third, b.third, c.third), interpolate(shares, a.fourth, b.fourth, c.fourth)};
}

}  // namespace pinhole::inline PINHOLE_ISA
