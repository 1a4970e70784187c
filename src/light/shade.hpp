// Stage 7, shade: how much light a surface sends to the eye. Flat, Gouraud and per-pixel shading share all of it.
// They differ only in where they shade: at a face's middle, at each vertex, or at each pixel.
#pragma once

#include "light/blinn.hpp"
#include "light/lambert.hpp"
#include "light/lamp.hpp"
#include "light/physical.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The ambient light, and each light's share by Lambert's law.
PINHOLE_INLINE Rgb illuminate(const LambertPoint& point, const Lighting& lighting, float bands) {
    Rgb so_far = gray(lighting.ambient);
    for (const PlacedLight& lamp : lighting.lights) {
        HEADING("light", &lamp - lighting.lights.data());
        const auto [l, arriving] = incoming_light(lamp, point);
        const Real cosine = in_bands(lambert(point.normal, l), bands);
        const Rgb lamp_color = to_rgb(lamp.color);
        OPERANDS(so_far, lamp_color, arriving, cosine);
        LET(light, so_far + lamp_color * (arriving * cosine));
        so_far = light;
    }
    return so_far;
}

PINHOLE_INLINE Rgb lit(const Rgb& base, const Rgb& light) {
    OPERANDS(base, light);
    LET(color, base * light);
    return color;
}

/// Adds Blinn's highlights: to a pixel's color, or to the `highlight` of a face or a vertex.
template <class Points>
PINHOLE_INLINE void add_highlights(Points& points, const Material& material, const Lighting& lighting) {
    const Gloss gloss{material.specular, material.shininess};
    const bool kept_apart = material.shading == Shading::flat || material.shading == Shading::gouraud;
    for (const PlacedLight& lamp : lighting.lights) {
        HEADING("highlight of light", &lamp - lighting.lights.data());
        for (LambertPoint& point : points)
            point.n_dot_half_squared = blinn_squared(point.normal, incoming_light(lamp, point).l, point.to_eye);
        for (LambertPoint& point : points) {
            if (!any(shows_highlight(point.n_dot_half_squared, gloss))) continue;
            const Real shine = highlight_of(point.n_dot_half_squared, gloss) * incoming_light(lamp, point).arriving;
            const Rgb sum = with_highlight(kept_apart ? point.highlight : to_rgb(point.color), lamp.color, shine);
            kept_apart ? void(point.highlight = sum) : set_rgb(point.color, sum);
        }
    }
}

/// The points take each step together: short loops overlap in the processor, where a long one would wait for itself.
template <class Points>
PINHOLE_INLINE void shade_by_lambert(Points& points, const Material& material, const Lighting& lighting) {
    const float bands = material.shading == Shading::toon ? static_cast<float>(material.bands) : 0;
    for (LambertPoint& point : points)
        set_rgb(point.color, lit(to_rgb(point.color), illuminate(point, lighting, bands)));
    if (material.specular != 0) add_highlights(points, material, lighting);
}

/// Turns each point's own color into what the eye sees.
template <class Points>
PINHOLE_INLINE void shade(Points& points, const Material& material, const Lighting& lighting) {
    if (material.shading != Shading::physical) return shade_by_lambert(points, material, lighting);
    shade_physically(points, material, lighting);
}

/// Fog mixes a shaded color into the background's, evenly with camera z.
PINHOLE_INLINE Rgb in_fog(const Rgb& color, Real z, const Fog& fog, const Rgb& background) {
    const auto start = static_cast<float>(fog.start), end = static_cast<float>(fog.end);
    OPERANDS(color, z, start, end, background);
    LET(fog_share, clamp((z - start) / (end - start), 0.0F, 1.0F));
    LET(fogged, mix(color, background, fog_share));
    return fogged;
}

}  // namespace pinhole::inline PINHOLE_ISA
