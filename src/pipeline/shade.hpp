// Stage 7, shade: how much light a surface sends to the eye. All directions are unit vectors in camera space.
#pragma once

#include "pipeline/place.hpp"
#include "simd/powers.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Rgb {
    Real r, g, b;
};

struct Rgba {
    Real r, g, b, a;
};

PINHOLE_INLINE Rgba to_rgba(const Color& color) { return {color.r, color.g, color.b, color.a}; }

PINHOLE_INLINE Rgba operator*(const Rgba& p, const Rgba& q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }

/// A vector of no length stays so.
PINHOLE_INLINE Point normalized(const Point& direction) {
    const Real length = sqrt(max(dot(direction, direction), 1e-36F));
    return direction * (1.0F / length);
}

/// Lambert's law: a surface tilted away from a light spreads it thinner, by the cosine n . l.
PINHOLE_INLINE Real lambert(Real n_dot_l, const Finish& finish) {
    const Real cosine = max(n_dot_l, 0.0F);
    if (finish.bands == 0) return cosine;
    const Real band = ceil(min(cosine, 1.0F) * finish.bands);
    return band / finish.bands;
}

/// Blinn's highlight is brightest where the normal lies half way between the light and the eye.
PINHOLE_INLINE Real blinn(const Point& normal, const Point& to_light, const Point& to_eye, const Finish& finish) {
    // With half = (l + e) / |l + e|, the square of n . half needs no root.
    const Point sum = to_light + to_eye;
    const Real n_dot_sum = max(dot(normal, sum), 0.0F);
    const Real n_dot_half_squared = n_dot_sum * n_dot_sum / max(dot(sum, sum), 1e-30F);
    // Away from the highlight the power is under 1/4096, which no byte can show: x^k <= e^(k (x - 1)).
    const Mask shows = (n_dot_half_squared - 1.0F) * finish.shininess > -16.7F;
    if (!any(shows)) return 0.0F;
    return only_where(shows, finish.specular * power(n_dot_half_squared, finish.shininess / 2));
}

struct Illumination {
    Rgb light;      ///< Multiplies the surface's own color.
    Rgb highlight;  ///< Is added to it.
};

PINHOLE_INLINE Rgb with_more(const Rgb& sum, const Vec3f& color, Real amount) {
    return {sum.r + color.x * amount, sum.g + color.y * amount, sum.b + color.z * amount};
}

/// light = ambient + the sum of color * max(0, n . l). `to_eye` matters only to a highlight.
PINHOLE_INLINE Illumination illuminate(const Point& normal, const Point& to_eye, const Lighting& lighting,
                                       const Finish& finish) {
    Rgb light{lighting.ambient, lighting.ambient, lighting.ambient};
    Rgb highlight{0.0F, 0.0F, 0.0F};
    for (const Lamp& lamp : lighting.lamps) {
        const Point to_light{lamp.toward.x, lamp.toward.y, lamp.toward.z};
        const Real n_dot_l = dot(normal, to_light);
        light = with_more(light, lamp.color, lambert(n_dot_l, finish));
        if (finish.specular == 0) continue;
        const Real shine = select(n_dot_l > 0.0F, blinn(normal, to_light, to_eye, finish), Real(0.0F));
        highlight = with_more(highlight, lamp.color, shine);
    }
    return {light, highlight};
}

/// color = base * light + highlight
PINHOLE_INLINE Rgba lit(const Rgba& base, const Illumination& by) {
    const Real r = base.r * by.light.r + by.highlight.r;
    const Real g = base.g * by.light.g + by.highlight.g;
    const Real b = base.b * by.light.b + by.highlight.b;
    return {r, g, b, base.a};
}

}  // namespace pinhole::inline PINHOLE_ISA
