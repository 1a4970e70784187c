// The last steps of a pixel: from a color to its bytes, and from four samples to one.
#pragma once

#include "pipeline/color.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Int to_byte(Real channel) {
    OPERANDS(channel);
    LET(byte, truncate(255.0F * clamp(channel, 0.0F, 1.0F) + 0.5F));
    return byte;
}

/// A pixel's four bytes in one integer, red lowest, as they lie in memory.
PINHOLE_INLINE Int to_bytes(const Rgba& color) {
    const Int red = to_byte(color.r);
    const Int green = to_byte(color.g);
    const Int blue = to_byte(color.b);
    return red | green << 8 | blue << 16 | to_byte(color.a) << 24;
}

PINHOLE_INLINE Int to_opaque_bytes(const Rgba& color) { return to_bytes({color.r, color.g, color.b, 1.0F}); }

PINHOLE_INLINE Rgba from_bytes(Int bytes) {
    const Rgba levels{to_real(bytes & 255), to_real(bytes >> 8 & 255), to_real(bytes >> 16 & 255),
                      to_real(bytes >> 24 & 255)};
    return levels * (1.0F / 255);
}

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
