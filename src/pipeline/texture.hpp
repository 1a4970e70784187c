// Part of the fill: a texture's color at a uv.
#pragma once

#include "pipeline/blend.hpp"
#include "pipeline/mipmaps.hpp"

namespace pinhole::inline PINHOLE_ISA {

using Uv = Vector2<Real>;

/// Brings a coordinate into 0..1.
PINHOLE_INLINE Real wrapped(Real coordinate, Wrap wrap) {
    Real inside = coordinate;
    if (wrap == Wrap::repeat) inside = coordinate - floor(coordinate);
    if (wrap == Wrap::mirror) inside = abs(coordinate - 2.0F * floor(coordinate * 0.5F + 0.5F));
    return clamp(inside, 0.0F, 1.0F);
}

PINHOLE_INLINE Uv wrapped(const Uv& uv, const Mipmaps& texture) {
    return {wrapped(uv.x, texture.wrap_u), wrapped(uv.y, texture.wrap_v)};
}

/// The square of how many texels one pixel steps over, in the direction in which that is most.
PINHOLE_INLINE Real texels_squared(const Uv& per_x, const Uv& per_y, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Uv texels_x{per_x.x * full.width, per_x.y * full.height};
    const Uv texels_y{per_y.x * full.width, per_y.y * full.height};
    return max(texels_x.x * texels_x.x + texels_x.y * texels_x.y, texels_y.x * texels_y.x + texels_y.y * texels_y.y);
}

/// Each level has half the texels a side, so the one that fits is log2 of the step.
PINHOLE_INLINE Real mip_level(Real step_squared, const Mipmaps& texture) {
    if (!any(step_squared > 1.0F)) return 0.0F;
    return min(0.5F * log2(max(step_squared, 1.0F)), static_cast<float>(texture.levels.size() - 2));
}

PINHOLE_INLINE Rgba nearest_texel(const Uv& uv, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Int column = truncate(min(uv.x * full.width, full.width - 1));
    const Int row = truncate(min(uv.y * full.height, full.height - 1));
    return from_bytes(gather(reinterpret_cast<const std::int32_t*>(texture.texels.data()),
                             (full.first + row * full.stride + column) << 1));
}

/// A weight from 0 to 1, in both halves of an integer.
PINHOLE_INLINE Int to_weight(Real fraction) {
    const Int half = round_small(fraction * 65535.0F);
    return half | half << 16;
}

/// Adds a texel to a weighted sum. A texel that cannot be seen must not tint its neighbours, so it counts by its alpha.
template <bool opaque>
PINHOLE_INLINE Paint with_texel(const Paint& sum, Real texel_bits, Int weight) {
    const Int texel = bits_of(texel_bits);
    Int green_alpha = texel & ~0x00ff00ff;
    if (!opaque) {
        const Int alpha = (texel & ~0xffffff) | (texel >> 16 & 0xff00);
        weight = scale_halves(weight, alpha | high_bytes_down(alpha));
        green_alpha = green_alpha | 255 << 24;
    }
    return {sum.red_blue + scale_halves(low_bytes_up(texel), weight),
            sum.green_alpha + scale_halves(green_alpha, weight)};
}

/// Where a uv falls among the texels of one level.
struct Footprint {
    Int lower_left;         ///< In 32-bit words.
    Int rightward, upward;  ///< As weights.
};

/// The lower left, upper left, lower right and upper right texel.
PINHOLE_INLINE Fields texels_under(const Footprint& at, const Mipmaps& texture) {
    return load_fields(texture.texels.data(), at.lower_left);
}

/// `level` has the fields of a Mipmaps::Level.
PINHOLE_INLINE Footprint footprint_of(const Uv& uv, const Fields& level) {
    const auto& [first, stride, width, height] = level;
    // In 256ths of a texel, from the centre of the first.
    const Int x = truncate(uv.x * (width * 256.0F) + 0.5F) - 128;
    const Int y = truncate(uv.y * (height * 256.0F) + 0.5F) - 128;
    return {.lower_left = (bits_of(first) + (y >> 8) * bits_of(stride) + (x >> 8)) << 1,
            .rightward = low_bytes_up((x & 255) | x << 16),
            .upward = low_bytes_up((y & 255) | y << 16)};
}

/// Adds the four texels around a uv, each by how near it is.
template <bool opaque>
PINHOLE_INLINE Paint with_bilinear(Paint sum, const Footprint& at, const Fields& texels, Int weight) {
    const Int upper_weight = scale_halves(weight, at.upward);
    const Int lower_weight = weight - upper_weight;
    const Int upper_right = scale_halves(upper_weight, at.rightward);
    const Int lower_right = scale_halves(lower_weight, at.rightward);
    sum = with_texel<opaque>(sum, texels.first, lower_weight - lower_right);
    sum = with_texel<opaque>(sum, texels.third, lower_right);
    sum = with_texel<opaque>(sum, texels.second, upper_weight - upper_right);
    return with_texel<opaque>(sum, texels.fourth, upper_right);
}

/// Trilinear filtering takes the two levels on either side of `level`.
struct Trilinear {
    Footprint finer, coarser;
    Int coarser_weight;
    bool needs_coarser;
    Fields finer_texels, coarser_texels;
};

PINHOLE_INLINE void find_footprints(const Uv& uv, Real level, const Mipmaps& texture, Trilinear& at) {
    const Real whole = floor(level);
    const Int finer = round_small(whole);
    at.coarser_weight = to_weight(level - whole);
    at.needs_coarser = any(level > whole);
    // Mostly all lanes are on one level, whose record is then read once.
    const Mipmaps::Level* levels = texture.levels.data();
    if (const int first = in_lane(finer, 0); all(finer == first)) {
        at.finer = footprint_of(uv, load_one_record(levels + first));
        if (at.needs_coarser) at.coarser = footprint_of(uv, load_one_record(levels + first + 1));
    } else {
        at.finer = footprint_of(uv, load_fields(levels, finer << 2));
        at.coarser = footprint_of(uv, load_fields(levels + 1, finer << 2));
    }
}

PINHOLE_INLINE void fetch_texels(Trilinear& at, const Mipmaps& texture) {
    at.finer_texels = texels_under(at.finer, texture);
    if (at.needs_coarser) at.coarser_texels = texels_under(at.coarser, texture);
}

template <bool opaque>
PINHOLE_INLINE Rgba trilinear(const Trilinear& at) {
    Paint sum = with_bilinear<opaque>({0, 0}, at.finer, at.finer_texels, at.coarser_weight ^ -1);
    if (at.needs_coarser) sum = with_bilinear<opaque>(sum, at.coarser, at.coarser_texels, at.coarser_weight);
    // A byte of 255 adds up to 255 * 256, less what each of the eight products has rounded down.
    constexpr float whole = 255 * 256 - 4;
    const Real alpha = to_real(sum.green_alpha >> 16 & 0xffff);
    const Real per_whole = opaque ? Real(1 / whole) : 1.0F / max(alpha, 1.0F);
    return {to_real(sum.red_blue & 0xffff) * per_whole, to_real(sum.green_alpha & 0xffff) * per_whole,
            to_real(sum.red_blue >> 16 & 0xffff) * per_whole,
            opaque ? Real(1.0F) : min(alpha * (1 / (whole - 16)), 1.0F)};
}

}  // namespace pinhole::inline PINHOLE_ISA
