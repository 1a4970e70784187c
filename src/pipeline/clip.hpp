// Stage 3, clip: cut off what lies behind the near plane, where s / z means nothing, and what lies so far off the
// screen that its position would not fit an integer. Few faces need it, so it takes one at a time.
#pragma once

#include <array>
#include <span>

#include "pipeline/project.hpp"

namespace pinhole {

/// A corner of what is left of a face or a line.
struct ClippedCorner {
    Vec3 in_camera;
    Vec3 share;  ///< How much of each given corner's values it has.
};

struct Clipped {
    /// Each of the five planes can add a corner. There is room for more, as rounding can dent the outline.
    std::array<ClippedCorner, 16> corners;
    int count;
};

/// What is left of a triangle (three corners) or a line (two).
Clipped clip(std::span<const Vec3> in_camera, const Lens& lens);

}  // namespace pinhole

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Mask needs_no_clipping(const Point& in_camera, const Vector2<Real>& screen, const Lens& lens) {
    const Mask in_front = in_camera.z >= lens.near;
    const Mask within_sides = abs(screen.x - lens.middle.x) <= guard_band;
    const Mask within_ends = abs(screen.y - lens.middle.y) <= guard_band;
    return in_front && within_sides && within_ends;
}

/// Holds a position to the guard band, so that it can be snapped whatever it is.
PINHOLE_INLINE Vector2<Real> within_guard_band(const Vector2<Real>& screen, const Lens& lens) {
    return {clamp(screen.x, lens.middle.x - guard_band, lens.middle.x + guard_band),
            clamp(screen.y, lens.middle.y - guard_band, lens.middle.y + guard_band)};
}

}  // namespace pinhole::inline PINHOLE_ISA
