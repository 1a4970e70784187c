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
    Real centre_x, nearness;
    int x;          ///< Of the first, within the tile.
    int only_face;  ///< If all lanes show the same; else 0.

    Rgba color;
    Point sheen;  ///< A normal, or a highlight that was lit at the corners.
    Point to_eye;
    Real shine;
    Uv uv;
    Real step_squared, mip_level;
    Trilinear footprints;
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

PINHOLE_INLINE Vector2<Real> centre_of(const Pixels& pixels, int y) {
    return {pixels.centre_x, static_cast<float>(y) + 0.5F};
}

/// Lanes that all show one face read its records once, which is far cheaper than a record for each.
PINHOLE_INLINE Fields fields_of(const void* records, int number) {
    return load_one_record(static_cast<const Attribute*>(records) + number);
}

struct EachLane {
    Int number;
};

PINHOLE_INLINE Fields fields_of(const void* records, const EachLane& lane) {
    return load_fields(records, lane.number << 2);
}

PINHOLE_INLINE std::array<int, 3> vertices_of(int face, const Faces& faces) {
    return {faces.corners[face].a, faces.corners[face].b, faces.corners[face].c};
}

PINHOLE_INLINE std::array<EachLane, 3> vertices_of(const EachLane& face, const Faces& faces) {
    const Fields corners = fields_of(faces.corners.data(), face);
    return {{{bits_of(corners.first)}, {bits_of(corners.second)}, {bits_of(corners.third)}}};
}

template <class Face>
PINHOLE_INLINE Weights weigh(const Face& face, const Vector2<Real>& centre, bool may_be_outside, const Faces& faces) {
    const Fields first = fields_of(faces.weight_planes[0].data(), face);
    const Fields second = fields_of(faces.weight_planes[1].data(), face);
    return weights_at(centre,
                      {.a = {first.first, first.second},
                       .b = {second.first, second.second},
                       .c = {second.third, second.fourth},
                       .total = {first.third, first.fourth}},
                      may_be_outside);
}

template <class Vertex>
PINHOLE_INLINE Fields attribute_at(const std::array<Vertex, 3>& vertices, const Shares& shares, int kind,
                                   const Tile& tile) {
    const Attribute* values = tile.vertices.attributes[kind].data();
    return interpolate(shares, fields_of(values, vertices[0]), fields_of(values, vertices[1]),
                       fields_of(values, vertices[2]));
}

/// What a batch's pixels take from their corners.
struct Needs {
    bool may_be_outside, color, alpha, sheen, uv;
    const Mipmaps* texture;
};

template <class Face>
PINHOLE_INLINE void interpolate_pixels(const Face& face, const Needs& needs, int y, const Tile& tile, Pixels& pixels) {
    const Weights weights = weigh(face, centre_of(pixels, y), needs.may_be_outside, tile.faces);
    const auto vertices = vertices_of(face, tile.faces);
    if (needs.color) {
        const Fields color = attribute_at(vertices, weights.shares, color_attribute, tile);
        pixels.color.r = color.first, pixels.color.g = color.second, pixels.color.b = color.third;
        if (needs.alpha) pixels.color.a = color.fourth;
    }
    if (needs.sheen) {
        const Fields sheen = attribute_at(vertices, weights.shares, sheen_attribute, tile);
        pixels.sheen = {sheen.first, sheen.second, sheen.third};
    }
    if (!needs.uv) return;
    const Attribute* uvs = tile.vertices.attributes[uv_attribute].data();
    const Fields a = fields_of(uvs, vertices[0]);
    const Fields b = fields_of(uvs, vertices[1]);
    const Fields c = fields_of(uvs, vertices[2]);
    const Fields uv = interpolate(weights.shares, a, b, c);
    pixels.uv = {uv.first, uv.second};
    if (needs.texture == nullptr) return;
    const Uv per_x{away_from_a(weights.per_x, a.first, b.first, c.first),
                   away_from_a(weights.per_x, a.second, b.second, c.second)};
    const Uv per_y{away_from_a(weights.per_y, a.first, b.first, c.first),
                   away_from_a(weights.per_y, a.second, b.second, c.second)};
    pixels.step_squared = texels_squared(per_x, per_y, *needs.texture);
}

PINHOLE_INLINE void interpolate_all(const Needs& needs, const Tile& tile, PixelBatch& batch) {
    const int y = batch.y;
    for (Pixels& pixels : batch) {
        if (pixels.only_face != 0) {
            interpolate_pixels(pixels.only_face, needs, y, tile, pixels);
        } else {
            interpolate_pixels(EachLane{pixels.face}, needs, y, tile, pixels);
        }
    }
}

/// base = the object's color * the vertex color. A Gouraud vertex's color has its light in it.
inline void interpolate_batch(const Frame& frame, const Drawing& drawing, const Tile& tile, PixelBatch& batch) {
    const Needs needs{.may_be_outside = frame.grid.samples > 1,
                      .color = drawing.colors_vertices(),
                      .alpha = drawing.has_vertex_colors,
                      .sheen = drawing.has_sheen(),
                      .uv = drawing.has_uvs(),
                      .texture = drawing.texture};
    const Rgba color = to_rgba(drawing.color);
    if (!needs.color) {
        for (Pixels& pixels : batch) pixels.color = color;
    } else if (!needs.alpha) {
        for (Pixels& pixels : batch) pixels.color.a = color.a;
    }
    if (!needs.uv && (drawing.texture != nullptr || drawing.material->fragment_shader)) {
        for (Pixels& pixels : batch) pixels.uv = {0.0F, 0.0F}, pixels.step_squared = 0.0F;
    }
    // The commonest needs are spelled out, so that the compiler makes loops that leave the rest out.
    if (needs.color && !needs.alpha && !needs.sheen && !needs.uv)
        return interpolate_all({needs.may_be_outside, true, false, false, false, nullptr}, tile, batch);
    if (!needs.color && needs.sheen && !needs.uv)
        return interpolate_all({needs.may_be_outside, false, false, true, false, nullptr}, tile, batch);
    interpolate_all(needs, tile, batch);
}

