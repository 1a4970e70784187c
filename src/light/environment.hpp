// The light that a physical surface sends on from all around it: the environment's blurred radiance, times the share of
// an even light that each lobe gives back.
#pragma once

#include "light/environment_lookup.hpp"
#include "light/layers.hpp"
#include "light/occlusion.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A rough surface's lobe leans from the mirror's direction toward the normal.
PINHOLE_INLINE Point mirror_direction(const Point& n, const Point& v, Real roughness) {
    const Point mirror = n * (2.0F * dot(n, v)) - v;
    return nearly_normalized(mirror + (n - mirror) * (0.6F * roughness * roughness));
}

/// How much of each layer's light is not blocked: by the scene, or as the material's occlusion map has it.
PINHOLE_INLINE Openness unblocked(const SurfacePoint& point, const Point& mirror, const Material& material,
                                  const Lighting& lighting) {
    const Real baked = material.occlusion_texture ? point.material.occlusion : Real(1.0F);
    if (lighting.sky.empty()) {
        TELL(baked);
        return {gray(baked), gray(baked)};
    }
    Openness open = openness_of(point, mirror, lighting);
    open.mirrored = mix(open.mirrored, open.matte, point.layers.a2);
    // The map mostly tells of the same faces again, but it also has creases that are too fine for the depth maps.
    const Real left = mix(1.0F, baked, 0.4F);
    open = {open.matte * left, open.mirrored * left};
    TELL(open.matte, open.mirrored);
    return open;
}

/// A pixel shows a patch of the surface, over which the normal turns. That blurs what it mirrors as roughness does.
PINHOLE_INLINE Real roughness_over_pixel(Real roughness, Real turn_per_pixel) {
    return max(roughness, sqrt(0.15F * turn_per_pixel));
}

PINHOLE_INLINE Rgb from_environment(const SurfacePoint& point, const Layers& layers, const Material& material,
                                    const Lighting& lighting) {
    const Real roughness = point.material.roughness, metallic = layers.metallic, at_grazing = layers.at_grazing;
    const Rgb base = layers.base, head_on = layers.head_on, diffuse = layers.diffuse;
    const Point mirror = mirror_direction(point.normal, point.to_eye, roughness);
    const Openness open = unblocked(point, mirror, material, lighting);
    const Rgb around = matte_radiance(point.normal, lighting) * open.matte;
    const Rgb mirrored =
        mirrored_radiance(mirror, roughness_over_pixel(roughness, point.turn_per_pixel), lighting) * open.mirrored;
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
        const Rgb in_coat =
            mirrored_radiance(direction, roughness_over_pixel(coat_roughness, point.turn_per_pixel), lighting) *
            open.mirrored;
        TELL(in_coat, layers.coat);
        sum = mix(sum, in_coat, layers.coat);
    }
    return sum * lighting.environment_strength;
}

}  // namespace pinhole::inline PINHOLE_ISA
