// Shades a batch of pixels. They are taken through one step at a time, so that each loop is short and its turns
// overlap in the processor, and a fragment function gets them all in one call.
#pragma once

#include "render/kernel/runs.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A large texture is in no cache. The next rows of pixels mostly step on through it as this one has from the last.
PINHOLE_INLINE void prefetch_texels(const Footprint& at, Int& in_last_batch, const Mipmaps& texture) {
    prefetch_each(texture.texels.data(), at.lower_left + ((at.lower_left - in_last_batch) << 1));
    in_last_batch = at.lower_left;
}

/// The texels in flight take much room, so only a few groups go through these steps together.
template <bool opaque>
void multiply_by_filtered(const Mipmaps& texture, PixelBatch& batch) {
    constexpr int together = 64 / lanes;
    Trilinear around[together];
    for (int first = 0; first < batch.count; first += together) {
        Pixels* pixels = &batch.groups[first];
        const int count = std::min(together, batch.count - first);
        for (int i = 0; i < count; ++i)
            find_footprints(wrapped(pixels[i].uv, texture), pixels[i].mip_level, texture, around[i]);
        for (int i = 0; i < count; ++i) fetch_texels(around[i], texture);
        for (int i = 0; i < count; ++i) {
            prefetch_texels(around[i].finer, batch.last_texels[first + i], texture);
            pixels[i].color = pixels[i].color * trilinear<opaque>(around[i]);
        }
    }
}

inline void multiply_by_texels(const Drawing& drawing, PixelBatch& batch) {
    const Mipmaps& texture = *drawing.texture;
    if (drawing.material->filter == Filter::nearest) {
        for (Pixels& pixels : batch) pixels.color = pixels.color * nearest_texel(wrapped(pixels.uv, texture), texture);
        return;
    }
    for (Pixels& pixels : batch) pixels.mip_level = mip_level(pixels.step_squared, texture);
    const bool opaque = texture.opaque || drawing.layer < Layer::translucent;
    opaque ? multiply_by_filtered<true>(texture, batch) : multiply_by_filtered<false>(texture, batch);
}

/// Lights each pixel by its own normal.
inline void light_batch(const Frame& frame, const Drawing& drawing, PixelBatch& batch) {
    const Finish finish = drawing.finish;
    const Lens lens = *drawing.lens;
    const Finish matte{.specular = 0, .bands = finish.bands};
    for (Pixels& pixels : batch) pixels.sheen = nearly_normalized(pixels.sheen);
    for (Pixels& pixels : batch) {
        const Rgb light = illuminate(pixels.sheen, pixels.sheen, frame.lighting, matte).light;
        set_rgb(pixels.color, {pixels.color.r * light.r, pixels.color.g * light.g, pixels.color.b * light.b});
    }
    if (finish.specular == 0) return;
    for (Pixels& pixels : batch) pixels.to_eye = nearly_normalized(toward_eye(centre_of(pixels, batch.y), lens));
    for (const Lamp lamp : frame.lighting.lamps) {
        for (Pixels& pixels : batch) pixels.shine = blinn_squared(pixels.sheen, toward(lamp), pixels.to_eye);
        for (Pixels& pixels : batch) {
            if (!any(shows_highlight(pixels.shine, finish))) continue;
            const Rgb color{pixels.color.r, pixels.color.g, pixels.color.b};
            set_rgb(pixels.color, with_more(color, lamp.color, highlight_of(pixels.shine, finish)));
        }
    }
}

/// A lane that is not wanted lies outside the face, where values overshoot, so it repeats one that is.
PINHOLE_INLINE void put_fragments(const Real& values, Mask wanted, float* to) {
    store(to, select(wanted, values, spread(values, __builtin_ctz(lane_bits(wanted)))));
}

inline void run_fragment_shader(const Frame& frame, const Drawing& drawing, PixelBatch& batch) {
    FragmentBatch fragments;
    fragments.time = frame.time;
    fragments.count = batch.count * lanes;
    int at = 0;
    for (const Pixels& pixels : batch) {
        const Vector2<Real> centre = centre_of(pixels, batch.y);
        const auto& [r, g, b, a] = pixels.color;
        const Real given[]{centre.x, centre.y, r, g, b, a, pixels.uv.x, pixels.uv.y};
        const std::array named{&fragments.x, &fragments.y, &fragments.r, &fragments.g,
                               &fragments.b, &fragments.a, &fragments.u, &fragments.v};
        for (std::size_t i = 0; i < named.size(); ++i) put_fragments(given[i], pixels.wanted, &(*named[i])[at]);
        for (std::size_t i = 0; i < fragments.values.size(); ++i) {
            const PerRun<Ramp>& ramps = batch.ramps[values_attribute + i / 4][i % 4];
            put_fragments(drawing.has_values() ? value_at(pixels, ramps) : Real(0.0F), pixels.wanted,
                          &fragments.values[i][at]);
        }
        at += lanes;
    }
    drawing.material->fragment_shader.run(fragments);
    at = 0;
    for (Pixels& pixels : batch) {
        pixels.color = {load(&fragments.r[at]), load(&fragments.g[at]), load(&fragments.b[at]), load(&fragments.a[at])};
        at += lanes;
    }
}

/// Gives each of the batch's pixels its color.
inline void shade_pixels(const Frame& frame, const Tile& tile, PixelBatch& batch) {
    const Drawing& drawing = frame.drawing(batch.look);
    interpolate_batch(frame, drawing, tile, batch);
    if (drawing.texture != nullptr) multiply_by_texels(drawing, batch);
    if (drawing.lights_pixels()) {
        light_batch(frame, drawing, batch);
    } else if (drawing.shading == Shading::flat) {
        for (Pixels& pixels : batch) pixels.color = lit(pixels.color, batch.light_on_face.of(pixels));
    } else if (drawing.has_sheen()) {
        for (Pixels& pixels : batch) {
            pixels.color = pixels.color + Rgba{pixels.sheen.x, pixels.sheen.y, pixels.sheen.z, 0.0F};
        }
    }
    if (drawing.material->fragment_shader) run_fragment_shader(frame, drawing, batch);
    if (const std::optional<float>& cutoff = drawing.material->alpha_cutoff) {
        for (Pixels& pixels : batch) pixels.color.a = select(pixels.color.a < *cutoff, Real(0.0F), Real(1.0F));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
