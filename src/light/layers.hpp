// What a physical material comes to at one point, before any light falls on it. From the inside out it has a base of
// metal, paint or glass, then perhaps a sheen of fibres, and perhaps a clear coat.
#pragma once

#include "light/albedo_table.hpp"
#include "light/lobes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A surface that is seen from a little behind its smooth normal counts as seen edge on.
PINHOLE_INLINE Real cosine_to_eye(const Point& n, const Point& v) { return clamp(dot(n, v), 1e-4F, 1.0F); }

/// Two numbers of an AlbedoTable.
struct Albedo {
    Real first, second;
};

PINHOLE_INLINE Albedo look_up_albedo(const AlbedoTable::Cells& table, Real n_dot_v, Real roughness) {
    struct Cell {
        Real first, first_rise, second, second_rise;
    };
    const Real column = min(n_dot_v, 0.9999F) * float{AlbedoTable::cosines};
    const Int row = round_small(clamp(roughness, 0.0F, 1.0F) * float{AlbedoTable::roughnesses - 1});
    const Cell cell = load_record<Cell>(table.data(), row * AlbedoTable::cosines + truncate(column));
    return {cell.first + cell.first_rise * (column - floor(column)),
            cell.second + cell.second_rise * (column - floor(column))};
}

/// Rough glass scatters the light that goes through, and so looks like paint.
PINHOLE_INLINE Real clear_share(const MaterialPoint& material) {
    return material.transmission * (1.0F - alpha_squared_of(material.roughness));
}

PINHOLE_INLINE Layers layers_of(const SurfacePoint& point, const Material& material) {
    const Rgb base = to_rgb(point.color), reflectance_color = point.material.reflectance_color;
    const Real metallic = point.material.metallic, reflectance = point.material.reflectance;
    const float ratio = (material.ior - 1) / (material.ior + 1);
    TELL(base, metallic);
    TELL_AS(roughness, point.material.roughness);
    const Rgb tinted = reflectance_color * (ratio * ratio);
    const Rgb head_on = Rgb{min(tinted.r, 1.0F), min(tinted.g, 1.0F), min(tinted.b, 1.0F)} * reflectance;
    const Real a2 = alpha_squared_of(point.material.roughness), n_dot_v = cosine_to_eye(point.normal, point.to_eye);
    Layers layers{.base = base,
                  .metallic = metallic,
                  .diffuse = base * (1.0F - metallic),
                  .head_on = head_on,
                  .at_grazing = reflectance,
                  .mixed_head_on = mix(head_on, base, metallic),
                  .mixed_at_grazing = mix(reflectance, 1.0F, metallic),
                  .a2 = a2,
                  .n_dot_v = n_dot_v,
                  .smith_of_eye = smith_term(n_dot_v, a2),
                  .under_sheen = 1.0F,
                  .coat = 0.0F,
                  .coat_n_dot_v = 1.0F};
    if (material.transmission > 0) layers.diffuse = layers.diffuse * (1.0F - clear_share(point.material));
    if (material.sheen > 0) {
        const Real albedo = look_up_albedo(albedo_table().sheen, layers.n_dot_v, point.material.sheen_roughness).first;
        layers.under_sheen = 1.0F - largest(point.material.sheen) * albedo;
    }
    if (material.clearcoat > 0) {
        layers.coat_n_dot_v = cosine_to_eye(point.material.clearcoat_normal, point.to_eye);
        layers.coat = point.material.clearcoat * mix(0.04F, 1.0F, grazing_share(layers.coat_n_dot_v));
    }
    TELL(layers.diffuse, layers.head_on);
    return layers;
}

}  // namespace pinhole::inline PINHOLE_ISA
