// Shades pixels of one row and one drawing, a lane for each. They are queued and taken through one step at a time, so
// that each loop is short and free of choices, and a fragment function gets them all in one call.
#pragma once

#include "pipeline/interpolate.hpp"
#include "pipeline/texture.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Neighbouring pixels, each with the face that it shows.
struct Pixels {
    Int face;     ///< Of the batch's drawing, in every lane.
    Mask wanted;  ///< The lanes whose color is asked for.
    int x;        ///< Of the first, within the tile.
    Real nearness;

    VertexNumbers vertices;
    Shares shares;
    Uv uv;
    Real mip_level;
    Rgba color;
};

struct PixelBatch {
    static constexpr int capacity = FragmentBatch::capacity / lanes;

    int y = 0;  ///< On the screen.
    std::int32_t drawing = 0;
    int count = 0;
    std::array<Pixels, capacity> groups;

    Pixels* begin() { return groups.data(); }
    Pixels* end() { return groups.data() + count; }
};

PINHOLE_INLINE Subpixel centre_of(const Pixels& pixels, int y, const Tile& tile) {
    return {((lane_numbers() + (tile.rect.left + pixels.x)) << subpixel_bits) + subpixels / 2,
            y * subpixels + subpixels / 2};
}

PINHOLE_INLINE Vector2<Real> in_pixels(const Subpixel& at) {
    return {to_real(at.x) * (1.0F / subpixels), to_real(at.y) * (1.0F / subpixels)};
}

PINHOLE_INLINE Fields attribute_at(const Pixels& pixels, int kind, const Tile& tile) {
    const Attribute* values = tile.vertices.attributes[kind].data();
    const auto& [a, b, c] = pixels.vertices;
    return interpolate(pixels.shares, load_fields(values, a << 2), load_fields(values, b << 2),
                       load_fields(values, c << 2));
}

PINHOLE_INLINE Weights weigh(Pixels& pixels, int y, const Tile& tile) {
    const Fields corners = load_fields(tile.faces.corners.data(), pixels.face << 2);
    pixels.vertices = {bits_of(corners.first), bits_of(corners.second), bits_of(corners.third)};
    const ScreenVertex* on_screen = tile.vertices.on_screen.data();
    const Weights weights =
        weights_at(centre_of(pixels, y, tile), load_corner(on_screen, pixels.vertices.a),
                   load_corner(on_screen, pixels.vertices.b), load_corner(on_screen, pixels.vertices.c));
    pixels.shares = weights.shares;
    return weights;
}

PINHOLE_INLINE void find_uv(Pixels& pixels, const Weights& weights, const Mipmaps* texture, const Tile& tile) {
    const Attribute* uvs = tile.vertices.attributes[uv_attribute].data();
    const Fields a = load_fields(uvs, pixels.vertices.a << 2);
    const Fields b = load_fields(uvs, pixels.vertices.b << 2);
    const Fields c = load_fields(uvs, pixels.vertices.c << 2);
    const Fields uv = interpolate(weights.shares, a, b, c);
    pixels.uv = {uv.first, uv.second};
    if (texture == nullptr) return;
    const Uv per_x{away_from_a(weights.per_x, a.first, b.first, c.first),
                   away_from_a(weights.per_x, a.second, b.second, c.second)};
    const Uv per_y{away_from_a(weights.per_y, a.first, b.first, c.first),
                   away_from_a(weights.per_y, a.second, b.second, c.second)};
    pixels.mip_level = mip_level(per_x, per_y, *texture);
}

PINHOLE_INLINE Rgba texel_of(const Pixels& pixels, const Drawing& drawing) {
    const Mipmaps& texture = *drawing.texture;
    const Uv uv = wrapped(pixels.uv, texture);
    if (drawing.material->filter == Filter::nearest) return nearest_texel(uv, texture);
    return texture.opaque ? trilinear<true>(uv, pixels.mip_level, texture)
                          : trilinear<false>(uv, pixels.mip_level, texture);
}

PINHOLE_INLINE Point normal_at(const Pixels& pixels, const Tile& tile) {
    const Fields normal = attribute_at(pixels, sheen_attribute, tile);
    return normalized({normal.first, normal.second, normal.third});
}

