// assimp's materials as surfaces.
#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.hpp"
#include "io/model/assimp/import.hpp"

namespace pinhole::model {
namespace {

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value otherwise) {
    material.Get(key, type, index, otherwise);
    return otherwise;
}

std::optional<Color> color_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiColor4D color;
    if (material.Get(key, type, index, color) != AI_SUCCESS) return {};
    return Color{color.r, color.g, color.b, color.a};
}

bool is_black(const Color& color) { return color.r == 0 && color.g == 0 && color.b == 0; }

Wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

/// assimp turns about the texture's middle, then scales and shifts.
UvTransform uv_transform_of(const aiUVTransform& t, bool gltf) {
    const auto [sine, cosine] = sine_cosine(t.mRotation * (180 / std::numbers::pi));
    const double su = t.mScaling.x, sv = t.mScaling.y;
    if (gltf) {
        // It reworks KHR_texture_transform, which scales first and has v running down, into a shift of its own.
        const double u_offset = t.mTranslation.x - 0.5 * su * (1 - cosine - sine);
        const double v_offset = 0.5 * sv * (cosine - sine - 1) + 1 - sv - t.mTranslation.y;
        return {.u_axis = {cosine * su, -sine * su},
                .v_axis = {sine * sv, cosine * sv},
                .offset = {u_offset - sine * sv, 1 - v_offset - cosine * sv}};
    }
    return {.u_axis = {su * cosine, sv * sine},
            .v_axis = {-su * sine, sv * cosine},
            .offset = {t.mTranslation.x + 0.5 * su * (1 - cosine + sine),
                       t.mTranslation.y + 0.5 * sv * (1 - cosine - sine)}};
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, const Bundle& bundle, Draft& draft)
        : scene_(scene), draft_(draft), gltf2_(bundle.gltf_version == 2) {}

    Binding convert(unsigned number) {
        const aiMaterial& material = *scene_.mMaterials[number];
        Surface surface;
        Binding binding{.surface = draft_.surfaces.size()};
        if (!is_stand_in(number)) surface.color = color_of(material, AI_MATKEY_COLOR_DIFFUSE);
        // Physically based FBX materials keep their picture apart.
        take_picture(material, aiTextureType_DIFFUSE, surface, binding);
        if (!surface.picture) take_picture(material, aiTextureType_BASE_COLOR, surface, binding);
        if (!surface.picture && surface.color && is_black(*surface.color)) take_glow(material, surface, binding);
        gltf2_ ? read_gltf_rules(material, surface) : read_classic_rules(material, surface);
        draft_.surfaces.push_back(surface);
        return binding;
    }

private:
    /// What assimp makes up for faces that have no material.
    bool is_stand_in(unsigned number) const {
        if (gltf2_) return number + 1 == scene_.mNumMaterials;
        const aiString name = property(*scene_.mMaterials[number], AI_MATKEY_NAME, aiString());
        return name == aiString(AI_DEFAULT_MATERIAL_NAME) || name == aiString("%%%DEFAULT");
    }

    std::optional<std::size_t> picture_of(const aiMaterial& material, aiTextureType type) {
        const std::string name = property(material, AI_MATKEY_TEXTURE(type, 0), aiString()).C_Str();
        if (name.empty()) return {};
        const auto [known, is_new] = pictures_.try_emplace(name, draft_.pictures.size());
        if (!is_new) return known->second;
        Picture& picture = draft_.pictures.emplace_back(Picture{.name = name});
        // With no height, its width counts the bytes of a picture file.
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
            embedded != nullptr && embedded->mHeight == 0) {
            picture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        }
        return known->second;
    }

    void take_picture(const aiMaterial& material, aiTextureType type, Surface& surface, Binding& binding) {
        surface.picture = picture_of(material, type);
        if (!surface.picture) return;
        binding.uv_channel = property(material, AI_MATKEY_UVWSRC(type, 0), 0);
        read_sampler(material, type, surface);
    }

    /// Scans and labels often have all their color in the emission, over black.
    void take_glow(const aiMaterial& material, Surface& surface, Binding& binding) {
        take_picture(material, aiTextureType_EMISSIVE, surface, binding);
        const Color glow = color_of(material, AI_MATKEY_COLOR_EMISSIVE).value_or(Color{0, 0, 0});
        surface.color = Color{glow.r, glow.g, glow.b, surface.color->a};
        surface.unlit = surface.picture || !is_black(glow);
    }

    void read_sampler(const aiMaterial& material, aiTextureType type, Surface& surface) const {
        constexpr int gl_nearest = 9728;
        surface.wrap_u = wrap_of(property<int>(material, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap));
        surface.wrap_v = wrap_of(property<int>(material, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap));
        if (property(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gl_nearest)
            surface.filter = Filter::nearest;
        aiUVTransform transform;
        if (material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS) {
            surface.uv_transform = uv_transform_of(transform, gltf2_);
        }
    }

    static void read_gltf_rules(const aiMaterial& material, Surface& surface) {
        if (surface.color) {
            surface.opacity = surface.color->a;
            surface.color = srgb_from_linear(*surface.color);
        }
        const aiString mode = property(material, AI_MATKEY_GLTF_ALPHAMODE, aiString());
        if (mode == aiString("MASK")) {
            surface.alpha_cutoff = property(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
        } else if (mode != aiString("BLEND")) {
            surface.opacity = 1;
            surface.alpha_cutoff = 0;
        }
        surface.one_sided = !property(material, AI_MATKEY_TWOSIDED, false);
        surface.unlit |= property(material, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
    }

    /// The older formats say little about sides that their exporters keep to, so both are drawn.
    void read_classic_rules(const aiMaterial& material, Surface& surface) {
        surface.picture_replaces_color = true;
        surface.opacity = property(material, AI_MATKEY_OPACITY, surface.color.value_or(Color{}).a);
        surface.alpha_picture = picture_of(material, aiTextureType_OPACITY);
    }

    const aiScene& scene_;
    Draft& draft_;
    bool gltf2_;
    std::map<std::string, std::size_t> pictures_;
};

}  // namespace

std::vector<Binding> convert_materials(const aiScene& scene, const Bundle& bundle, Draft& draft) {
    MaterialConverter converter(scene, bundle, draft);
    std::vector<Binding> bindings(scene.mNumMaterials);
    for (unsigned i = 0; i < scene.mNumMaterials; ++i) bindings[i] = converter.convert(i);
    return bindings;
}

}  // namespace pinhole::model
