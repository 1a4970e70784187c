// Stages 4 and 5, project and snap: from camera space to the film, the screen and whole subpixels. And back again.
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
    OPERANDS(x, y, z, s);
    LET(h, x * (s / z));
    LET(v, y * (s / z));
    return {.h = h, .v = v, .shrink = s / z};
}

/// Enlarges the film to pixels, moves its origin to the top left corner, and flips y to run down.
PINHOLE_INLINE Vector2<Real> to_screen(const Film& film, const Lens& lens) {
    const Real h = film.h, v = film.v;
    const Vec2f centre = lens.centre, scale = lens.scale;
    OPERANDS(h, v, centre.x, centre.y, scale.x, scale.y);
    LET(screen_x, centre.x + scale.x * h);
    LET(screen_y, centre.y - scale.y * v);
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

PINHOLE_INLINE Vector2<Real> in_pixels(const Subpixel& at) {
    return {to_real(at.x) * (1.0F / subpixels), to_real(at.y) * (1.0F / subpixels)};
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

/// Projection backwards. The points that land on one position of the screen are start + z * per_z.
template <class Number>
struct LineThrough {
    Vector3<Number> start, per_z;
};
using LineOfSight = LineThrough<double>;

template <class Number>
PINHOLE_INLINE LineThrough<Number> line_of_sight(const Vector2<Number>& screen, const Lens& lens) {
    const Number x = (screen.x - lens.centre.x) * (1.0F / (Number(lens.focal) * lens.scale.x));
    const Number y = (lens.centre.y - screen.y) * (1.0F / (Number(lens.focal) * lens.scale.y));
    if (lens.perspective) return {.start = {0.0F, 0.0F, 0.0F}, .per_z = {x, y, 1.0F}};
    return {.start = {x * lens.target_distance, y * lens.target_distance, 0.0F}, .per_z = {0.0F, 0.0F, 1.0F}};
}

/// The point in camera space that lands here, at this z.
template <class Number>
PINHOLE_INLINE Vector3<Number> unproject(const Vector2<Number>& screen, Number z, const Lens& lens) {
    const LineThrough<Number> sight = line_of_sight(screen, lens);
    return sight.start + sight.per_z * z;
}

/// The way back along that line, of any length, which needs no division.
PINHOLE_INLINE Point toward_eye(const Vector2<Real>& screen, const Lens& lens) {
    if (!lens.perspective) return {0.0F, 0.0F, -1.0F};
    const float aspect = lens.scale.x / lens.scale.y;
    return {lens.centre.x - screen.x, (screen.y - lens.centre.y) * aspect, -lens.focal * lens.scale.x};
}

/// How wide a pixel is at this z.
template <class Number>
PINHOLE_INLINE Number pixel_size_at(Number z, const Lens& lens) {
    return (lens.perspective ? z : Number(lens.target_distance)) * (1.0F / (Number(lens.focal) * lens.scale.x));
}

}  // namespace pinhole::inline PINHOLE_ISA
