// Stages 4 and 5, project and snap: from camera space to the film, the screen and whole subpixels.
#pragma once

#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A point on the film, which lies s in front of the eye. h runs right and v up.
struct Film {
    Real h, v;
    Real shrink;  ///< s / z
};

/// Similar triangles: a point z away lands on a film s away at s / z of its size.
PINHOLE_INLINE Film project(const Point& in_camera, const Lens& lens) {
    const Real x = in_camera.x;
    const Real y = in_camera.y;
    const Real z = lens.perspective ? in_camera.z : Real(lens.target_distance);
    const Real s = lens.focal;
    const Real h = x * (s / z);
    const Real v = y * (s / z);
    return {.h = h, .v = v, .shrink = s / z};
}

/// Enlarges the film to pixels, moves its origin to the top left corner, and flips y to run down.
PINHOLE_INLINE Vector2<Real> to_screen(const Film& film, const Lens& lens) {
    const Real screen_x = lens.centre.x + lens.scale * film.h;
    const Real screen_y = lens.centre.y - lens.scale * film.v;
    return {screen_x, screen_y};
}

/// A position on the screen in 256ths of a pixel.
struct Subpixel {
    Int x, y;
};

/// The position must lie within the guard band.
PINHOLE_INLINE Subpixel snap(const Vector2<Real>& screen) {
    const Int snapped_x = nearest_int(screen.x * float{subpixels});
    const Int snapped_y = nearest_int(screen.y * float{subpixels});
    return {snapped_x, snapped_y};
}

/// Depth in the form that changes evenly across the screen: s / z, or -z with no perspective. Nearer is greater.
PINHOLE_INLINE Real nearness_of(const Point& in_camera, const Film& film, const Lens& lens) {
    return lens.perspective ? film.shrink : -in_camera.z;
}

PINHOLE_INLINE Real camera_z_of(Real nearness, const Lens& lens) {
    return lens.perspective ? lens.focal / nearness : -nearness;
}

/// A face's corner on the screen.
struct Corner {
    Subpixel at;
    Real nearness;
    Real shrink;  ///< Weighs the corner's values in perspective. It is negative for a corner that must be clipped.
};

/// Projection backwards: the direction from a position on the screen to the eye, of any length.
PINHOLE_INLINE Point toward_eye(const Vector2<Real>& screen, const Lens& lens) {
    if (!lens.perspective) return {0.0F, 0.0F, -1.0F};
    return {lens.centre.x - screen.x, screen.y - lens.centre.y, -lens.focal * lens.scale};
}

}  // namespace pinhole::inline PINHOLE_ISA
