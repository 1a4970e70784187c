// What glass lets through of the picture behind it. It tints that picture, and does not bend it.
#pragma once

#include "light/layers.hpp"
#include "light/srgb.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Beer's law: each like step through a volume takes a like share of the light that is left.
PINHOLE_INLINE Rgb through_volume(const Color& attenuation_color, Real steps) {
    const Rgb left = decode_srgb(to_rgb(attenuation_color));
    return {exp2(log2(max(left.r, 1e-9F)) * steps), exp2(log2(max(left.g, 1e-9F)) * steps),
            exp2(log2(max(left.b, 1e-9F)) * steps)};
}

/// In linear light.
PINHOLE_INLINE Rgb seen_through(const SurfacePoint& point, const Layers& layers, const Material& material) {
    const Rgb base = layers.base;
    const Real clear =
        clear_share(point.material) * (1.0F - layers.metallic) * layers.under_sheen * (1.0F - layers.coat);
    const Real mirrored = mix(largest(layers.head_on), layers.at_grazing, grazing_share(layers.n_dot_v));
    const Rgb in_volume =
        material.attenuation_distance
            ? through_volume(material.attenuation_color, point.material.thickness / *material.attenuation_distance)
            : gray(1.0F);
    OPERANDS(base, clear, mirrored, in_volume);
    LET(see_through, base * in_volume * (clear * (1.0F - mirrored)));
    return see_through;
}

}  // namespace pinhole::inline PINHOLE_ISA
