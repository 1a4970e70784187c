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

/// log2 of how many texels one pixel steps over, in the direction in which that is most.
PINHOLE_INLINE Real mip_level(const Uv& per_x, const Uv& per_y, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Uv texels_x{per_x.x * full.width, per_x.y * full.height};
    const Uv texels_y{per_y.x * full.width, per_y.y * full.height};
    const Real square_x = texels_x.x * texels_x.x + texels_x.y * texels_x.y;
    const Real square_y = texels_y.x * texels_y.x + texels_y.y * texels_y.y;
    const Real level = 0.5F * log2(max(max(square_x, square_y), 1.0F));
    return min(level, static_cast<float>(texture.levels.size() - 1));
}

PINHOLE_INLINE Rgba nearest_texel(const Uv& uv, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Int column = truncate(min(uv.x * full.width, full.width - 1));
    const Int row = truncate(min(uv.y * full.height, full.height - 1));
    return from_bytes(gather(texture.texels.data(), full.first + row * full.stride + column));
}

/// Adds a texel's bytes to a weighted sum. They are left in their places, so green is 256 times too large and blue
/// 65536 times; `trilinear` divides that out once.
template <bool opaque>
PINHOLE_INLINE Rgba with_texel(const Rgba& sum, Real texel_bits, Real weight) {
    const Int texel = bits_of(texel_bits);
    const Real seen = opaque ? weight : weight * to_real(texel >> 24 & 255);
    return {sum.r + seen * to_real(texel & 0xff), sum.g + seen * to_real(texel & 0xff00),
            sum.b + seen * to_real(texel & 0xff0000), sum.a + seen};
}

/// Adds the four texels of one level that lie around a uv, each by how near it is.
template <bool opaque>
PINHOLE_INLINE Rgba with_bilinear(Rgba sum, const Uv& uv, Int level_number, Real weight, const Mipmaps& texture) {
    const auto [first, stride, width, height] = load_fields(texture.levels.data(), level_number << 2);
    const Real x = uv.x * width - 0.5F;
    const Real y = uv.y * height - 0.5F;
    const Real column = floor(x);
    const Real row = floor(y);
    const Int lower_left = bits_of(first) + truncate(row) * bits_of(stride) + truncate(column);
    const Fields lower = load_fields(texture.texels.data(), lower_left);
    const Fields upper = load_fields(texture.texels.data(), lower_left + bits_of(stride));

    const Real upper_weight = weight * (y - row);
    const Real lower_weight = weight - upper_weight;
    const Real rightward = x - column;
    sum = with_texel<opaque>(sum, lower.first, lower_weight - lower_weight * rightward);
    sum = with_texel<opaque>(sum, lower.second, lower_weight * rightward);
    sum = with_texel<opaque>(sum, upper.first, upper_weight - upper_weight * rightward);
    return with_texel<opaque>(sum, upper.second, upper_weight * rightward);
}

/// Between the two levels on either side of `level`.
template <bool opaque>
PINHOLE_INLINE Rgba trilinear(const Uv& uv, Real level, const Mipmaps& texture) {
    const Int finer = truncate(level);
    const Real coarser_weight = level - to_real(finer);
    Rgba sum = with_bilinear<opaque>({0.0F, 0.0F, 0.0F, 0.0F}, uv, finer, 1.0F - coarser_weight, texture);
    if (any(coarser_weight > 0.0F)) {
        const Int coarser = min(finer + 1, Int(static_cast<int>(texture.levels.size()) - 1));
        sum = with_bilinear<opaque>(sum, uv, coarser, coarser_weight, texture);
    }
    const Real per_level = opaque ? Real(1.0F / 255) : (1.0F / 255) / max(sum.a, 1e-12F);
    return {sum.r * per_level, sum.g * (per_level * (1.0F / 256)), sum.b * (per_level * (1.0F / 65536)),
            opaque ? Real(1.0F) : sum.a * (1.0F / 255)};
}

}  // namespace pinhole::inline PINHOLE_ISA
