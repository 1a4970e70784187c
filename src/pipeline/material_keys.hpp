// Every key of a material, listed once. The scene file, the viewer's panel and the comparison all come from this table.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "pinhole/material.hpp"

namespace pinhole {

/// What a number, or each channel of a color, may be.
struct KeyRange {
    static constexpr double unlimited = std::numeric_limits<float>::max();

    double low = 0, high = 1;
    double usual_high = high;  ///< Where a slider ends. A larger value can still be typed.
    bool above_low = false;    ///< `low` itself is refused.

    static constexpr KeyRange from(double low, double usual_high) { return {low, unlimited, usual_high}; }
};

/// The heading under which a panel shows a key.
enum class KeyGroup { surface, highlight, metal, emission, relief, reflectance, clearcoat, sheen, glass, drawing };

struct MaterialKey {
    template <class... Field>
    using MemberOf = std::variant<Field Material::*...>;

    std::string_view name;
    MemberOf<float, int, Color, Texture, std::optional<float>, std::optional<Color>, Filter, Shading, Draw, Cull,
             Winding>
        member;
    KeyGroup group;
    KeyRange range{};
};

/// A row for each field of Material but the two shaders, which no file or panel can give.
inline constexpr auto material_keys = std::to_array<MaterialKey>({
    {"color", &Material::color, KeyGroup::surface},
    {"opacity", &Material::opacity, KeyGroup::surface},
    {"texture", &Material::texture, KeyGroup::surface},
    {"filter", &Material::filter, KeyGroup::surface},
    {"alpha_cutoff", &Material::alpha_cutoff, KeyGroup::surface},
    {"shading", &Material::shading, KeyGroup::surface},

    {"specular", &Material::specular, KeyGroup::highlight, KeyRange::from(0, 2)},
    {"shininess", &Material::shininess, KeyGroup::highlight, KeyRange::from(0, 256)},
    {"bands", &Material::bands, KeyGroup::highlight, KeyRange::from(1, 12)},

    {"metallic", &Material::metallic, KeyGroup::metal},
    {"roughness", &Material::roughness, KeyGroup::metal},
    {"metallic_roughness_texture", &Material::metallic_roughness_texture, KeyGroup::metal},

    {"emission", &Material::emission, KeyGroup::emission},
    {"emission_strength", &Material::emission_strength, KeyGroup::emission, KeyRange::from(0, 10)},
    {"emission_texture", &Material::emission_texture, KeyGroup::emission},

    {"normal_texture", &Material::normal_texture, KeyGroup::relief},
    {"normal_scale", &Material::normal_scale, KeyGroup::relief, KeyRange::from(-KeyRange::unlimited, 3)},
    {"occlusion_texture", &Material::occlusion_texture, KeyGroup::relief},
    {"occlusion_strength", &Material::occlusion_strength, KeyGroup::relief},

    {"ior", &Material::ior, KeyGroup::reflectance, KeyRange::from(0, 3)},
    {"reflectance", &Material::reflectance, KeyGroup::reflectance},
    {"reflectance_texture", &Material::reflectance_texture, KeyGroup::reflectance},
    {"reflectance_color", &Material::reflectance_color, KeyGroup::reflectance, KeyRange::from(0, 1)},
    {"reflectance_color_texture", &Material::reflectance_color_texture, KeyGroup::reflectance},

    {"clearcoat", &Material::clearcoat, KeyGroup::clearcoat},
    {"clearcoat_texture", &Material::clearcoat_texture, KeyGroup::clearcoat},
    {"clearcoat_roughness", &Material::clearcoat_roughness, KeyGroup::clearcoat},
    {"clearcoat_roughness_texture", &Material::clearcoat_roughness_texture, KeyGroup::clearcoat},
    {"clearcoat_normal_texture", &Material::clearcoat_normal_texture, KeyGroup::clearcoat},
    {"clearcoat_normal_scale", &Material::clearcoat_normal_scale, KeyGroup::clearcoat,
     KeyRange::from(-KeyRange::unlimited, 3)},

    {"sheen", &Material::sheen, KeyGroup::sheen},
    {"sheen_color", &Material::sheen_color, KeyGroup::sheen},
    {"sheen_color_texture", &Material::sheen_color_texture, KeyGroup::sheen},
    {"sheen_roughness", &Material::sheen_roughness, KeyGroup::sheen},
    {"sheen_roughness_texture", &Material::sheen_roughness_texture, KeyGroup::sheen},

    {"transmission", &Material::transmission, KeyGroup::glass},
    {"transmission_texture", &Material::transmission_texture, KeyGroup::glass},
    {"thickness", &Material::thickness, KeyGroup::glass, KeyRange::from(0, 2)},
    {"thickness_texture", &Material::thickness_texture, KeyGroup::glass},
    {"attenuation_color", &Material::attenuation_color, KeyGroup::glass},
    {"attenuation_distance", &Material::attenuation_distance, KeyGroup::glass, {0, KeyRange::unlimited, 5, true}},

    {"draw", &Material::draw, KeyGroup::drawing},
    {"wire_color", &Material::wire_color, KeyGroup::drawing},
    {"line_width", &Material::line_width, KeyGroup::drawing, {0, limits::stroke, 10, true}},
    {"point_size", &Material::point_size, KeyGroup::drawing, {0, limits::stroke, 20, true}},
    {"cull", &Material::cull, KeyGroup::drawing},
    {"front", &Material::front, KeyGroup::drawing},
});

/// Calls `visit(key, member)` for each row in order, with the member pointer in its own type.
template <class Visit>
constexpr void for_each_material_key(Visit&& visit) {
    [&]<std::size_t... Row>(std::index_sequence<Row...>) {
        (visit(material_keys[Row], std::get<material_keys[Row].member.index()>(material_keys[Row].member)), ...);
    }
    (std::make_index_sequence<material_keys.size()>());
}

enum class Compare { all_keys, all_but_color_and_opacity };

/// Whether the two agree in their keys. A shader equals only its own copies.
inline bool same_material(const Material& a, const Material& b, Compare compare = Compare::all_keys) {
    bool same = a.vertex_shader == b.vertex_shader && a.fragment_shader == b.fragment_shader;
    for_each_material_key([&](const MaterialKey& key, auto member) {
        const bool counts = compare == Compare::all_keys || (key.name != "color" && key.name != "opacity");
        same = same && (!counts || a.*member == b.*member);
    });
    return same;
}

}  // namespace pinhole