PINHOLE_INLINE Illumination light_on(const Pixels& pixels, int y, const Frame& frame, const Drawing& drawing,
                                     const Tile& tile) {
    Point to_eye{0.0F, 0.0F, -1.0F};
    if (drawing.finish.specular != 0)
        to_eye = normalized(toward_eye(in_pixels(centre_of(pixels, y, tile)), *drawing.lens));
    return illuminate(normal_at(pixels, tile), to_eye, frame.lighting, drawing.finish);
}

/// What was worked out once for a flat face.
PINHOLE_INLINE Illumination light_on_face(Int face, const Drawing& drawing, const Faces& faces) {
    const auto& tone = faces.tone;
    const Rgb light{gather(tone[0].data(), face), gather(tone[1].data(), face), gather(tone[2].data(), face)};
    if (drawing.finish.specular == 0) return {light, {0.0F, 0.0F, 0.0F}};
    return {light, {gather(tone[3].data(), face), gather(tone[4].data(), face), gather(tone[5].data(), face)}};
}

inline void run_fragment_shader(const Frame& frame, const Drawing& drawing, const Tile& tile, PixelBatch& batch) {
    FragmentBatch fragments;
    fragments.time = frame.time;
    fragments.count = batch.count * lanes;
    int at = 0;
    for (const Pixels& pixels : batch) {
        const Vector2<Real> centre = in_pixels(centre_of(pixels, batch.y, tile));
        store(&fragments.x[at], centre.x), store(&fragments.y[at], centre.y);
        store(&fragments.r[at], pixels.color.r), store(&fragments.g[at], pixels.color.g);
        store(&fragments.b[at], pixels.color.b), store(&fragments.a[at], pixels.color.a);
        store(&fragments.u[at], pixels.uv.x), store(&fragments.v[at], pixels.uv.y);
        for (int half = 0; half < 2; ++half) {
            Fields values{0.0F, 0.0F, 0.0F, 0.0F};
            if (drawing.has_values()) values = attribute_at(pixels, values_attribute + half, tile);
            store(&fragments.values[4 * half][at], values.first),
                store(&fragments.values[4 * half + 1][at], values.second);
            store(&fragments.values[4 * half + 2][at], values.third),
                store(&fragments.values[4 * half + 3][at], values.fourth);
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
    const Drawing& drawing = frame.drawing(batch.drawing);
    const int y = batch.y;
    if (drawing.has_uvs()) {
        for (Pixels& pixels : batch) find_uv(pixels, weigh(pixels, y, tile), drawing.texture, tile);
    } else {
        for (Pixels& pixels : batch) weigh(pixels, y, tile), pixels.uv = {0.0F, 0.0F}, pixels.mip_level = 0.0F;
    }

    // base = the object's color * the vertex color * the texel. A Gouraud vertex's color has its light in it.
    if (drawing.colors_vertices()) {
        for (Pixels& pixels : batch) {
            const auto [r, g, b, a] = attribute_at(pixels, color_attribute, tile);
            pixels.color = {r, g, b, a};
        }
    } else {
        for (Pixels& pixels : batch) pixels.color = to_rgba(drawing.color);
    }
    if (drawing.texture != nullptr) {
        for (Pixels& pixels : batch) pixels.color = pixels.color * texel_of(pixels, drawing);
    }

    if (drawing.lights_pixels()) {
        for (Pixels& pixels : batch) pixels.color = lit(pixels.color, light_on(pixels, y, frame, drawing, tile));
    } else if (drawing.shading == Shading::flat) {
        for (Pixels& pixels : batch) pixels.color = lit(pixels.color, light_on_face(pixels.face, drawing, tile.faces));
    } else if (drawing.has_sheen()) {
        for (Pixels& pixels : batch) {
            const Fields highlight = attribute_at(pixels, sheen_attribute, tile);
            pixels.color = pixels.color + Rgba{highlight.first, highlight.second, highlight.third, 0.0F};
        }
    }

    if (drawing.material->fragment_shader) run_fragment_shader(frame, drawing, tile, batch);
    if (const std::optional<float>& cutoff = drawing.material->alpha_cutoff) {
        for (Pixels& pixels : batch) pixels.color.a = select(pixels.color.a < *cutoff, Real(0.0F), Real(1.0F));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