inline void multiply_by_texels(const Drawing& drawing, PixelBatch& batch) {
    const Mipmaps& texture = *drawing.texture;
    if (drawing.material->filter == Filter::nearest) {
        for (Pixels& pixels : batch) pixels.color = pixels.color * nearest_texel(wrapped(pixels.uv, texture), texture);
        return;
    }
    for (Pixels& pixels : batch) pixels.mip_level = mip_level(pixels.step_squared, texture);
    for (Pixels& pixels : batch)
        find_footprints(wrapped(pixels.uv, texture), pixels.mip_level, texture, pixels.footprints);
    if (texture.opaque || drawing.layer < Layer::translucent) {
        for (Pixels& pixels : batch) pixels.color = pixels.color * trilinear<true>(pixels.footprints, texture);
    } else {
        for (Pixels& pixels : batch) pixels.color = pixels.color * trilinear<false>(pixels.footprints, texture);
    }
}

/// Lights each pixel by its own normal.
inline void light_batch(const Frame& frame, const Drawing& drawing, PixelBatch& batch) {
    const Finish finish = drawing.finish;
    const Lens lens = *drawing.lens;
    const Finish matte{.specular = 0, .bands = finish.bands};
    for (Pixels& pixels : batch) pixels.sheen = nearly_normalized(pixels.sheen);
    for (Pixels& pixels : batch) {
        const Rgb light = illuminate(pixels.sheen, pixels.sheen, frame.lighting, matte).light;
        pixels.color.r = pixels.color.r * light.r, pixels.color.g = pixels.color.g * light.g,
        pixels.color.b = pixels.color.b * light.b;
    }
    if (finish.specular == 0) return;
    for (Pixels& pixels : batch) pixels.to_eye = nearly_normalized(toward_eye(centre_of(pixels, batch.y), lens));
    for (const Lamp lamp : frame.lighting.lamps) {
        for (Pixels& pixels : batch) pixels.shine = blinn_squared(pixels.sheen, toward(lamp), pixels.to_eye);
        for (Pixels& pixels : batch) {
            if (!any(shows_highlight(pixels.shine, finish))) continue;
            const Rgb color = with_more({pixels.color.r, pixels.color.g, pixels.color.b}, lamp.color,
                                        highlight_of(pixels.shine, finish));
            pixels.color.r = color.r, pixels.color.g = color.g, pixels.color.b = color.b;
        }
    }
}

/// What was worked out once for a flat face.
PINHOLE_INLINE Illumination light_on_face(Int face, const Drawing& drawing, const Faces& faces) {
    const auto& tone = faces.tone;
    const Rgb light{gather(tone[0].data(), face), gather(tone[1].data(), face), gather(tone[2].data(), face)};
    if (drawing.finish.specular == 0) return {light, {0.0F, 0.0F, 0.0F}};
    return {light, {gather(tone[3].data(), face), gather(tone[4].data(), face), gather(tone[5].data(), face)}};
}

/// Its faces are blended a span at a time, so each group of pixels shows one face.
inline void run_fragment_shader(const Frame& frame, const Drawing& drawing, const Tile& tile, PixelBatch& batch) {
    FragmentBatch fragments;
    fragments.time = frame.time;
    fragments.count = batch.count * lanes;
    int at = 0;
    for (const Pixels& pixels : batch) {
        const Vector2<Real> centre = centre_of(pixels, batch.y);
        const Shares shares = drawing.has_values()
                                  ? weigh(pixels.only_face, centre, frame.grid.samples > 1, tile.faces).shares
                                  : Shares{0.0F, 0.0F};
        store(&fragments.x[at], centre.x), store(&fragments.y[at], centre.y);
        store(&fragments.r[at], pixels.color.r), store(&fragments.g[at], pixels.color.g);
        store(&fragments.b[at], pixels.color.b), store(&fragments.a[at], pixels.color.a);
        store(&fragments.u[at], pixels.uv.x), store(&fragments.v[at], pixels.uv.y);
        for (int half = 0; half < 2; ++half) {
            Fields values{0.0F, 0.0F, 0.0F, 0.0F};
            if (drawing.has_values())
                values = attribute_at(vertices_of(pixels.only_face, tile.faces), shares, values_attribute + half, tile);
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
    interpolate_batch(frame, drawing, tile, batch);
    if (drawing.texture != nullptr) multiply_by_texels(drawing, batch);
    if (drawing.lights_pixels()) {
        light_batch(frame, drawing, batch);
    } else if (drawing.shading == Shading::flat) {
        for (Pixels& pixels : batch) pixels.color = lit(pixels.color, light_on_face(pixels.face, drawing, tile.faces));
    } else if (drawing.has_sheen()) {
        for (Pixels& pixels : batch)
            pixels.color = pixels.color + Rgba{pixels.sheen.x, pixels.sheen.y, pixels.sheen.z, 0.0F};
    }
    if (drawing.material->fragment_shader) run_fragment_shader(frame, drawing, tile, batch);
    if (const std::optional<float>& cutoff = drawing.material->alpha_cutoff) {
        for (Pixels& pixels : batch) pixels.color.a = select(pixels.color.a < *cutoff, Real(0.0F), Real(1.0F));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
