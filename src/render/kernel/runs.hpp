// What a batch's pixels take from their faces' corners: first read for each run, then interpolated for each pixel.
#pragma once

#include "render/kernel/batch.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Whether the corners of a look's faces have different colors, or all have the object's.
PINHOLE_INLINE bool color_varies(const Drawing& look) {
    return look.has_vertex_colors || look.shading == Shading::gouraud;
}

template <int parts>
PINHOLE_INLINE void set_ramps(int run, const Fields& a, const Fields& b, const Fields& c,
                              std::array<PerRun<Ramp>, 4>& ramps) {
    ramps[0].set(run, ramp_of(a.first, b.first, c.first));
    ramps[1].set(run, ramp_of(a.second, b.second, c.second));
    if (parts > 2) ramps[2].set(run, ramp_of(a.third, b.third, c.third));
    if (parts > 3) ramps[3].set(run, ramp_of(a.fourth, b.fourth, c.fourth));
}

/// The first `parts` numbers of an attribute, for the runs from `run` on.
template <int parts>
PINHOLE_INLINE void read_attribute(int kind, int run, const VertexNumbers& vertices, const Tile& tile,
                                   PixelBatch& batch) {
    const Attribute* values = tile.vertices.attributes[kind].data();
    set_ramps<parts>(run, load_fields(values, vertices.a << 2), load_fields(values, vertices.b << 2),
                     load_fields(values, vertices.c << 2), batch.ramps[kind]);
}

/// What was worked out once for a flat face.
PINHOLE_INLINE Illumination light_on_face(Int face, const Drawing& look, const Faces& faces) {
    const Fields light = load_fields(faces.light.data(), face << 2);
    const Fields highlight =
        look.finish.specular == 0 ? Fields{0.0F, 0.0F, 0.0F, 0.0F} : load_fields(faces.highlight.data(), face << 2);
    return {{light.first, light.second, light.third}, {highlight.first, highlight.second, highlight.third}};
}

/// A lane for each run.
inline void read_faces(const Drawing& look, const Tile& tile, PixelBatch& batch) {
    // Lanes past the last run, and pixels that are not wanted, repeat it.
    const int count = batch.run_count;
    store(&batch.face_of_run[count], Int(batch.face_of_run[count - 1]));
    VertexNumbers of_runs[most_runs / lanes];
    for (int run = 0; run <= count; run += lanes) {
        of_runs[run / lanes] =
            vertex_numbers_in(load_fields(tile.faces.corners.data(), load(&batch.face_of_run[run]) << 2));
    }
    for (int run = 0; run <= count; run += lanes) {
        const VertexNumbers& vertices = of_runs[run / lanes];
        const Corner a = load_corner(tile.vertices.on_screen.data(), vertices.a);
        const Corner b = load_corner(tile.vertices.on_screen.data(), vertices.b);
        const Corner c = load_corner(tile.vertices.on_screen.data(), vertices.c);
        batch.weight_planes.set(run, weight_planes_of(a, b, c));
    }
    for (int run = 0; run <= count; run += lanes) {
        const VertexNumbers& vertices = of_runs[run / lanes];
        if (!color_varies(look)) {
            const Fields color = load_fields(tile.vertices.attributes[color_attribute].data(), vertices.a << 2);
            set_ramps<4>(run, color, color, color, batch.ramps[color_attribute]);
        } else if (look.layer < Layer::translucent) {
            read_attribute<3>(color_attribute, run, vertices, tile, batch);
        } else {
            read_attribute<4>(color_attribute, run, vertices, tile, batch);
        }
        if (look.has_sheen()) read_attribute<3>(sheen_attribute, run, vertices, tile, batch);
        if (look.has_uvs()) read_attribute<2>(uv_attribute, run, vertices, tile, batch);
        for (int half = 0; look.has_values() && half < 2; ++half) {
            read_attribute<4>(values_attribute + half, run, vertices, tile, batch);
        }
        if (look.shading == Shading::flat)
            batch.light_on_face.set(run, light_on_face(load(&batch.face_of_run[run]), look, tile.faces));
    }
}

PINHOLE_INLINE Real value_at(const Pixels& pixels, const PerRun<Ramp>& ramps) {
    return interpolate(pixels.shares, ramps.of(pixels));
}

PINHOLE_INLINE Weights weigh(const Pixels& pixels, const PixelBatch& batch, bool may_be_outside) {
    return weights_at(centre_of(pixels, batch.y), batch.weight_planes.of(pixels), may_be_outside);
}

/// Gives each pixel its shares, and with them its uv and how fast that changes.
inline void weigh_batch(const Frame& frame, const Drawing& look, PixelBatch& batch) {
    const bool may_be_outside = frame.grid.samples > 1;
    if (!look.has_uvs()) {
        for (Pixels& pixels : batch) pixels.shares = weigh(pixels, batch, may_be_outside).shares;
        if (look.texture == nullptr && !look.material->fragment_shader) return;
        for (Pixels& pixels : batch) pixels.uv.x = pixels.uv.y = pixels.step_squared = 0.0F;
        return;
    }
    const Mipmaps* texture = look.texture;
    for (Pixels& pixels : batch) {
        const Weights weights = weigh(pixels, batch, may_be_outside);
        const Ramp u = batch.ramps[uv_attribute][0].of(pixels);
        const Ramp v = batch.ramps[uv_attribute][1].of(pixels);
        pixels.shares = weights.shares;
        pixels.uv = {interpolate(weights.shares, u), interpolate(weights.shares, v)};
        if (texture == nullptr) continue;
        const Uv per_x{away_from_a(weights.per_x, u), away_from_a(weights.per_x, v)};
        const Uv per_y{away_from_a(weights.per_y, u), away_from_a(weights.per_y, v)};
        pixels.step_squared = texels_squared(per_x, per_y, *texture);
    }
}

/// base = the object's color * the vertex color. A Gouraud vertex's color has its light in it.
inline void interpolate_colors(const Drawing& look, PixelBatch& batch) {
    const auto& [r, g, b, a] = batch.ramps[color_attribute];
    const bool opaque = look.layer < Layer::translucent;
    if (color_varies(look)) {
        for (Pixels& pixels : batch) {
            pixels.color = {value_at(pixels, r), value_at(pixels, g), value_at(pixels, b),
                            opaque ? Real(1.0F) : value_at(pixels, a)};
        }
    } else {
        for (Pixels& pixels : batch) {
            pixels.color = {r.of(pixels).at_a, g.of(pixels).at_a, b.of(pixels).at_a,
                            opaque ? Real(1.0F) : a.of(pixels).at_a};
        }
    }
}

inline void interpolate_batch(const Frame& frame, const Drawing& look, const Tile& tile, PixelBatch& batch) {
    read_faces(look, tile, batch);
    weigh_batch(frame, look, batch);
    interpolate_colors(look, batch);
    if (!look.has_sheen()) return;
    const auto& ramps = batch.ramps[sheen_attribute];
    for (Pixels& pixels : batch) {
        pixels.sheen = {value_at(pixels, ramps[0]), value_at(pixels, ramps[1]), value_at(pixels, ramps[2])};
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
