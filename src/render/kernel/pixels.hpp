// Gives a batch of pixels their colors. `shade_pixels`, at the end, is the table of contents. The pixels take one step
// at a time together, so that each loop is short and its turns overlap in the processor.
#pragma once

#include "render/kernel/fragment_function.hpp"
#include "render/kernel/maps.hpp"
#include "render/kernel/surface_points.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Gouraud shading with shadows: each pixel lights the three corners with its own share of each light, and mixes them.
[[gnu::noinline]] inline void shade_corners(const Frame& frame, const DrawCall& call, PixelBatch& batch) {
    for (Pixels& pixels : batch) {
        LambertPoint corner[1];
        corner[0].unshadowed = pixels.unshadowed;
        const Real shares[]{1.0F - pixels.at.b - pixels.at.c, pixels.at.b, pixels.at.c};
        Shaded sum{gray(0.0F), gray(0.0F)};
        for (int k = 0; k < 3; ++k) {
            HEADING("corner", k);
            const Barycentric at{k == 1 ? 1.0F : 0.0F, k == 2 ? 1.0F : 0.0F};
            set_rgb(corner[0].color, batch.of_vertices[color_attribute].rgb_at(pixels, at));
            corner[0].normal = batch.of_vertices[normal_attribute].point_at(pixels, at);
            TELL_AS(normal, corner[0].normal);
            set_position(corner[0], batch.position.point_at(pixels, at), call);
            shade_by_lambert(corner, *call.material, frame.lighting);
            sum = {sum.color + to_rgb(corner[0].color) * shares[k], sum.highlight + corner[0].highlight * shares[k]};
        }
        set_rgb(pixels.color, sum.color);
        pixels.highlight = sum.highlight;
    }
}

/// Each pixel is lit by its own normal. A flat face with shadows on it is still lit as at its middle.
inline void shade_each_pixel(const Frame& frame, const DrawCall& call, PixelBatch& batch) {
    const Material& material = *call.material;
    const bool is_physical = call.shading == Shading::physical;
    if (is_physical) read_physical_maps(call, batch);
    read_normal_map(call, batch);

    Point own_positions[PixelBatch::capacity];
    const bool is_flat = call.shading == Shading::flat;
    for (int i = 0; is_flat && i < batch.count; ++i) {
        own_positions[i] = batch.groups[i].position;
        set_position(batch.groups[i], batch.of_faces[face_middle].of(batch.groups[i]), call);
    }
    if (!is_flat && (is_physical || material.specular != 0)) {
        const Lens lens = *call.lens;
        for (Pixels& pixels : batch) pixels.to_eye = nearly_normalized(toward_eye(batch.centre_of(pixels), lens));
    }
    shade(batch, material, frame.lighting);
    for (int i = 0; is_flat && i < batch.count; ++i) batch.groups[i].position = own_positions[i];
}

/// A flat face was lit once, as if it were white.
PINHOLE_INLINE void use_light_on_faces(const DrawCall& call, PixelBatch& batch) {
    for (Pixels& pixels : batch) {
        const Point light = batch.of_faces[face_light].of(pixels);
        set_rgb(pixels.color, lit(to_rgb(pixels.color), {light.x, light.y, light.z}));
        if (!call.has(face_highlight)) continue;
        const Point highlight = batch.of_faces[face_highlight].of(pixels);
        pixels.highlight = {highlight.x, highlight.y, highlight.z};
    }
}

/// Adds light that the surface's own color does not tint.
PINHOLE_INLINE void add_on_top(Rgb SurfacePoint::*light, PixelBatch& batch) {
    for (Pixels& pixels : batch) {
        const Rgb lit = to_rgb(pixels.color), own_light = pixels.*light;
        OPERANDS(lit, own_light);
        LET(color, lit + own_light);
        set_rgb(pixels.color, color);
    }
}

inline void add_fog(const Frame& frame, const DrawCall& call, const Fog& fog, PixelBatch& batch) {
    for (Pixels& pixels : batch) {
        if (call.is_glass) pixels.see_through = in_fog(pixels.see_through, pixels.position.z, fog, gray(0.0F));
        set_rgb(pixels.color, in_fog(to_rgb(pixels.color), pixels.position.z, fog, to_rgb(frame.output.background)));
    }
}

inline void shade_pixels(const Frame& frame, const Tile& tile, PixelBatch& batch) {
    const DrawCall& call = frame.calls[batch.call];
    const Material& material = *call.material;
    const bool is_gouraud = call.shading == Shading::gouraud;
    batch.layouts_located = 0;

    find_surface_points(frame, call, tile, batch);
    if (call.shades_pixels && !frame.lighting.shadows.empty()) find_shadows(batch, frame.lighting);
    if (call.shades_pixels && is_gouraud) shade_corners(frame, call, batch);
    if (call.texture != nullptr) multiply_by_texture(call, batch);
    if (call.glows) read_emission(call, batch);
    if (call.shades_pixels && !is_gouraud) shade_each_pixel(frame, call, batch);
    if (call.has(face_light)) use_light_on_faces(call, batch);
    if ((is_gouraud || call.shading == Shading::flat) && material.specular != 0)
        add_on_top(&SurfacePoint::highlight, batch);
    if (call.glows && call.shading != Shading::physical) add_on_top(&SurfacePoint::emission, batch);

    if (material.fragment_shader) run_fragment_function(frame, call, batch);
    if (frame.lighting.fog && call.needs_position) add_fog(frame, call, *frame.lighting.fog, batch);
    if (const std::optional<float>& cutoff = material.alpha_cutoff) {
        for (Pixels& pixels : batch) pixels.color.a = select(pixels.color.a < *cutoff, Real(0.0F), Real(1.0F));
    }
    // To a light, the parts that a map makes glass of are holes.
    if (call.is_glass && frame.output.depths && read_map(call, material.transmission_texture, batch)) {
        for (Pixels& pixels : batch) pixels.color.a = pixels.color.a * (1.0F - pixels.texel.r * material.transmission);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
