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

/// Within a millionth, which is enough for what is worked out anew at every pixel.
PINHOLE_INLINE Point nearly_normalized(const Point& direction) {
    return direction * inverse_root(max(dot(direction, direction), 1e-30F));
}

/// Lambert's law: a surface tilted away from a light spreads it thinner, by the cosine n . l.
PINHOLE_INLINE Real lambert(Real n_dot_l, const Finish& finish) {
    const Real cosine = max(n_dot_l, 0.0F);
    if (finish.bands == 0) return cosine;
    const Real band = ceil(min(cosine, 1.0F) * finish.bands);
    return band / finish.bands;
}

/// Blinn's highlight is brightest where the normal lies half way between the light and the eye. This is the square of
/// n . half, which with half = (l + e) / |l + e| needs no root. It is 0 where the surface is turned from the light.
PINHOLE_INLINE Real blinn_squared(const Point& normal, const Point& to_light, const Point& to_eye) {
    const Real n_dot_l = dot(normal, to_light);
    const Point sum = to_light + to_eye;
    const Real n_dot_sum = only_where(n_dot_l > 0.0F, max(dot(normal, sum), 0.0F));
    return n_dot_sum * n_dot_sum / max(dot(sum, sum), 1e-30F);
}

/// Away from the highlight the power is under 1/4096, which no byte can show, since x^k <= e^(k (x - 1)).
PINHOLE_INLINE Mask shows_highlight(Real n_dot_half_squared, const Finish& finish) {
    return n_dot_half_squared > max(Real(1 - 16.7F / finish.shininess), 0.0F);
}

/// specular * (n . half)^shininess
PINHOLE_INLINE Real highlight_of(Real n_dot_half_squared, const Finish& finish) {
    const Mask shows = shows_highlight(n_dot_half_squared, finish);
    return only_where(shows, finish.specular * power(n_dot_half_squared, finish.shininess / 2));
}

PINHOLE_INLINE Real blinn(const Point& normal, const Point& to_light, const Point& to_eye, const Finish& finish) {
    return highlight_of(blinn_squared(normal, to_light, to_eye), finish);
}

struct Illumination {
    Rgb light;      ///< Multiplies the surface's own color.
    Rgb highlight;  ///< Is added to it.
};

PINHOLE_INLINE Rgb with_more(const Rgb& sum, const Vec3f& color, Real amount) {
    return {sum.r + color.x * amount, sum.g + color.y * amount, sum.b + color.z * amount};
}

PINHOLE_INLINE Point toward(const Lamp& lamp) { return {lamp.toward.x, lamp.toward.y, lamp.toward.z}; }

/// `to_eye` matters only to a highlight.
PINHOLE_INLINE Illumination illuminate(const Point& normal, const Point& to_eye, const Lighting& lighting,
                                       const Finish& finish) {
    // light = ambient + the sum of color * max(0, n . l)
    Rgb light{lighting.ambient, lighting.ambient, lighting.ambient};
    for (const Lamp& lamp : lighting.lamps) {
        const Real n_dot_l = dot(normal, toward(lamp));
        light = with_more(light, lamp.color, lambert(n_dot_l, finish));
    }
    Rgb highlight{0.0F, 0.0F, 0.0F};
    if (finish.specular == 0) return {light, highlight};
    for (const Lamp& lamp : lighting.lamps)
        highlight = with_more(highlight, lamp.color, blinn(normal, toward(lamp), to_eye, finish));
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
