// A color times its alpha, in 16 bits a channel and two channels to an integer. That is 256 times finer than a byte,
// so hundreds of layers add up without drift, and it is half the work of floats.
#pragma once

#include "pipeline/bytes.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Premultiplied {
    Int red_blue, green_alpha;
};

/// A sum stops at 1.
PINHOLE_INLINE Premultiplied operator+(const Premultiplied& p, const Premultiplied& q) {
    return {add_halves(p.red_blue, q.red_blue), add_halves(p.green_alpha, q.green_alpha)};
}
/// No channel of q may be greater than p's.
PINHOLE_INLINE Premultiplied operator-(const Premultiplied& p, const Premultiplied& q) {
    return {p.red_blue - q.red_blue, p.green_alpha - q.green_alpha};
}
PINHOLE_INLINE Premultiplied operator*(const Premultiplied& p, const Premultiplied& q) {
    return {scale_halves(p.red_blue, q.red_blue), scale_halves(p.green_alpha, q.green_alpha)};
}

PINHOLE_INLINE Premultiplied only_where(Mask mask, const Premultiplied& p) {
    return {only_where(mask, p.red_blue), only_where(mask, p.green_alpha)};
}

PINHOLE_INLINE Premultiplied select(Mask mask, const Premultiplied& yes, const Premultiplied& no) {
    return {select(mask, yes.red_blue, no.red_blue), select(mask, yes.green_alpha, no.green_alpha)};
}

PINHOLE_INLINE Premultiplied operator&(const Premultiplied& p, Int bits) {
    return {p.red_blue & bits, p.green_alpha & bits};
}

PINHOLE_INLINE Premultiplied alpha_in_every_channel(const Premultiplied& p) {
    const Int alpha = (p.green_alpha & ~0xffff) | (p.green_alpha >> 16 & 0xffff);
    return {alpha, alpha};
}

PINHOLE_INLINE Mask is_opaque(const Premultiplied& p) { return (p.green_alpha >> 16) == -1; }

/// Half as bright, with the same alpha.
PINHOLE_INLINE Premultiplied halved(const Premultiplied& p) {
    return {p.red_blue >> 1 & 0x7fff7fff, (p.green_alpha >> 1 & 0x7fff) | (p.green_alpha & ~0xffff)};
}

/// For channels from 0 to 1 that have their alpha in them already.
PINHOLE_INLINE Premultiplied packed(const Rgba& p) {
    return {round_small(p.r * 65535.0F) | round_small(p.b * 65535.0F) << 16,
            round_small(p.g * 65535.0F) | round_small(p.a * 65535.0F) << 16};
}

/// Each channel from 0 to 65535.
PINHOLE_INLINE Rgba levels_of(const Premultiplied& p) {
    return {to_real(p.red_blue & 0xffff), to_real(p.green_alpha & 0xffff), to_real(p.red_blue >> 16 & 0xffff),
            to_real(p.green_alpha >> 16 & 0xffff)};
}

PINHOLE_INLINE Premultiplied premultiplied(const Rgba& color) { return packed(times_alpha(clamped(color))); }

/// To and from bytes. Where all is `opaque`, a channel is its byte times 257.
PINHOLE_INLINE Premultiplied premultiplied_bytes(Int bytes, bool opaque) {
    if (!opaque) return premultiplied(from_bytes(bytes));
    return {low_bytes_up(bytes) | (bytes & 0x00ff00ff), high_bytes_down(bytes) | (bytes & ~0x00ff00ff)};
}

PINHOLE_INLINE Int over_257(Int pair) { return high_bytes_down(pair - high_bytes_down(pair) + 0x00800080); }

PINHOLE_INLINE Int to_bytes(const Premultiplied& p, bool opaque) {
    if (!opaque) return to_bytes(over_alpha(levels_of(p) * (1.0F / 65535)));
    return over_257(p.red_blue) | over_257(p.green_alpha) << 8;
}

#ifdef PINHOLE_TRACE
inline std::vector<double> traced_parts(const Premultiplied& p) {
    const auto [r, g, b, a] = levels_of(p);
    return {r / 65535.0, g / 65535.0, b / 65535.0, a / 65535.0};
}
#endif

}  // namespace pinhole::inline PINHOLE_ISA
