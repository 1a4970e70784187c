// Reads a material's textures for a batch of pixels.
#pragma once

#include "light/normal_map.hpp"
#include "render/kernel/batch.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Which of each pixel's `uvs` a texture is read at. A mesh without uvs shows the texture's corner.
PINHOLE_INLINE int choose_uvs(const DrawCall& call, const UvMapping& mapping, PixelBatch& batch) {
    const int own = mapping.uses_second_uvs && call.clusters->second_uv != 0 ? 1 : 0;
    if (call.has(uv_attribute) && mapping == UvMapping{.uses_second_uvs = mapping.uses_second_uvs}) return own;
    for (Pixels& pixels : batch)
        pixels.uvs[Pixels::mapped_uvs] = call.has(uv_attribute) ? mapped(pixels.uvs[own], mapping) : UvPoint{};
    return Pixels::mapped_uvs;
}

/// A model's maps mostly have one size and lie alike, and their texels are then located only once.
inline void locate_in(const DrawCall& call, const Mipmaps& texture, const UvMapping& mapping, PixelBatch& batch) {
    const TextureLayout layout{texture.levels[0].width, texture.levels[0].height, texture.wrap_u, texture.wrap_v,
                               mapping};
    if (batch.layouts_located > 0 && batch.located == layout) return;
    batch.located = layout;
    const int set = choose_uvs(call, mapping, batch);
    if (call.shading == Shading::physical) {
        for (Pixels& pixels : batch) pixels.mip_level = quick_mip_level(pixels.uvs[set], texture);
    } else {
        for (Pixels& pixels : batch) pixels.mip_level = mip_level(pixels.uvs[set], texture);
    }
    Int* last_word = batch.last_words[batch.layouts_located++ % 4];
    for (Pixels& pixels : batch) {
        TELL_AS(uv, pixels.uvs[set].uv);
        TELL_AS(mip_level, pixels.mip_level);
        locate_texels(wrapped(pixels.uvs[set].uv, texture), pixels.mip_level, texture, pixels.filter);
        // A large texture is in no cache. The next rows mostly step on through it as this one has from the last.
        const Int word = pixels.filter.finer.lower_left;
        pixels.word_ahead = word + ((word - *last_word) << 1);
        *last_word++ = word;
    }
}

/// The texels in flight take much room, so only a few groups are fetched and mixed together.
template <bool opaque>
void filter_texture(const Mipmaps& texture, PixelBatch& batch) {
    constexpr int together = 64 / lanes;
    EightTexels texels[together];
    for (int first = 0; first < batch.count; first += together) {
        Pixels* pixels = &batch.groups[first];
        const int count = std::min(together, batch.count - first);
        for (int i = 0; i < count; ++i) fetch_texels(pixels[i].filter, texture, texels[i]);
        for (int i = 0; i < count; ++i) {
            prefetch_each(texture.texels.data(), pixels[i].word_ahead);
            pixels[i].texel = mix_texels<opaque>(pixels[i].filter, texels[i]);
        }
    }
}

/// Leaves each pixel's `texel`.
[[gnu::noinline]] inline void read_texture(const DrawCall& call, const Mipmaps& texture, const UvMapping& mapping,
                                           PixelBatch& batch) {
    if (call.material->filter == Filter::trilinear) {
        locate_in(call, texture, mapping, batch);
        return (texture.opaque ? filter_texture<true> : filter_texture<false>)(texture, batch);
    }
    const int set = choose_uvs(call, mapping, batch);
    for (Pixels& pixels : batch) {
        TELL_AS(uv, pixels.uvs[set].uv);
        pixels.texel = nearest_texel(wrapped(pixels.uvs[set].uv, texture), texture);
    }
}

PINHOLE_INLINE void multiply_by_texture(const DrawCall& call, PixelBatch& batch) {
    read_texture(call, *call.texture, call.material->texture.mapping(), batch);
    const bool is_linear = call.shading == Shading::physical;
    for (Pixels& pixels : batch) {
        const Rgba own = pixels.color, texel = is_linear ? decode_srgb(pixels.texel) : pixels.texel;
        TELL(texel);
        OPERANDS(own);
        LET(textured, own * texel);
        pixels.color = textured;
    }
}

/// Gives each pixel the map's `texel` and true, or gives false if there is no such map.
PINHOLE_INLINE bool read_map(const DrawCall& call, const Texture& map, PixelBatch& batch, bool for_its_alpha = false) {
    if (map) read_texture(call, for_its_alpha ? *map.mipmaps() : without_alpha(map), map.mapping(), batch);
    return !!map;
}

