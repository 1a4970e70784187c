// A batch of pixels of one row and one drawing, a lane for each, and what they take from their faces' corners.
#pragma once

#include "pipeline/interpolate.hpp"
#include "pipeline/texture.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Pixels of one row, each with the face that it shows.
struct Pixels {
    Int face;     ///< Of the batch's drawing, in every lane.
    Mask wanted;  ///< The lanes whose color is asked for.
    Real centre_x, nearness;
    int x;          ///< Where their colors go.
    int only_face;  ///< If all lanes show the same; else 0.

    Rgba color;
    Point sheen;  ///< A normal, or a highlight that was lit at the corners.
    Point to_eye;
    Real shine;  ///< The square of n . half for the light in hand.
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

PINHOLE_INLINE void set_rgb(Rgba& color, const Rgb& rgb) {
    color.r = rgb.r;
    color.g = rgb.g;
    color.b = rgb.b;
}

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
    bool may_be_outside = false, color = false, alpha = false, sheen = false, uv = false;
    const Mipmaps* texture = nullptr;
};

template <class Face>
PINHOLE_INLINE void interpolate_pixels(const Face& face, const Needs& needs, int y, const Tile& tile, Pixels& pixels) {
    const Weights weights = weigh(face, centre_of(pixels, y), needs.may_be_outside, tile.faces);
    const auto vertices = vertices_of(face, tile.faces);
    if (needs.color) {
        const Fields color = attribute_at(vertices, weights.shares, color_attribute, tile);
        set_rgb(pixels.color, {color.first, color.second, color.third});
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
        for (Pixels& pixels : batch) {
            pixels.uv = {0.0F, 0.0F};
            pixels.step_squared = 0.0F;
        }
    }
    // The commonest needs are spelled out, so that the compiler makes loops that leave the rest out.
    const bool outside = needs.may_be_outside;
    if (needs.color && !needs.alpha && !needs.sheen) {
        if (!needs.uv) return interpolate_all({.may_be_outside = outside, .color = true}, tile, batch);
        return interpolate_all({.may_be_outside = outside, .color = true, .uv = true, .texture = needs.texture}, tile,
                               batch);
    }
    if (!needs.color && needs.sheen && !needs.uv)
        return interpolate_all({.may_be_outside = outside, .sheen = true}, tile, batch);
    interpolate_all(needs, tile, batch);
}

}  // namespace pinhole::inline PINHOLE_ISA
