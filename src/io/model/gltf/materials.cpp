// A glTF's materials and their extensions, as surfaces.
#include <fmt/format.h>

#include <numbers>

#include "geometry/angle.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

Color linear_color(const Value& value, double otherwise) {
    const auto [r, g, b] = value.numbers<3>({otherwise, otherwise, otherwise});
    return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
            value.size() > 3 ? value.item(3).real(1) : 1};
}

Color color_in(const Value& value, double otherwise, float brightest = 1) {
    return srgb_from_linear(linear_color(value, otherwise), brightest);
}

Wrap wrap_in(const Value& mode) {
    constexpr std::size_t clamp_to_edge = 33071, mirrored_repeat = 33648;
    return mode.whole(0) == clamp_to_edge     ? Wrap::clamp
           : mode.whole(0) == mirrored_repeat ? Wrap::mirror
                                              : Wrap::repeat;
}

/// KHR_texture_transform scales, turns and shifts, with v running down. So v is flipped on the way in and out.
UvTransform uv_transform_in(const Value& json) {
    const auto [u_offset, v_offset] = json["offset"].numbers<2>({0, 0});
    const auto [u_scale, v_scale] = json["scale"].numbers<2>({1, 1});
    const auto [sine, cosine] = sine_cosine(json["rotation"].number(0) * (180 / std::numbers::pi));
    return {.u_axis = {cosine * u_scale, sine * u_scale},
            .v_axis = {-sine * v_scale, cosine * v_scale},
            .offset = {u_offset + sine * v_scale, 1 - v_offset - cosine * v_scale}};
}

}  // namespace

class Materials::Reader {
public:
    explicit Reader(Materials& materials) : materials_(materials), root_(materials.file_.root) {}

    Surface surface;
    Binding binding;

    void read(const Value& json) {
        if (const Value older = json.extension("KHR_materials_pbrSpecularGlossiness")) {
            read_specular_glossiness(older);
        } else {
            read_metallic_roughness(json);
        }
        if (!json) surface.color.reset();
        read_coverage(json);
        surface.unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
        // Its other members are there for readers that lack the extension.
        if (surface.unlit) return;

        Factors& f = surface.factors;
        f.emission = color_in(json["emissiveFactor"], 0);
        f.emission_strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].real(1);
        take(Slot::emission, json["emissiveTexture"]);
        f.normal_scale = json["normalTexture"]["scale"].real(1);
        take(Slot::normal, json["normalTexture"]);
        f.occlusion_strength = json["occlusionTexture"]["strength"].real(1);
        take(Slot::occlusion, json["occlusionTexture"]);
        read_layers(json.extension("KHR_materials_clearcoat"), json.extension("KHR_materials_sheen"));
        read_glass(json.extension("KHR_materials_transmission"), json.extension("KHR_materials_volume"));
        binding.needs_tangents = surface.map(Slot::normal) || surface.map(Slot::clearcoat_normal);
    }

