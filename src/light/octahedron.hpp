// Every direction as a point of a square, with no trigonometry: it meets the octahedron |x| + |y| + |z| = 1, whose
// upper half is seen from above, and whose lower half is folded out into the corners. The square runs from -1 to 1.
#pragma once

#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Vector2<Real> folded_where(Mask is_below, Real x, Real z) {
    const Real folded_x = select(x < 0.0F, abs(z) - 1.0F, 1.0F - abs(z));
    const Real folded_z = select(z < 0.0F, abs(x) - 1.0F, 1.0F - abs(x));
    return {select(is_below, folded_x, x), select(is_below, folded_z, z)};
}

PINHOLE_INLINE Vector2<Real> on_square(const Point& direction) {
    const Real per_size = 1.0F / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-20F);
    return folded_where(direction.y < 0.0F, clamp(direction.x * per_size, -1.0F, 1.0F),
                        clamp(direction.z * per_size, -1.0F, 1.0F));
}

PINHOLE_INLINE Point on_octahedron(const Vector2<Real>& square) {
    const Real y = 1.0F - abs(square.x) - abs(square.y);
    const Vector2<Real> flat = folded_where(y < 0.0F, square.x, square.y);
    return {flat.x, y, flat.y};
}

}  // namespace pinhole::inline PINHOLE_ISA
