// Stage 6, cull: which side of a face does the eye see?
#pragma once

#include "pipeline/project.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// n . (eye - a) is positive where the eye is on the side to which the normal n points. `offset` is n . a, which a mesh
/// keeps for each face. Bringing the eye into the model's space spares turning every normal.
PINHOLE_INLINE Mask facing(const Point& normal, Real offset, const Eye& eye) {
    OPERANDS(normal, offset);
    TELL(eye.position, eye.weight);
    LET(toward_eye, dot(normal, eye.position) - offset * eye.weight);
    LET(sees_front, toward_eye > 0.0F);
    return sees_front;
}

/// 1, as long as `facing` takes the side to which a normal points for the front. A face's winding on the screen tells
/// its side too, and goes by this, so that the cull is decided in one place.
PINHOLE_INLINE float sign_of_front() {
    return all(facing({0.0F, 0.0F, 1.0F}, 0.0F, {.position = {0, 0, 1}, .weight = 1})) ? 1 : -1;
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