/// Each pixel's value of a key: the material's number, times one channel of its map if it has one.
inline void read_number(const DrawCall& call, float number, const Texture& map, Real Rgba::*channel,
                        Real MaterialPoint::*key, PixelBatch& batch) {
    const bool has_map = number != 0 && read_map(call, map, batch, channel == &Rgba::a);
    for (Pixels& pixels : batch) pixels.material.*key = has_map ? pixels.texel.*channel * number : Real(number);
}

inline void read_color(const DrawCall& call, const Rgb& linear, const Texture& map, Rgb MaterialPoint::*key,
                       PixelBatch& batch) {
    const bool has_map = read_map(call, map, batch);
    for (Pixels& pixels : batch) pixels.material.*key = has_map ? linear * decode_srgb(to_rgb(pixels.texel)) : linear;
}

inline void read_emission(const DrawCall& call, PixelBatch& batch) {
    const Material& material = *call.material;
    const bool is_linear = call.shading == Shading::physical;
    const Rgb glow =
        (is_linear ? decode_bright_srgb(material.emission) : to_rgb(material.emission)) * material.emission_strength;
    const bool has_map = read_map(call, material.emission_texture, batch);
    for (Pixels& pixels : batch) {
        pixels.emission = glow;
        if (has_map) pixels.emission = glow * (is_linear ? decode_srgb(to_rgb(pixels.texel)) : to_rgb(pixels.texel));
    }
}

inline void read_normal_map(const DrawCall& call, PixelBatch& batch) {
    const Material& material = *call.material;
    if (!call.needs_tangents || !read_map(call, material.normal_texture, batch)) return;
    for (Pixels& pixels : batch) pixels.normal = tilted_normal(pixels, to_rgb(pixels.texel), material.normal_scale);
}

/// Fills in each pixel's MaterialPoint, as far as the material has those layers. The normal is not yet tilted.
inline void read_physical_maps(const DrawCall& call, PixelBatch& batch) {
    const Material& material = *call.material;
    const bool has_finish = read_map(call, material.metallic_roughness_texture, batch);
    for (Pixels& pixels : batch) {
        pixels.material.metallic = has_finish ? pixels.texel.b * material.metallic : Real(material.metallic);
        pixels.material.roughness = has_finish ? pixels.texel.g * material.roughness : Real(material.roughness);
    }
    if (material.occlusion_texture) {
        // One picture often holds all three.
        if (!(material.occlusion_texture == material.metallic_roughness_texture))
            read_map(call, material.occlusion_texture, batch);
        for (Pixels& pixels : batch) pixels.material.occlusion = mix(1.0F, pixels.texel.r, material.occlusion_strength);
    }
    read_number(call, material.reflectance, material.reflectance_texture, &Rgba::a, &MaterialPoint::reflectance, batch);
    read_color(call, decode_bright_srgb(material.reflectance_color), material.reflectance_color_texture,
               &MaterialPoint::reflectance_color, batch);
    if (material.clearcoat > 0) {
        read_number(call, material.clearcoat, material.clearcoat_texture, &Rgba::r, &MaterialPoint::clearcoat, batch);
        read_number(call, material.clearcoat_roughness, material.clearcoat_roughness_texture, &Rgba::g,
                    &MaterialPoint::clearcoat_roughness, batch);
        const bool is_tilted = call.needs_tangents && read_map(call, material.clearcoat_normal_texture, batch);
        for (Pixels& pixels : batch) {
            pixels.material.clearcoat_normal =
                is_tilted ? tilted_normal(pixels, to_rgb(pixels.texel), material.clearcoat_normal_scale)
                          : pixels.normal;
        }
    }
    if (material.sheen > 0) {
        read_color(call, decode_srgb(to_rgb(material.sheen_color)) * material.sheen, material.sheen_color_texture,
                   &MaterialPoint::sheen, batch);
        read_number(call, material.sheen_roughness, material.sheen_roughness_texture, &Rgba::a,
                    &MaterialPoint::sheen_roughness, batch);
    }
    if (material.transmission > 0) {
        const Axes& axes = call.placed.axes;
        const auto scale =
            static_cast<float>(length(to_double(axes.x)) + length(to_double(axes.y)) + length(to_double(axes.z))) / 3;
        read_number(call, material.transmission, material.transmission_texture, &Rgba::r, &MaterialPoint::transmission,
                    batch);
        read_number(call, material.thickness * scale, material.thickness_texture, &Rgba::g, &MaterialPoint::thickness,
                    batch);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
