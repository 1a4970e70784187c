// Colors on lanes, and their arithmetic.
#pragma once

#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Rgb {
    Real r, g, b;
};

struct Rgba {
    Real r, g, b, a;
};

PINHOLE_INLINE Rgb gray(Real level) { return {level, level, level}; }
PINHOLE_INLINE Rgb to_rgb(const Color& color) { return {color.r, color.g, color.b}; }
PINHOLE_INLINE Rgb to_rgb(const Rgba& color) { return {color.r, color.g, color.b}; }
PINHOLE_INLINE Rgba to_rgba(const Color& color) { return {color.r, color.g, color.b, color.a}; }
PINHOLE_INLINE Rgba to_rgba(const Rgb& color, Real alpha) { return {color.r, color.g, color.b, alpha}; }

/// Leaves the alpha as it is.
PINHOLE_INLINE void set_rgb(Rgba& color, const Rgb& rgb) {
    color.r = rgb.r;
    color.g = rgb.g;
    color.b = rgb.b;
}

PINHOLE_INLINE Rgb operator+(const Rgb& p, const Rgb& q) { return {p.r + q.r, p.g + q.g, p.b + q.b}; }
PINHOLE_INLINE Rgb operator-(const Rgb& p, const Rgb& q) { return {p.r - q.r, p.g - q.g, p.b - q.b}; }
PINHOLE_INLINE Rgb operator*(const Rgb& p, const Rgb& q) { return {p.r * q.r, p.g * q.g, p.b * q.b}; }
PINHOLE_INLINE Rgb operator/(const Rgb& p, const Rgb& q) { return {p.r / q.r, p.g / q.g, p.b / q.b}; }
PINHOLE_INLINE Rgb operator*(const Rgb& p, Real factor) { return {p.r * factor, p.g * factor, p.b * factor}; }
PINHOLE_INLINE Rgb operator-(Real whole, const Rgb& p) { return gray(whole) - p; }
PINHOLE_INLINE Rgb mix(const Rgb& p, const Rgb& q, Real share) { return p + (q - p) * share; }
PINHOLE_INLINE Rgb select(Mask mask, const Rgb& yes, const Rgb& no) {
    return {select(mask, yes.r, no.r), select(mask, yes.g, no.g), select(mask, yes.b, no.b)};
}
PINHOLE_INLINE Real largest(const Rgb& p) { return max(p.r, max(p.g, p.b)); }
PINHOLE_INLINE Real smallest(const Rgb& p) { return min(p.r, min(p.g, p.b)); }

PINHOLE_INLINE Rgba operator+(const Rgba& p, const Rgba& q) { return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a}; }
PINHOLE_INLINE Rgba operator*(const Rgba& p, const Rgba& q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
PINHOLE_INLINE Rgba operator*(const Rgba& p, Real factor) { return to_rgba(to_rgb(p) * factor, p.a * factor); }

PINHOLE_INLINE Rgba clamped(const Rgba& color) {
    return {clamp(color.r, 0.0F, 1.0F), clamp(color.g, 0.0F, 1.0F), clamp(color.b, 0.0F, 1.0F),
            clamp(color.a, 0.0F, 1.0F)};
}

/// Colors are blended and averaged as a * color, so that what cannot be seen adds nothing and leaves no fringe.
PINHOLE_INLINE Rgba times_alpha(const Rgba& color) { return to_rgba(to_rgb(color) * color.a, color.a); }

PINHOLE_INLINE Rgba over_alpha(const Rgba& color) {
    return to_rgba(to_rgb(color) * (1.0F / max(color.a, 1e-12F)), color.a);
}

}  // namespace pinhole::inline PINHOLE_ISA
