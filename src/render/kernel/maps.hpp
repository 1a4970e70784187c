// Reads a material's textures for a batch of pixels.
#pragma once

#include "light/normal_map.hpp"
#include "render/kernel/batch.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Where a texture lies on each pixel. A mesh without uvs shows the texture's corner.
class TexturePlaces {
public:
    PINHOLE_INLINE TexturePlaces(const DrawCall& call, const UvMapping& mapping)
        : mapping_(mapping),
          set_(mapping.uses_second_uvs && call.clusters->second_uv != 0 ? 1 : 0),
          has_uvs_(call.has(uv_attribute)),
          is_moved_(!(mapping == UvMapping{.uses_second_uvs = mapping.uses_second_uvs})) {}

    PINHOLE_INLINE UvPoint of(const Pixels& pixels) const {
        if (!has_uvs_) return {{0.0F, 0.0F}, {0.0F, 0.0F}, {0.0F, 0.0F}};
        return is_moved_ ? mapped(pixels.uvs[set_], mapping_) : pixels.uvs[set_];
    }

private:
    const UvMapping& mapping_;
    int set_;
    bool has_uvs_, is_moved_;
};

/// The texels in flight take much room, so only a few groups go through the filter's steps together.
template <bool opaque>
void filter_texture(const Mipmaps& texture, const TexturePlaces& places, PixelBatch& batch) {
    constexpr int together = 64 / lanes;
    Int* last_texels = batch.last_texels[batch.textures_read++ % 4];
    Real levels[PixelBatch::capacity];
    for (int i = 0; i < batch.count; ++i) levels[i] = mip_level(places.of(batch.groups[i]), texture);
    Trilinear filters[together];
    for (int first = 0; first < batch.count; first += together) {
        Pixels* pixels = &batch.groups[first];
        const int count = std::min(together, batch.count - first);
        for (int i = 0; i < count; ++i) {
            const Uv uv = places.of(pixels[i]).uv;
            const Real mip_level = levels[first + i];
            TELL(uv, mip_level);
            filters[i].locate(wrapped(uv, texture), mip_level, texture);
        }
        for (int i = 0; i < count; ++i) filters[i].fetch(texture);
        for (int i = 0; i < count; ++i) {
            // A large texture is in no cache. The next rows mostly step on through it as this one has from the last.
            const Int word = filters[i].first_word();
            prefetch_each(texture.texels.data(), word + ((word - last_texels[first + i]) << 1));
            last_texels[first + i] = word;
            pixels[i].texel = filters[i].template mixed<opaque>();
        }
    }
}

/// Leaves each pixel's `texel`.
[[gnu::noinline]] inline void read_texture(const DrawCall& call, const Mipmaps& texture, const UvMapping& mapping,
                                           PixelBatch& batch) {
    const TexturePlaces places(call, mapping);
    if (call.material->filter == Filter::nearest) {
        for (Pixels& pixels : batch) {
            const Uv uv = places.of(pixels).uv;
            TELL(uv);
            pixels.texel = nearest_texel(wrapped(uv, texture), texture);
        }
    } else {
        (texture.opaque ? filter_texture<true> : filter_texture<false>)(texture, places, batch);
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
