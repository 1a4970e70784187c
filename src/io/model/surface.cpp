#include "io/model/surface.hpp"

#include <algorithm>
#include <cmath>

namespace pinhole::model {
namespace {

/// In the order of Slot.
constexpr std::array map_members{&Material::emission_texture,           &Material::normal_texture,
                                 &Material::metallic_roughness_texture, &Material::occlusion_texture,
                                 &Material::reflectance_texture,        &Material::reflectance_color_texture,
                                 &Material::clearcoat_texture,          &Material::clearcoat_roughness_texture,
                                 &Material::clearcoat_normal_texture,   &Material::sheen_color_texture,
                                 &Material::sheen_roughness_texture,    &Material::transmission_texture,
                                 &Material::thickness_texture};
static_assert(map_members.size() == static_cast<std::size_t>(Slot::metallic));

constexpr float far_too_much = 1e9F;

/// NaN becomes `high`.
float within(float x, float low, float high) { return x < low ? low : x < high ? x : high; }
float in_unit_range(float x) { return within(x, 0, 1); }
Color within(const Color& c, float high) { return {within(c.r, 0, high), within(c.g, 0, high), within(c.b, 0, high)}; }

bool is_same(const UvTransform& a, const UvTransform& b) {
    return a.u_axis == b.u_axis && a.v_axis == b.v_axis && a.offset == b.offset;
}

double area_of(const UvTransform& t) { return t.u_axis.x * t.v_axis.y - t.u_axis.y * t.v_axis.x; }

/// What is left of a map's transform for uvs that `baked` has been applied to.
UvMapping mapping_of(const Map& map, const UvTransform& baked) {
    const UvTransform& t = map.uv_transform;
    const UvTransform b = map.uses_second_uvs ? UvTransform{} : baked;
    if (is_same(t, b)) return {.uses_second_uvs = map.uses_second_uvs};
    const auto undo_and_apply = [&](const Vec2& uv, const Vec2& offset) {
        const double u = (b.v_axis.y * uv.x - b.v_axis.x * uv.y) / area_of(b);
        const double v = (b.u_axis.x * uv.y - b.u_axis.y * uv.x) / area_of(b);
        const auto tame = [](double x) { return std::abs(x) < far_too_much ? static_cast<float>(x) : 0; };
        return Vec2f{tame(t.u_axis.x * u + t.v_axis.x * v + offset.x),
                     tame(t.u_axis.y * u + t.v_axis.y * v + offset.y)};
    };
    return {undo_and_apply({1, 0}, {}), undo_and_apply({0, 1}, {}),
            undo_and_apply({-b.offset.x, -b.offset.y}, t.offset), map.uses_second_uvs};
}

void add_maps(const Surface& surface, Textures& textures, Material& material) {
    const UvTransform baked = baked_transform(surface);
    const auto picture_of = [](const std::optional<Map>& map) {
        return map ? std::optional(map->picture) : std::nullopt;
    };
    const auto texture_of = [&](Blend blend, const std::optional<Map>& first, const std::optional<Map>& second = {},
                                float factor = 1) {
        const std::optional<Map>& laid = first ? first : second;
        if (!laid) return Texture();
        const Texture texture =
            textures.texture(blend, picture_of(first), picture_of(second), laid->wrap_u, laid->wrap_v, factor);
        return texture ? texture.with_mapping(mapping_of(*laid, baked)) : texture;
    };
    for (std::size_t slot = 0; slot < map_members.size(); ++slot)
        material.*map_members[slot] = texture_of(Blend::plain, surface.maps[slot]);

    if (!material.normal_texture) material.normal_texture = texture_of(Blend::bump, surface.map(Slot::bump));
    Texture& metallic_roughness = material.metallic_roughness_texture;
    if (!metallic_roughness && surface.map(Slot::smoothness) && !surface.map(Slot::roughness))
        metallic_roughness =
            texture_of(Blend::smoothness_metallic, surface.map(Slot::smoothness), surface.map(Slot::metallic));
    if (!metallic_roughness)
        metallic_roughness =
            texture_of(Blend::roughness_metallic, surface.map(Slot::roughness), surface.map(Slot::metallic));
    if (metallic_roughness) return;
    metallic_roughness = texture_of(Blend::glossiness, surface.map(Slot::glossiness), {}, 1 - material.roughness);
    if (metallic_roughness) material.roughness = 1;
}

void add_factors(const Factors& f, Material& material) {
    material.emission = within(f.emission, 1);
    material.emission_strength = within(f.emission_strength, 0, far_too_much);
    material.normal_scale = within(f.normal_scale, -far_too_much, far_too_much);
    material.metallic = in_unit_range(f.metallic);
    material.roughness = in_unit_range(f.roughness);
    material.occlusion_strength = in_unit_range(f.occlusion_strength);
    material.ior = within(f.ior, 0, far_too_much);
    material.reflectance = in_unit_range(f.reflectance);
    material.reflectance_color = within(f.reflectance_color, far_too_much);
    material.clearcoat = in_unit_range(f.clearcoat);
    material.clearcoat_roughness = in_unit_range(f.clearcoat_roughness);
    material.clearcoat_normal_scale = within(f.clearcoat_normal_scale, -far_too_much, far_too_much);
    material.sheen = in_unit_range(f.sheen);
    material.sheen_color = within(f.sheen_color, 1);
    material.sheen_roughness = in_unit_range(f.sheen_roughness);
    material.transmission = in_unit_range(f.transmission);
    material.thickness = within(f.thickness, 0, far_too_much);
    material.attenuation_color = within(f.attenuation_color, 1);
    if (const float distance = f.attenuation_distance.value_or(0); distance > 0 && std::isfinite(distance))
        material.attenuation_distance = distance;
}

/// x^(1/2.4), which is the cube root of x^(5/4), by Newton's method: the C library's pow differs between machines.
double gamma_curve(double x) {
    const double cube = x * std::sqrt(std::sqrt(x));
    double root = std::sqrt(x);
    for (int step = 0; step < 6; ++step) root = (2 * root + cube / (root * root)) / 3;
    return root;
}

}  // namespace

Color srgb_from_linear(const Color& linear, float brightest) {
    const auto encoded = [&](float channel) {
        const float x = within(channel, 0, brightest);
        return x == 1 ? 1 : static_cast<float>(x <= 0.0031308F ? 12.92 * x : 1.055 * gamma_curve(x) - 0.055);
    };
    return {encoded(linear.r), encoded(linear.g), encoded(linear.b), linear.a};
}

UvTransform baked_transform(const Surface& surface) {
    const UvTransform& t = surface.uv_transform;
    const auto differs = [&](const std::optional<Map>& map) {
        return map && !map->uses_second_uvs && !is_same(map->uv_transform, t);
    };
    const bool can_be_undone = std::abs(area_of(t)) > 1e-12;
    return can_be_undone || std::ranges::none_of(surface.maps, differs) ? t : UvTransform{};
}

Material material_of(const Surface& surface, Textures& textures) {
    Material material{.color = within(surface.color.value_or(Color{}), 1),
                      .opacity = in_unit_range(surface.opacity),
                      .texture = textures.texture(Blend::color, surface.picture, surface.alpha_picture, surface.wrap_u,
                                                  surface.wrap_v),
                      .filter = surface.filter,
                      .alpha_cutoff = surface.alpha_cutoff,
                      .shading = surface.unlit         ? Shading::unlit
                                 : surface.is_physical ? Shading::physical
                                                       : Shading::gouraud,
                      .cull = surface.one_sided ? Cull::back : Cull::none};
    if (material.texture)
        material.texture =
            material.texture.with_mapping(mapping_of({.uv_transform = surface.uv_transform}, baked_transform(surface)));
    add_factors(surface.factors, material);
    add_maps(surface, textures, material);
    return material;
}

Material fitted_to(const MeshData& mesh, const Surface& surface, Material material) {
    if (mesh.normals.empty() && material.shading == Shading::gouraud) material.shading = Shading::flat;
    if (mesh.uvs.empty()) material.texture = {};
    if (material.texture && surface.picture && surface.picture_replaces_color) material.color = {};
    for (const auto member : map_members) {
        Texture& texture = material.*member;
        UvMapping mapping = texture.mapping();
        mapping.uses_second_uvs &= !mesh.second_uvs.empty();
        texture = mapping.uses_second_uvs || !mesh.uvs.empty() ? texture.with_mapping(mapping) : Texture();
    }
    return material;
}

}  // namespace pinhole::model
