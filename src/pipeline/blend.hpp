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

/// Blending keeps a color times its alpha in 16 bits a channel, two to an integer. That is 256 times finer than a
/// byte, so hundreds of layers add up without drift, and it is half the work of floats.
struct Paint {
    Int red_blue, green_alpha;
};

PINHOLE_INLINE Int halves_from(Real low, Real high) {
    return round_small(low * 65535.0F) | round_small(high * 65535.0F) << 16;
}

PINHOLE_INLINE Paint to_paint(const Rgba& color) {
    const Rgba weighted = times_alpha(clamped(color));
    return {halves_from(weighted.r, weighted.b), halves_from(weighted.g, weighted.a)};
}

PINHOLE_INLINE Rgba from_paint(const Paint& paint) {
    const Rgba levels{to_real(paint.red_blue & 0xffff), to_real(paint.green_alpha & 0xffff),
                      to_real(paint.red_blue >> 16 & 0xffff), to_real(paint.green_alpha >> 16 & 0xffff)};
    return over_alpha(levels * (1.0F / 65535));
}

/// To and from bytes. Where all is `opaque`, a byte times 257 is its paint.
PINHOLE_INLINE Paint bytes_to_paint(Int bytes, bool opaque) {
    if (!opaque) return to_paint(from_bytes(bytes));
    return {low_bytes_up(bytes) | (bytes & 0x00ff00ff), high_bytes_down(bytes) | (bytes & ~0x00ff00ff)};
}

PINHOLE_INLINE Int over_257(Int pair) { return high_bytes_down(pair - high_bytes_down(pair) + 0x00800080); }

PINHOLE_INLINE Int paint_to_bytes(const Paint& paint, bool opaque) {
    if (!opaque) return to_bytes(from_paint(paint));
    return over_257(paint.red_blue) | over_257(paint.green_alpha) << 8;
}

/// a * face + (1 - a) * behind. The face's paint has its a in it already.
PINHOLE_INLINE Paint blend(const Paint& face, const Paint& behind) {
    const Int alpha = (face.green_alpha & ~0xffff) | (face.green_alpha >> 16 & 0xffff);
    const Int red_blue_left = behind.red_blue - scale_halves(behind.red_blue, alpha);
    const Int green_alpha_left = behind.green_alpha - scale_halves(behind.green_alpha, alpha);
    return {add_halves(face.red_blue, red_blue_left), add_halves(face.green_alpha, green_alpha_left)};
}

PINHOLE_INLINE Mask covers(const Paint& face) { return (face.green_alpha >> 16) == -1; }

/// With an alpha of 1, `blend` leaves a last 65535th of what is behind. This leaves nothing, so that it cannot matter
/// whether that was ever shaded.
PINHOLE_INLINE Paint blend_or_cover(const Paint& face, const Paint& behind) {
    const Mask shows_through = !covers(face);
    return blend(face, {only_where(shows_through, behind.red_blue), only_where(shows_through, behind.green_alpha)});
}

/// A shadow is a film of black that lets half through.
PINHOLE_INLINE Paint shadow_film() { return {0, 1 << 31}; }

/// A translucent face under that film.
PINHOLE_INLINE Paint halved(const Paint& face) {
    return {face.red_blue >> 1 & 0x7fff7fff, (face.green_alpha >> 1 & 0x7fff) | (face.green_alpha & ~0xffff)};
}

PINHOLE_INLINE Paint only_where(Mask mask, const Paint& paint) {
    return {only_where(mask, paint.red_blue), only_where(mask, paint.green_alpha)};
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
