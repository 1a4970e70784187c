// assimp's materials as surfaces. These formats say little about sides that their exporters keep to, so both are drawn.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.hpp"
#include "io/model/assimp/import.hpp"
#include "io/model/classic_surface.hpp"

namespace pinhole::model {
namespace {

using assimp::Role;

/// assimp turns about the texture's middle, then scales and shifts.
UvTransform uv_transform_of(const assimp::Map& map) {
    if (!map.transformed || !std::isfinite(map.radians)) return {};
    const auto [sine, cosine] = sine_cosine(map.radians * (180 / std::numbers::pi));
    const double su = map.scaling.x, sv = map.scaling.y;
    return {.u_axis = {su * cosine, sv * sine},
            .v_axis = {-su * sine, sv * cosine},
            .offset = {map.translation.x + 0.5 * su * (1 - cosine + sine),
                       map.translation.y + 0.5 * sv * (1 - cosine - sine)}};
}

class MaterialConverter {
public:
    MaterialConverter(const Import& import, const assimp::Material& material)
        : import_(import), material_(material), is_fbx_(import.dialect == Dialect::fbx) {}

    /// What assimp makes up for faces that have no material.
    bool is_stand_in() const { return material_.name == "DefaultMaterial" || material_.name == "%%%DEFAULT"; }

    Surface convert(Binding& binding) {
        if (!is_stand_in()) surface_.color = color("$clr.diffuse");
        // Physically based FBX materials keep their picture apart.
        const assimp::Map* picture = map(Role::color) != nullptr ? map(Role::color) : map(Role::base_color);
        const Color glow = color("$clr.emissive").value_or(Color{0, 0, 0});
        // Scans and labels often have all their color in the emission, over black.
        if (picture == nullptr && surface_.color && brightest_of(*surface_.color) == 0) {
            picture = map(Role::emission);
            surface_.color = Color{glow.r, glow.g, glow.b, surface_.color->a};
            surface_.unlit = picture != nullptr || brightest_of(glow) != 0;
        }
        if (picture != nullptr) take_picture(*picture, binding);
        if (const assimp::Map* mask = map(Role::opacity)) surface_.alpha_picture = mask->picture;
        surface_.opacity = opacity();
        if (surface_.unlit) return surface_;
        take_maps(binding);
        set_emission(surface_, glow);
        take_factors();
        return surface_;
    }

private:
    std::span<const float> numbers(std::string_view key) const {
        const auto found = std::ranges::find(material_.numbers, key, &assimp::Numbers::key);
        return found == material_.numbers.end() ? std::span<const float>() : found->values;
    }

    /// The first of these that the material has.
    std::optional<float> number(std::initializer_list<std::string_view> keys) const {
        for (const std::string_view key : keys) {
            if (!numbers(key).empty()) return numbers(key)[0];
        }
        return {};
    }

    std::optional<Color> color(std::string_view key) const {
        const std::span<const float> c = numbers(key);
        if (c.size() < 3) return {};
        return Color{c[0], c[1], c[2], c.size() > 3 ? c[3] : 1};
    }

    const assimp::Map* map(Role role) const {
        const auto found = std::ranges::find(material_.maps, role, &assimp::Map::role);
        return found == material_.maps.end() ? nullptr : &*found;
    }

    /// FBX multiplies TransparencyFactor by a color, but some exporters leave that black and mean the factor alone.
    float opacity() const {
        const float stated = number({"$mat.opacity"}).value_or(surface_.color.value_or(Color{}).a);
        const float factor = is_fbx_ ? number({"$mat.transparencyfactor"}).value_or(0) : 0;
        return stated >= 1 && factor > 0 && factor < 1 ? 1 - factor : stated;
    }

    void take_picture(const assimp::Map& picture, Binding& binding) {
        binding.uv_set = picture.uv_set;
        surface_.picture = picture.picture;
        surface_.wrap_u = picture.wrap_u;
        surface_.wrap_v = picture.wrap_v;
        surface_.uv_transform = uv_transform_of(picture);
        if (picture.nearest) surface_.filter = Filter::nearest;
    }

