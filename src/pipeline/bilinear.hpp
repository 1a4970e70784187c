// Mixing the four texels around a point of one mip level, in 16 bits a channel.
#pragma once

#include "image/mipmaps.hpp"
#include "pipeline/premultiplied.hpp"

namespace pinhole::inline PINHOLE_ISA {

using Uv = Vector2<Real>;

/// A Mipmaps::Level on lanes.
struct MipLevel {
    Int first, stride;
    Real width, height;
};

/// Where a uv falls among a level's texels.
struct Footprint {
    Int lower_left;         ///< In 32-bit words.
    Int rightward, upward;  ///< As weights.
};

struct FourTexels {
    Int lower_left, upper_left, lower_right, upper_right;
};

/// A weight from 0 to 1, in both halves of an integer.
PINHOLE_INLINE Int to_weight(Real fraction) {
    const Int half = round_small(fraction * 65535.0F);
    return half | half << 16;
}

PINHOLE_INLINE Footprint footprint_of(const Uv& uv, const MipLevel& level) {
    // In 256ths of a texel, from the centre of the first.
    const Int x = truncate(uv.x * (level.width * 256.0F) + 0.5F) - 128;
    const Int y = truncate(uv.y * (level.height * 256.0F) + 0.5F) - 128;
    return {.lower_left = (level.first + (y >> 8) * level.stride + (x >> 8)) << 1,
            .rightward = low_bytes_up((x & 255) | x << 16),
            .upward = low_bytes_up((y & 255) | y << 16)};
}

PINHOLE_INLINE FourTexels texels_under(const Footprint& at, const Mipmaps& texture) {
    return record_of<FourTexels>(load_fields(texture.texels.data(), at.lower_left));
}

/// Adds a texel to a weighted sum. A texel that cannot be seen must not tint its neighbours, so it counts by its alpha.
template <bool opaque>
PINHOLE_INLINE Premultiplied with_texel(const Premultiplied& sum, Int texel, Int weight) {
    Int green_alpha = texel & ~0x00ff00ff;
    if (!opaque) {
        const Int alpha = (texel & ~0xffffff) | (texel >> 16 & 0xff00);
        weight = scale_halves(weight, alpha | high_bytes_down(alpha));
        green_alpha = green_alpha | 255 << 24;
    }
    return {sum.red_blue + scale_halves(low_bytes_up(texel), weight),
            sum.green_alpha + scale_halves(green_alpha, weight)};
}

/// Adds the four texels, each by how near it is.
template <bool opaque>
PINHOLE_INLINE Premultiplied with_bilinear(Premultiplied sum, const Footprint& at, const FourTexels& texels,
                                           Int weight) {
    const Int upper_weight = scale_halves(weight, at.upward);
    const Int lower_weight = weight - upper_weight;
    const Int upper_right = scale_halves(upper_weight, at.rightward);
    const Int lower_right = scale_halves(lower_weight, at.rightward);
    sum = with_texel<opaque>(sum, texels.lower_left, lower_weight - lower_right);
    sum = with_texel<opaque>(sum, texels.lower_right, lower_right);
    sum = with_texel<opaque>(sum, texels.upper_left, upper_weight - upper_right);
    return with_texel<opaque>(sum, texels.upper_right, upper_right);
}

/// The color of a sum whose weights make 1.
template <bool opaque>
PINHOLE_INLINE Rgba color_of_sum(const Premultiplied& sum) {
    // A byte of 255 adds up to 255 * 256, less what each of eight products has rounded down.
    constexpr float whole = 255 * 256 - 4;
    const Rgba levels = levels_of(sum);
    if (opaque) return to_rgba(to_rgb(levels) * (1 / whole), 1.0F);
    return to_rgba(to_rgb(levels) * (1.0F / max(levels.a, 1.0F)), min(levels.a * (1 / (whole - 16)), 1.0F));
}

}  // namespace pinhole::inline PINHOLE_ISA
