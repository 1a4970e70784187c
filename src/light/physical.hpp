// Physical shading: glTF 2.0's metallic-roughness material, in linear light. `shade_physically` is at the end.
#pragma once

#include "light/environment.hpp"
#include "light/glass.hpp"
#include "light/lambert.hpp"
#include "light/lamp.hpp"
#include "light/tone_map.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Cosines cosines_of(const Point& n, const Point& l, const Point& v, Real n_dot_v) {
    const Point h = nearly_normalized(l + v);
    return {.n_dot_l = lambert(n, l), .n_dot_v = n_dot_v, .n_dot_h = dot(n, h), .v_dot_h = dot(v, h)};
}

/// Metal only mirrors, in its own color. Paint mirrors a little, in the light's color, and scatters the rest.
PINHOLE_INLINE Rgb base_lobes(const Cosines& cosines, const Layers& layers, Real a2) {
    const Real gloss = specular_lobe(cosines, a2);
    const Real grazing = grazing_share(cosines.v_dot_h);
    const Rgb head_on = mix(layers.head_on, layers.base, layers.metallic), diffuse = layers.diffuse;
    const Real at_grazing = mix(layers.at_grazing, 1.0F, layers.metallic);
    const Real goes_in = 1.0F - mix(largest(layers.head_on), layers.at_grazing, grazing);
    OPERANDS(gloss, grazing, head_on, at_grazing, diffuse, goes_in);
    LET(specular_lobe, mix(head_on, gray(at_grazing), grazing) * gloss);
    LET(diffuse_lobe, diffuse * goes_in);
    return specular_lobe + diffuse_lobe;
}

/// What the surface sends to the eye of a white light of strength 1 in the direction l.
PINHOLE_INLINE Rgb reflected(const SurfacePoint& point, const Point& l, const Layers& layers,
                             const Material& material) {
    const Cosines cosines = cosines_of(point.normal, l, point.to_eye, layers.n_dot_v);
    Rgb lobes = base_lobes(cosines, layers, alpha_squared_of(point.material.roughness));
    if (material.sheen > 0)
        lobes = lobes * layers.under_sheen + point.material.sheen * sheen_lobe(cosines, point.material.sheen_roughness);
    if (!(material.clearcoat > 0)) return lobes * cosines.n_dot_l;

    const Cosines of_coat = cosines_of(point.material.clearcoat_normal, l, point.to_eye, layers.coat_n_dot_v);
    const Real coat_lobe = specular_lobe(of_coat, alpha_squared_of(point.material.clearcoat_roughness));
    TELL(coat_lobe, layers.coat);
    return mix(lobes * cosines.n_dot_l, gray(coat_lobe * of_coat.n_dot_l), layers.coat);
}

PINHOLE_INLINE Rgb share_of_light(const SurfacePoint& point, const IncomingLight& incoming, const Color& color,
                                  const Layers& layers, const Material& material) {
    const Real arriving = incoming.arriving;
    if (!any(arriving > 0.0F)) return gray(0.0F);
    const Rgb reflects = reflected(point, incoming.l, layers, material), lamp_color = to_rgb(color);
    OPERANDS(reflects, lamp_color, arriving);
    LET(share, reflects * lamp_color * arriving);
    return share;
}

[[gnu::noinline]] inline void shade_physically(SurfacePoint& point, const Material& material,
                                               const Lighting& lighting) {
    const Layers layers = layers_of(point, material);
    Rgb radiance = gray(0.0F);
    if (glows(material)) {
        radiance = point.emission * (1.0F - layers.coat);
        TELL_AS(emission, radiance);
    }
    if (lighting.environment != nullptr) {
        HEADING("environment", -1);
        const Rgb environment = from_environment(point, layers, material, lighting);
        TELL(environment);
        radiance = radiance + environment;
    }
    if (const std::optional<PlacedSun>& sun = lighting.sun) {
        HEADING("the environment's sun", -1);
        const Point l = to_point(sun->toward);
        const Real unshadowed = lighting.has_occlusion ? share_lit_sharply(point, sun->maps, l, 1.0F) : Real(1.0F);
        radiance = radiance + share_of_light(point, {l, unshadowed}, sun->color, layers, material);
    }
    for (const PlacedLight& lamp : lighting.lights) {
        if (lamp.linear_color == Color{0, 0, 0}) continue;
        HEADING("light", &lamp - lighting.lights.data());
        radiance = radiance + share_of_light(point, incoming_light(lamp, point), lamp.linear_color, layers, material);
    }
    HEADING("tone map", -1);
    set_rgb(point.color, tone_mapped(radiance, lighting.exposure));
    if (material.transmission > 0) point.see_through = encode_srgb(seen_through(point, layers, material));
}

}  // namespace pinhole::inline PINHOLE_ISA