    void take_maps(Binding& binding) {
        // Exporters put normals where heights belong, and the other way round. A bump map may hold either. Blender
        // writes its roughness as the shininess, where others write the opposite.
        const bool from_blender = import_.scene.generator.find("Blender") != std::string::npos;
        const std::pair<Role, Slot> slots[] = {{Role::emission, Slot::emission},
                                               {Role::normal, Slot::bump},
                                               {Role::bump, Slot::bump},
                                               {Role::metallic, Slot::metallic},
                                               {Role::roughness, Slot::roughness},
                                               {Role::shininess, from_blender ? Slot::roughness : Slot::smoothness},
                                               {Role::occlusion, Slot::occlusion},
                                               {Role::ambient, Slot::occlusion},
                                               {Role::specular, Slot::reflectance_color}};
        for (const auto& [role, slot] : slots) {
            const assimp::Map* own = map(role);
            if (own == nullptr || surface_.map(slot)) continue;
            // Many exporters give the color's picture as the ambient one too.
            if (role == Role::ambient && (!surface_.picture || own->picture == surface_.picture)) continue;
            if (own->uv_set != binding.uv_set && !binding.second_uv_set) binding.second_uv_set = own->uv_set;
            surface_.map(slot) = Map{own->picture, uv_transform_of(*own), own->wrap_u, own->wrap_v,
                                     own->uv_set == binding.second_uv_set};
        }
        // Elsewhere this is the strength of a mirror image, which is often 1 in a material that has none.
        if (from_blender && is_fbx_) surface_.factors.metallic = number({"$mat.reflectivity"}).value_or(0);
    }

    /// A map stands in place of its number.
    void take_factors() {
        Factors& factors = surface_.factors;
        factors.metallic = number({"$mat.metallicFactor", "$raw.Maya|metalness", "$raw.3dsMax|Parameters|metalness",
                                   "$raw.3dsMax|main|metalness"})
                               .value_or(factors.metallic);
        // A Phong highlight is as wide as that of this roughness.
        const float exponent = std::max(number({"$mat.shininess"}).value_or(0), 0.0F);
        if (exponent > 0) factors.roughness = std::sqrt(std::sqrt(2 / (exponent + 2)));
        factors.roughness = number({"$raw.Maya|specularRoughness", "$raw.3dsMax|Parameters|roughness",
                                    "$raw.3dsMax|main|roughness", "$mat.roughnessFactor"})
                                .value_or(factors.roughness);
        if (number({"$raw.3dsMax|main|useGlossiness"}) == 1) {
            factors.roughness =
                1 - number({"$raw.3dsMax|main|glossiness", "$raw.3dsMax|main|roughness"}).value_or(0.5F);
        }
        if (surface_.map(Slot::metallic)) factors.metallic = 1;
        if (surface_.map(Slot::roughness) || surface_.map(Slot::smoothness)) factors.roughness = 1;
        if (const float scale = number({"$mat.bumpscaling"}).value_or(0); scale != 0) factors.normal_scale = scale;
        if (is_fbx_) factors.emission_strength *= number({"$mat.emissiveIntensity"}).value_or(1);
    }

    const Import& import_;
    const assimp::Material& material_;
    bool is_fbx_;
    Surface surface_{.picture_replaces_color = true};
};

}  // namespace

std::vector<Binding> convert_materials(Import& import, Draft& draft, Source& source) {
    for (assimp::File& picture : import.scene.pictures) {
        if (picture.bytes.empty()) source.mention(picture.name);
        draft.pictures.push_back({.name = picture.name, .bytes = std::move(picture.bytes)});
    }
    std::vector<Binding> bindings;
    for (const assimp::Material& material : import.scene.materials) {
        for (const assimp::Map& map : material.maps) {
            if (map.picture >= draft.pictures.size()) throw Error("a material's texture is out of range");
        }
        MaterialConverter converter(import, material);
        const Surface surface = converter.convert(bindings.emplace_back(Binding{.surface = draft.surfaces.size()}));
        if (converter.is_stand_in()) {
            draft.surfaces.push_back(surface);
        } else {
            add_named_surface(draft, source, material.name, surface);
        }
    }
    return bindings;
}

}  // namespace pinhole::model