private:
    void read_base(const Value& factor, const Value& texture) {
        surface.color = color_in(factor, 1);
        surface.opacity = surface.color->a;
        const std::optional<Map> map = map_in(texture);
        if (!map) return;
        surface.picture = map->picture;
        surface.uv_transform = map->uv_transform;
        surface.wrap_u = map->wrap_u, surface.wrap_v = map->wrap_v;
        constexpr std::size_t nearest = 9728;
        if (sampler_of(texture)["magFilter"].whole(0) == nearest) surface.filter = Filter::nearest;
    }

    void read_metallic_roughness(const Value& json) {
        const Value pbr = json["pbrMetallicRoughness"], specular = json.extension("KHR_materials_specular");
        read_base(pbr["baseColorFactor"], pbr["baseColorTexture"]);
        Factors& f = surface.factors;
        f.metallic = pbr["metallicFactor"].real(1);
        f.roughness = pbr["roughnessFactor"].real(1);
        take(Slot::metallic_roughness, pbr["metallicRoughnessTexture"]);
        f.ior = json.extension("KHR_materials_ior")["ior"].real(1.5F);
        f.reflectance = specular["specularFactor"].real(1);
        take(Slot::reflectance, specular["specularTexture"]);
        constexpr float brightest = 1000;
        f.reflectance_color = color_in(specular["specularColorFactor"], 1, brightest);
        take(Slot::reflectance_color, specular["specularColorTexture"]);
    }

    /// With an ior of 0, the specular color is all that a dielectric reflects, as this older model has it.
    void read_specular_glossiness(const Value& json) {
        read_base(json["diffuseFactor"], json["diffuseTexture"]);
        Factors& f = surface.factors;
        f.metallic = f.ior = 0;
        f.reflectance_color = color_in(json["specularFactor"], 1);
        f.roughness = 1 - json["glossinessFactor"].real(1);
        take(Slot::reflectance_color, json["specularGlossinessTexture"]);
        surface.map(Slot::glossiness) = surface.map(Slot::reflectance_color);
    }

    void read_coverage(const Value& json) {
        const std::string_view mode = json["alphaMode"].text();
        if (mode == "MASK") {
            surface.alpha_cutoff = json["alphaCutoff"].real(0.5F);
        } else if (mode != "BLEND") {
            surface.opacity = 1;
            surface.alpha_cutoff = 0;
        }
        surface.one_sided = !json["doubleSided"].flag(false);
    }

    void read_layers(const Value& clearcoat, const Value& sheen) {
        Factors& f = surface.factors;
        f.clearcoat = clearcoat["clearcoatFactor"].real(0);
        take(Slot::clearcoat, clearcoat["clearcoatTexture"]);
        f.clearcoat_roughness = clearcoat["clearcoatRoughnessFactor"].real(0);
        take(Slot::clearcoat_roughness, clearcoat["clearcoatRoughnessTexture"]);
        f.clearcoat_normal_scale = clearcoat["clearcoatNormalTexture"]["scale"].real(1);
        take(Slot::clearcoat_normal, clearcoat["clearcoatNormalTexture"]);
        if (!sheen) return;
        f.sheen = 1;
        f.sheen_color = color_in(sheen["sheenColorFactor"], 0);
        take(Slot::sheen_color, sheen["sheenColorTexture"]);
        f.sheen_roughness = sheen["sheenRoughnessFactor"].real(0);
        take(Slot::sheen_roughness, sheen["sheenRoughnessTexture"]);
    }

    void read_glass(const Value& transmission, const Value& volume) {
        Factors& f = surface.factors;
        f.transmission = transmission["transmissionFactor"].real(0);
        take(Slot::transmission, transmission["transmissionTexture"]);
        f.thickness = volume["thicknessFactor"].real(0);
        take(Slot::thickness, volume["thicknessTexture"]);
        f.attenuation_color = color_in(volume["attenuationColor"], 1);
        if (volume["attenuationDistance"]) f.attenuation_distance = volume["attenuationDistance"].real(0);
    }

    void take(Slot slot, const Value& reference) { surface.map(slot) = map_in(reference); }

    Value sampler_of(const Value& reference) const {
        const Value index = reference["index"].item_of(root_["textures"])["sampler"];
        return index ? index.item_of(root_["samplers"]) : index;
    }

    /// The first set of uvs that is asked for becomes the mesh's `uvs`, and the next its `second_uvs`.
    std::optional<Map> map_in(const Value& reference) {
        if (!reference["index"]) return {};
        const std::optional<std::size_t> picture = materials_.picture_of(reference["index"].item_of(root_["textures"]));
        if (!picture) return {};
        const Value transform = reference.extension("KHR_texture_transform"), sampler = sampler_of(reference);
        const std::size_t set = transform["texCoord"].whole(reference["texCoord"].whole(0));
        if (!binding.uv_set) binding.uv_set = set;
        if (set != binding.uv_set && !binding.second_uv_set) binding.second_uv_set = set;
        if (set != binding.uv_set && set != binding.second_uv_set) {
            warn(materials_.file_.source,
                 fmt::format("a material has a map on TEXCOORD_{}, and only two sets of uvs are read for each", set));
            return {};
        }
        return Map{*picture, uv_transform_in(transform), wrap_in(sampler["wrapS"]), wrap_in(sampler["wrapT"]),
                   set != binding.uv_set};
    }

    Materials& materials_;
    Value root_;
};

std::optional<std::size_t> Materials::picture_of(const Value& texture) {
    const Value images = file_.root["images"];
    const Value index = texture["source"] ? texture["source"] : texture.extension("EXT_texture_webp")["source"];
    if (!index) {
        for (const std::string_view name : texture["extensions"].keys()) {
            const Value other = texture.extension(name)["source"];
            if (!other || !unread_images_.insert(other.index_into(images)).second) continue;
            file_.source.go_without(
                fmt::format("image {} is a texture of {}, which is not read; save it as PNG, JPEG or WebP",
                            other.whole(), printable(name)));
        }
        return {};
    }
    const auto [known, is_new] = pictures_.try_emplace(index.index_into(images), draft_.pictures.size());
    if (!is_new) return known->second;

    const Value image = index.item_of(images), uri = image["uri"];
    Picture& picture = draft_.pictures.emplace_back();
    if (uri && !is_data_uri(uri.text())) {
        picture.name = uri.text();
        return known->second;
    }
    picture.name = image.name().empty() ? fmt::format("image {}", known->first) : image.name();
    picture.bytes = uri ? bytes_of_data_uri(uri) : std::string(file_.buffers.view(image["bufferView"]));
    if (picture.bytes.empty()) image.fail("the image has no bytes");
    file_.buffers.spend(image, static_cast<double>(picture.bytes.size()));
    return known->second;
}

Binding Materials::bind(const Value& index) {
    const Value list = file_.root["materials"];
    const auto [known, is_new] = bindings_.try_emplace(index ? std::optional(index.index_into(list)) : std::nullopt);
    if (!is_new) return known->second;
    const Value json = index ? index.item_of(list) : index;
    Reader reader(*this);
    reader.read(json);
    reader.binding.surface = draft_.surfaces.size();
    reader.surface.is_physical = true;
    draft_.surfaces.push_back(reader.surface);
    draft_.surface_names.resize(draft_.surfaces.size());
    draft_.surface_names.back() = json.name();
    return known->second = reader.binding;
}

}  // namespace pinhole::model::gltf
