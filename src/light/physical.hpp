// Physical shading: glTF 2.0's metallic-roughness material, in linear light. `shade_physically` is at the end.
#pragma once

#include "light/environment.hpp"
#include "light/glass.hpp"
#include "light/lambert.hpp"
#include "light/lamp.hpp"
#include "light/tone_map.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Cosines cosines_of(const Point& n, const Point& l, const Point& v, Real n_dot_v, Real smith_of_eye) {
    const Point sum = l + v;
    const Real length_squared = max(dot(sum, sum), 1e-20F), per_length = inverse_root(length_squared);
    // h is the sum over its length, and lies as near to v as to l.
    return {.n_dot_l = lambert(n, l),
            .n_dot_v = n_dot_v,
            .n_dot_h = dot(n, sum) * per_length,
            .v_dot_h = 0.5F * length_squared * per_length,
            .smith_of_eye = smith_of_eye};
}

/// Metal only mirrors, in its own color. Paint mirrors a little, in the light's color, and scatters the rest.
PINHOLE_INLINE Rgb base_lobes(const Cosines& cosines, const Layers& layers) {
    const Real gloss = specular_lobe(cosines, layers.a2);
    const Real grazing = grazing_share(cosines.v_dot_h);
    const Rgb head_on = layers.mixed_head_on, diffuse = layers.diffuse;
    const Real at_grazing = layers.mixed_at_grazing;
    const Real goes_in = 1.0F - mix(largest(layers.head_on), layers.at_grazing, grazing);
    OPERANDS(gloss, grazing, head_on, at_grazing, diffuse, goes_in);
    LET(specular_lobe, mix(head_on, gray(at_grazing), grazing) * gloss);
    LET(diffuse_lobe, diffuse * goes_in);
    return specular_lobe + diffuse_lobe;
}

/// What the surface sends to the eye of a white light of strength 1 in the direction l.
PINHOLE_INLINE Rgb reflected(const SurfacePoint& point, const Point& l, const Layers& layers,
                             const Material& material) {
    const Cosines cosines = cosines_of(point.normal, l, point.to_eye, layers.n_dot_v, layers.smith_of_eye);
    Rgb lobes = base_lobes(cosines, layers);
    if (material.sheen > 0)
        lobes = lobes * layers.under_sheen + point.material.sheen * sheen_lobe(cosines, point.material.sheen_roughness);
    if (!(material.clearcoat > 0)) return lobes * cosines.n_dot_l;

    const Real a2 = alpha_squared_of(point.material.clearcoat_roughness);
    const Cosines of_coat = cosines_of(point.material.clearcoat_normal, l, point.to_eye, layers.coat_n_dot_v,
                                       smith_term(layers.coat_n_dot_v, a2));
    const Real coat_lobe = specular_lobe(of_coat, a2);
    TELL(coat_lobe, layers.coat);
    return mix(lobes * cosines.n_dot_l, gray(coat_lobe * of_coat.n_dot_l), layers.coat);
}

PINHOLE_INLINE Rgb share_of_light(const SurfacePoint& point, const IncomingLight& incoming, const Color& color,
                                  const Material& material) {
    const Real arriving = incoming.arriving;
    if (!any(arriving > 0.0F)) return gray(0.0F);
    const Rgb reflects = reflected(point, incoming.l, point.layers, material), lamp_color = to_rgb(color);
    OPERANDS(reflects, lamp_color, arriving);
    LET(share, reflects * lamp_color * arriving);
    return share;
}

/// The light that does not come from the scene's lights: the surface's own, and the environment's.
[[gnu::noinline]] inline Rgb glow_and_environment(const SurfacePoint& point, const Material& material,
                                                  const Lighting& lighting) {
    Rgb radiance = gray(0.0F);
    if (glows(material)) {
        radiance = point.emission * (1.0F - point.layers.coat);
        TELL_AS(emission, radiance);
    }
    if (lighting.environment == nullptr) return radiance;
    HEADING("environment", -1);
    const Rgb environment = from_environment(point, point.layers, material, lighting);
    TELL(environment);
    radiance = radiance + environment;
    if (!lighting.sun) return radiance;
    HEADING("the environment's sun", -1);
    const Point l = to_point(lighting.sun->toward);
    const Real unshadowed =
        lighting.has_occlusion ? share_lit<true>(point, lighting.sun->maps, sharp_query(point, l, 1.0F)) : Real(1.0F);
    return radiance + share_of_light(point, {l, unshadowed}, lighting.sun->color, material);
}

/// Each point's `color` holds its radiance so far, until the tone map makes a color of that.
template <class Points>
[[gnu::noinline]] void shade_physically(Points& points, const Material& material, const Lighting& lighting) {
    for (SurfacePoint& point : points) point.layers = layers_of(point, material);
    const bool has_other_light = glows(material) || lighting.environment != nullptr;
    for (SurfacePoint& point : points)
        set_rgb(point.color, has_other_light ? glow_and_environment(point, material, lighting) : gray(0.0F));

    for (const PlacedLight& lamp : lighting.lights) {
        if (lamp.linear_color == Color{0, 0, 0}) continue;
        HEADING("light", &lamp - lighting.lights.data());
        for (SurfacePoint& point : points) point.incoming = incoming_light(lamp, point);
        for (SurfacePoint& point : points)
            set_rgb(point.color,
                    to_rgb(point.color) + share_of_light(point, point.incoming, lamp.linear_color, material));
    }

    HEADING("tone map", -1);
    for (SurfacePoint& point : points) set_rgb(point.color, tone_mapped(to_rgb(point.color), lighting.exposure));
    for (SurfacePoint& point : points) {
        set_rgb(point.color, for_display(to_rgb(point.color)));
        if (material.transmission > 0) point.see_through = encode_srgb(seen_through(point, point.layers, material));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
