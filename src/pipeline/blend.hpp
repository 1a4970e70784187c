// Part of the fill: laying a translucent face over what is behind it.
#pragma once

#include "pipeline/premultiplied.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A face adds its own color, which has its alpha in it already, and takes that share of what is behind it away.
PINHOLE_INLINE Premultiplied blend(const Premultiplied& face, const Premultiplied& alpha, const Premultiplied& behind) {
    OPERANDS(face, alpha, behind);
    LET(blended, face + (behind - behind * alpha));
    return blended;
}

PINHOLE_INLINE Premultiplied blend(const Premultiplied& face, const Premultiplied& behind) {
    return blend(face, alpha_in_every_channel(face), behind);
}

/// Glass tints what is behind it, so it has an alpha for each channel.
struct Tinted {
    Premultiplied color, alpha;
};

PINHOLE_INLINE Tinted untinted(const Premultiplied& color) { return {color, alpha_in_every_channel(color)}; }
PINHOLE_INLINE Tinted operator&(const Tinted& glass, Int bits) { return {glass.color & bits, glass.alpha & bits}; }
PINHOLE_INLINE Tinted only_where(Mask mask, const Tinted& glass) {
    return {only_where(mask, glass.color), only_where(mask, glass.alpha)};
}
PINHOLE_INLINE Tinted select(Mask mask, const Tinted& yes, const Tinted& no) {
    return {select(mask, yes.color, no.color), select(mask, yes.alpha, no.alpha)};
}
PINHOLE_INLINE Mask is_opaque(const Tinted& glass) { return (glass.alpha.red_blue & glass.alpha.green_alpha) == -1; }

PINHOLE_INLINE Premultiplied blend(const Tinted& glass, const Premultiplied& behind) {
    return blend(glass.color, glass.alpha, behind);
}

/// With an alpha of 1, `blend` leaves a last 65535th of what is behind. This leaves nothing, so that it cannot matter
/// whether that was ever shaded.
template <class Translucent>
PINHOLE_INLINE Premultiplied blend_or_cover(const Translucent& face, const Premultiplied& behind) {
    return blend(face, only_where(!is_opaque(face), behind));
}

/// A projected shadow is a film of black that lets half through.
PINHOLE_INLINE Premultiplied shadow_film() { return {0, 1 << 31}; }

}  // namespace pinhole::inline PINHOLE_ISA
