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

/// Each level has half the texels a side, so the one that fits is log2 of how many texels a pixel steps over.
PINHOLE_INLINE Real mip_level(const UvPoint& at, const Mipmaps& texture) {
    const Mipmaps::Level& full = texture.levels[0];
    const Uv across{at.per_x.x * full.width, at.per_x.y * full.height};
    const Uv down{at.per_y.x * full.width, at.per_y.y * full.height};
    const Real step_squared = max(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    if (!any(step_squared > 1.0F)) return 0.0F;
    return min(0.5F * log2(max(step_squared, 1.0F)), static_cast<float>(texture.levels.size() - 2));
}

/// Trilinear filtering mixes four texels from each of the two levels around the one that fits. It has three steps,
/// which a batch of pixels takes one at a time, so that no pixel waits for memory.
class Trilinear {
public:
    PINHOLE_INLINE void locate(const Uv& uv, Real level, const Mipmaps& texture) {
        const Real whole = floor(level);
        const Int finer = round_small(whole);
        coarser_weight_ = to_weight(level - whole);
        needs_coarser_ = any(level > whole);
        // Mostly all lanes are on one level, whose record is then read once.
        const Mipmaps::Level* levels = texture.levels.data();
        if (const int first = in_lane(finer, 0); all(finer == first)) {
            finer_ = footprint_of(uv, load_one_record<MipLevel>(levels + first));
            if (needs_coarser_) coarser_ = footprint_of(uv, load_one_record<MipLevel>(levels + first + 1));
        } else {
            finer_ = footprint_of(uv, load_record<MipLevel>(levels, finer));
            coarser_ = footprint_of(uv, load_record<MipLevel>(levels + 1, finer));
        }
    }

    PINHOLE_INLINE void fetch(const Mipmaps& texture) {
        finer_texels_ = texels_under(finer_, texture);
        if (needs_coarser_) coarser_texels_ = texels_under(coarser_, texture);
    }

    template <bool opaque>
    PINHOLE_INLINE Rgba mixed() const {
        Premultiplied sum = with_bilinear<opaque>({0, 0}, finer_, finer_texels_, coarser_weight_ ^ -1);
        if (needs_coarser_) sum = with_bilinear<opaque>(sum, coarser_, coarser_texels_, coarser_weight_);
        return color_of_sum<opaque>(sum);
    }

    PINHOLE_INLINE Int first_word() const { return finer_.lower_left; }

private:
    Footprint finer_, coarser_;
    Int coarser_weight_;
    bool needs_coarser_;
    FourTexels finer_texels_, coarser_texels_;
};

}  // namespace pinhole::inline PINHOLE_ISA
