// Between sRGB, in which colors are written and shown, and linear light, in which they add up. The curve's powers of
// 2.4 are least-squares polynomials here, within a quarter of a byte's step.
#pragma once

#include "pipeline/color.hpp"
#include "simd/powers.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// For 0 to 1.
PINHOLE_INLINE Real decode_srgb(Real x) {
    const Real square = x * x;
    const Real curve =
        (0.0011768231F + 0.025649324F * x) + square * ((0.57508118F + 0.5002141F * x) - 0.10212143F * square);
    return select(x > 0.04045F, curve, x * (1 / 12.92F));
}

PINHOLE_INLINE Rgb decode_srgb(const Rgb& color) {
    return {decode_srgb(color.r), decode_srgb(color.g), decode_srgb(color.b)};
}

PINHOLE_INLINE Rgba decode_srgb(const Rgba& color) { return to_rgba(decode_srgb(to_rgb(color)), color.a); }

/// For the color of a light or a glow, which may be above 1.
PINHOLE_INLINE Real decode_bright_srgb(float x) {
    if (x <= 1) return decode_srgb(Real(x));
    return 1.0F / exp2(-2.4F * log2(Real((x + 0.055F) / 1.055F)));
}

PINHOLE_INLINE Rgb decode_bright_srgb(const Color& color) {
    return {decode_bright_srgb(color.r), decode_bright_srgb(color.g), decode_bright_srgb(color.b)};
}

PINHOLE_INLINE Real encode_srgb(Real linear) {
    const Real x = clamp(linear, 0.0F, 1.0F);
    const Real root = sqrt(x);
    const Real even_terms = -0.037962814F + x * (-1.2053256F - 1.1755746F * x);
    const Real odd_terms = 1.4811513F + x * (1.584736F + 0.35297571F * x);
    return select(x > 0.0031308F, even_terms + root * odd_terms, 12.92F * x);
}

PINHOLE_INLINE Rgb encode_srgb(const Rgb& color) {
    return {encode_srgb(color.r), encode_srgb(color.g), encode_srgb(color.b)};
}

}  // namespace pinhole::inline PINHOLE_ISA
