// Stage 6, cull: which side of a face does the eye see?
#pragma once

#include "pipeline/project.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// n . (eye - a), which is positive where the eye sees the front. The normal n is the face's cross product
/// (`cross_product_of`), and `offset` is n . a. Bringing the eye into the model's space spares turning every normal.
PINHOLE_INLINE Real facing(const Point& normal, Real offset, const Eye& eye) {
    const Real normal_dot_eye = dot(normal, eye.position);
    const Real normal_dot_corner = offset * eye.weight;
    return normal_dot_eye - normal_dot_corner;
}

/// The cross product (b - a) x (c - a) on the screen: twice the triangle's area in square subpixels, positive where
/// the corners run clockwise. Its sign is exact.
PINHOLE_INLINE Real twice_area(const Subpixel& a, const Subpixel& b, const Subpixel& c) {
    const Subpixel ab{b.x - a.x, b.y - a.y};
    const Subpixel ac{c.x - a.x, c.y - a.y};
    const Real first = to_real(ab.x) * to_real(ac.y);
    const Real second = to_real(ab.y) * to_real(ac.x);
    const Real rounded = first - second;
    if (all(max(abs(first), abs(second)) < 0x1p24F)) return rounded;  // small products are exact
    // Floats round a sliver's area away, and integers wrap around on a large one. Each is right where the other fails.
    const Int wrapped = ab.x * ac.y - ab.y * ac.x;
    return select(abs(rounded) < 1e9F, to_real(wrapped), rounded);
}

/// Snapping can turn a sliver over, and it is then culled too. `winding` is the sign that its area should have, or 0
/// where nothing is culled.
PINHOLE_INLINE Mask is_turned_over(Real area, Real winding) { return area * winding < 0.0F; }

}  // namespace pinhole::inline PINHOLE_ISA
