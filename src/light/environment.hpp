// The light that a physical surface sends on from all around it: the environment's blurred radiance, times the share of
// an even light that each lobe gives back.
#pragma once

#include "light/environment_lookup.hpp"
#include "light/layers.hpp"
#include "light/occlusion.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A rough surface's lobe leans from the mirror's direction toward the normal (Lagarde and de Rousiers 2014).
PINHOLE_INLINE Point mirror_direction(const Point& n, const Point& v, Real roughness) {
    const Point mirror = n * (2.0F * dot(n, v)) - v;
    const Real alpha = roughness * roughness, smooth = max(1.0F - alpha, 0.0F);
    return nearly_normalized(n + (mirror - n) * (smooth * (sqrt(smooth) + alpha)));
}

/// How much of each layer's light is not blocked: by the scene, or as the material's occlusion map has it.
PINHOLE_INLINE Openness unblocked(const SurfacePoint& point, const Layers& layers, const Point& mirror,
                                  const Material& material, const Lighting& lighting) {
    Openness open{gray(1.0F), 1.0F};
    if (!lighting.sky.empty()) {
        open = openness_of(point, mirror, lighting);
        TELL(open.matte, open.mirrored);
        open.mirrored = mix(open.mirrored, open.matte.g, alpha_squared_of(point.material.roughness));
        open = {with_bounce(open.matte, layers.base), mix(open.mirrored, 1.0F, 0.5F * layers.base.g)};
    }
    if (!material.occlusion_texture) return open;
    // The map and the scene mostly tell of the same faces, so the darker of the two counts, not their product.
    const Real baked = point.material.occlusion;
    TELL(baked);
    return {{min(open.matte.r, baked), min(open.matte.g, baked), min(open.matte.b, baked)}, min(open.mirrored, baked)};
}

PINHOLE_INLINE Rgb from_environment(const SurfacePoint& point, const Layers& layers, const Material& material,
                                    const Lighting& lighting) {
    const Real roughness = point.material.roughness, metallic = layers.metallic, at_grazing = layers.at_grazing;
    const Rgb base = layers.base, head_on = layers.head_on, diffuse = layers.diffuse;
    const Point mirror = mirror_direction(point.normal, point.to_eye, roughness);
    const Openness open = unblocked(point, layers, mirror, material, lighting);
    const Rgb around = matte_radiance(point.normal, lighting) * open.matte;
    const Rgb mirrored = mirrored_radiance(mirror, roughness, lighting) * open.mirrored;
    const Albedo albedo = look_up_albedo(albedo_table().specular, layers.n_dot_v, roughness);
    const Real a = albedo.first, b = albedo.second;
    TELL(around, mirrored);
    OPERANDS(a, b, base, head_on, at_grazing, metallic, diffuse);
    // Light that one tiny mirror throws on another is not in the lobe. It is put back, so that white metal loses none.
    LET(of_metal, (base * a + gray(b)) * (gray(1.0F) + base * (1.0F / (a + b) - 1.0F)));
    LET(of_paint, head_on * a + gray(at_grazing * b));
    LET(of_base, mirrored * mix(of_paint, of_metal, metallic) + around * diffuse * (1.0F - largest(of_paint)));

    Rgb sum = of_base;
    if (material.sheen > 0) {
        const Real of_sheen =
            look_up_albedo(albedo_table().sheen, layers.n_dot_v, point.material.sheen_roughness).first;
        TELL(of_sheen);
        sum = sum * layers.under_sheen + around * point.material.sheen * of_sheen;
    }
    if (material.clearcoat > 0) {
        const Real coat_roughness = point.material.clearcoat_roughness;
        const Point direction = mirror_direction(point.material.clearcoat_normal, point.to_eye, coat_roughness);
        const Rgb in_coat = mirrored_radiance(direction, coat_roughness, lighting) * open.mirrored;
        TELL(in_coat, layers.coat);
        sum = mix(sum, in_coat, layers.coat);
    }
    return sum * lighting.environment_strength;
}

}  // namespace pinhole::inline PINHOLE_ISA
