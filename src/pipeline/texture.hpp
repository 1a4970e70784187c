// Part of the fill: a texture's color at a uv.
#pragma once

#include "pipeline/bilinear.hpp"
#include "simd/powers.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A pixel's uv, and how that changes from one pixel to the next.
struct UvPoint {
    Uv uv, per_x, per_y;
};

PINHOLE_INLINE Uv along(const UvMapping& mapping, const Uv& step) {
    return {mapping.u_axis.x * step.x + mapping.v_axis.x * step.y,
            mapping.u_axis.y * step.x + mapping.v_axis.y * step.y};
}

PINHOLE_INLINE UvPoint mapped(const UvPoint& at, const UvMapping& mapping) {
    const Uv turned = along(mapping, at.uv);
    return {
        {turned.x + mapping.offset.x, turned.y + mapping.offset.y}, along(mapping, at.per_x), along(mapping, at.per_y)};
}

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

PINHOLE_INLINE Rgba nearest_texel(const Uv& uv, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Int column = truncate(min(uv.x * full.width, full.width - 1));
    const Int row = truncate(min(uv.y * full.height, full.height - 1));
    return from_bytes(gather(reinterpret_cast<const std::int32_t*>(texture.texels.data()),
                             (full.first + row * full.stride + column) << 1));
}

/// The square of how many texels one pixel steps over, in the direction in which that is most.
PINHOLE_INLINE Real texels_squared(const UvPoint& at, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Uv across{at.per_x.x * full.width, at.per_x.y * full.height};
    const Uv down{at.per_y.x * full.width, at.per_y.y * full.height};
    return max(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
}

/// Each level has half the texels a side, so the one that fits is log2 of that step.
PINHOLE_INLINE Real mip_level(const UvPoint& at, const Mipmaps& texture) {
    const Real step_squared = texels_squared(at, texture);
    if (!any(step_squared > 1.0F)) return 0.0F;
    return min(0.5F * log2(max(step_squared, 1.0F)), static_cast<float>(texture.levels.size() - 2));
}

/// A material with many maps keeps to the nearest level, and mixes two only in a narrow band between them, as graphics
/// cards do. That nearly halves the texels that it reads.
PINHOLE_INLINE Real quick_mip_level(const UvPoint& at, const Mipmaps& texture) {
    const Real fitting = 0.5F * rough_log2(max(texels_squared(at, texture), 1.0F));
    const Real whole = floor(fitting);
    return min(whole + clamp((fitting - whole - 0.4F) * 6.0F, 0.0F, 1.0F),
               static_cast<float>(texture.levels.size() - 2));
}

/// Trilinear filtering mixes four texels from each of the two levels around the one that fits. It has three steps,
/// locate, fetch and mix, which a batch of pixels takes one at a time, so that no pixel waits for memory.
struct Trilinear {
    Footprint finer, coarser;
    Int coarser_weight;
    bool needs_coarser;
};

struct EightTexels {
    FourTexels finer, coarser;
};

PINHOLE_INLINE void locate_texels(const Uv& uv, Real level, const Mipmaps& texture, Trilinear& at) {
    const Real whole = floor(level);
    const Int finer = round_small(whole);
    at.coarser_weight = to_weight(level - whole);
    at.needs_coarser = any(level > whole);
    // Mostly all lanes are on one level, whose record is then read once.
    const Mipmaps::Level* levels = texture.levels.data();
    if (const int first = in_lane(finer, 0); all(finer == first)) {
        at.finer = footprint_of(uv, load_one_record<MipLevel>(levels + first));
        if (at.needs_coarser) at.coarser = footprint_of(uv, load_one_record<MipLevel>(levels + first + 1));
    } else {
        at.finer = footprint_of(uv, load_record<MipLevel>(levels, finer));
        if (at.needs_coarser) at.coarser = footprint_of(uv, load_record<MipLevel>(levels + 1, finer));
    }
}

PINHOLE_INLINE void fetch_texels(const Trilinear& at, const Mipmaps& texture, EightTexels& texels) {
    texels.finer = texels_under(at.finer, texture);
    if (at.needs_coarser) texels.coarser = texels_under(at.coarser, texture);
}

template <bool opaque>
PINHOLE_INLINE Rgba mix_texels(const Trilinear& at, const EightTexels& texels) {
    Premultiplied sum = with_bilinear<opaque>({0, 0}, at.finer, texels.finer, at.coarser_weight ^ -1);
    if (at.needs_coarser) sum = with_bilinear<opaque>(sum, at.coarser, texels.coarser, at.coarser_weight);
    return color_of_sum<opaque>(sum);
}

}  // namespace pinhole::inline PINHOLE_ISA
