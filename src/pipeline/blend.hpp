// The last steps of a pixel: blending, shadows, averaging the samples, and bytes.
#pragma once

#include "pipeline/shade.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Rgba clamped(const Rgba& color) {
    return {clamp(color.r, 0.0F, 1.0F), clamp(color.g, 0.0F, 1.0F), clamp(color.b, 0.0F, 1.0F),
            clamp(color.a, 0.0F, 1.0F)};
}

/// round(255 * channel), after clamping to 0..1.
PINHOLE_INLINE Int to_byte(Real channel) { return truncate(255.0F * clamp(channel, 0.0F, 1.0F) + 0.5F); }

/// A pixel's four bytes in one integer, red lowest, as they lie in memory.
PINHOLE_INLINE Int to_bytes(const Rgba& color) {
    return to_byte(color.r) | to_byte(color.g) << 8 | to_byte(color.b) << 16 | to_byte(color.a) << 24;
}

PINHOLE_INLINE Int to_opaque_bytes(const Rgba& color) { return to_bytes({color.r, color.g, color.b, 1.0F}); }

/// Each channel from 0 to 255.
PINHOLE_INLINE Rgba levels_of(Int bytes) {
    return {to_real(bytes & 255), to_real(bytes >> 8 & 255), to_real(bytes >> 16 & 255), to_real(bytes >> 24 & 255)};
}

PINHOLE_INLINE Rgba operator*(const Rgba& color, Real factor) {
    return {color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

PINHOLE_INLINE Rgba operator+(const Rgba& p, const Rgba& q) { return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a}; }

PINHOLE_INLINE Rgba from_bytes(Int bytes) { return levels_of(bytes) * (1.0F / 255); }

/// Colors are blended and averaged as a * color, so that what cannot be seen adds nothing and leaves no fringe.
PINHOLE_INLINE Rgba times_alpha(const Rgba& color) {
    return {color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

PINHOLE_INLINE Rgba over_alpha(const Rgba& color) {
    const Real per_alpha = 1.0F / max(color.a, 1e-12F);
    return {color.r * per_alpha, color.g * per_alpha, color.b * per_alpha, color.a};
}

/// a * face + (1 - a) * behind, where both colors come already times their alpha.
PINHOLE_INLINE Rgba blend(const Rgba& face, const Rgba& behind) {
    const Real shows_through = 1.0F - face.a;
    return face + behind * shows_through;
}

/// A shadow is a film of black that lets this much through.
constexpr float shadow_brightness = 0.5F;

/// The mean of four samples, weighted by their alpha.
PINHOLE_INLINE Int average_samples(Int first, Int second, Int third, Int fourth) {
    const Rgba sum = times_alpha(from_bytes(first)) + times_alpha(from_bytes(second)) + times_alpha(from_bytes(third)) +
                     times_alpha(from_bytes(fourth));
    return select(sum.a > 0.0F, to_bytes(over_alpha(sum * 0.25F)), first);
}

/// On an opaque background every alpha is 1, and the bytes can be added as they are, two to an integer.
PINHOLE_INLINE Int average_opaque_samples(Int first, Int second, Int third, Int fourth) {
    constexpr int red_and_blue = 0x00ff00ff;
    constexpr int green = 0x0000ff00;
    const Int outer =
        (first & red_and_blue) + (second & red_and_blue) + (third & red_and_blue) + (fourth & red_and_blue);
    const Int inner = (first & green) + (second & green) + (third & green) + (fourth & green);
    return ((outer + 0x00020002) >> 2 & red_and_blue) | ((inner + 0x0200) >> 2 & green) | (255 << 24);
}

}  // namespace pinhole::inline PINHOLE_ISA
