// Gives each pixel of a batch its point on the surface, interpolated from its face's corners.
#pragma once

#include "render/kernel/runs.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE UvPoint uv_point_of(const Weights& weights, const Gradient& u, const Gradient& v) {
    return {.uv = {interpolate(weights.at, u), interpolate(weights.at, v)},
            .per_x = {away_from_a(weights.per_x, u), away_from_a(weights.per_x, v)},
            .per_y = {away_from_a(weights.per_y, u), away_from_a(weights.per_y, v)}};
}

/// Finds each corner's share, and with that the uvs and how fast they change.
inline void weigh_corners(const Frame& frame, const DrawCall& call, PixelBatch& batch) {
    const bool may_be_outside = frame.grid.samples > 1;
    if (!call.has(uv_attribute)) {
        for (Pixels& pixels : batch)
            pixels.at = weights_at(batch.centre_of(pixels), batch.weight_planes.of(pixels), may_be_outside).at;
        if (call.material->fragment_shader) {
            for (Pixels& pixels : batch) pixels.uvs[0].uv = {0.0F, 0.0F};
        }
        return;
    }
    const RunAttribute& uvs = batch.of_vertices[uv_attribute];
    const bool has_second = call.clusters->second_uv != 0;
    for (Pixels& pixels : batch) {
        const Weights weights = weights_at(batch.centre_of(pixels), batch.weight_planes.of(pixels), may_be_outside);
        pixels.at = weights.at;
        pixels.uvs[0] = uv_point_of(weights, uvs[0].of(pixels), uvs[1].of(pixels));
        if (has_second) pixels.uvs[1] = uv_point_of(weights, uvs[2].of(pixels), uvs[3].of(pixels));
    }
}

/// The object's color times the vertex color. A Gouraud vertex's color has its light in it.
inline void interpolate_colors(const DrawCall& call, PixelBatch& batch) {
    const RunAttribute& color = batch.of_vertices[color_attribute];
    const bool opaque = !has_alpha(call);
    if (color_varies(call)) {
        for (Pixels& pixels : batch) {
            pixels.color =
                to_rgba(color.rgb_at(pixels, pixels.at), opaque ? Real(1.0F) : color.value_at(pixels, pixels.at, 3));
        }
    } else {
        for (Pixels& pixels : batch) {
            pixels.color = {color[0].of(pixels).at_a, color[1].of(pixels).at_a, color[2].of(pixels).at_a,
                            opaque ? Real(1.0F) : color[3].of(pixels).at_a};
        }
    }
    if (!call.has(highlight_attribute)) return;
    for (Pixels& pixels : batch) pixels.highlight = batch.of_vertices[highlight_attribute].rgb_at(pixels, pixels.at);
}

inline void interpolate_normals(const DrawCall& call, PixelBatch& batch) {
    if (call.has(face_normal)) {
        for (Pixels& pixels : batch) pixels.normal = batch.of_faces[face_normal].of(pixels);
    } else if (call.has(normal_attribute)) {
        for (Pixels& pixels : batch) pixels.normal = batch.of_vertices[normal_attribute].point_at(pixels, pixels.at);
        for (Pixels& pixels : batch) pixels.normal = nearly_normalized(pixels.normal);
    }
    if (!call.needs_tangents) return;
    const RunAttribute& own = batch.of_vertices[tangent_attribute];
    for (Pixels& pixels : batch) {
        const FourNumbers tangent = call.has(tangent_attribute)
                                        ? four_numbers(own.point_at(pixels, pixels.at), own[3].of(pixels).at_a)
                                        : batch.tangent.of(pixels);
        pixels.tangent = tangent.xyz();
        pixels.handedness = tangent.w;
    }
}

/// Each point lies on its pixel's line of sight. Unlike a mix of the corners, that stays exact on a face of any size.
inline void find_positions(const DrawCall& call, PixelBatch& batch) {
    const Lens lens = *call.lens;
    for (Pixels& pixels : batch) {
        const Vector2<Real> centre = batch.centre_of(pixels);
        const Vector2<Real> a = batch.weight_planes.of(pixels).a;
        const auto [plane, farthest] = batch.depth.of(pixels);
        const Real below_a = nearness_below_top(plane, (centre.y - a.y) * float{subpixels});
        const Real nearness = nearness_along(below_a, plane.per_x, (centre.x - a.x) * float{subpixels}, plane.nearest);
        const Point position = unproject(centre, camera_z_of(max(nearness, farthest), lens), lens);
        TELL(position);
        pixels.position = position;
    }
}

/// With four samples a pixel's centre may lie half a pixel off its face, and with one only as far as snapping moves it.
inline void find_clearance(const Frame& frame, const DrawCall& call, PixelBatch& batch) {
    const float astray = frame.grid.samples == 1 ? 0.02F : 0.25F;
    const float most_bulge = 16;
    for (Pixels& pixels : batch) {
        const Real pixel_size = pixel_size_at(pixels.position.z, *call.lens);
        pixels.smooth_normal = pixels.normal;
        pixels.clearance = astray * pixel_size;
        if (call.has(normal_attribute))
            pixels.clearance = pixels.clearance + min(batch.bulge.of(pixels), most_bulge * pixel_size);
    }
}

inline void find_surface_points(const Frame& frame, const DrawCall& call, const Tile& tile, PixelBatch& batch) {
    read_runs(frame, call, tile, batch);
    weigh_corners(frame, call, batch);
    interpolate_colors(call, batch);
    interpolate_normals(call, batch);
    if (call.needs_position) find_positions(call, batch);
    if (reads_depth_maps(frame, call)) find_clearance(frame, call, batch);
    if (!mirrors_environment(frame, call)) return;
    for (Pixels& pixels : batch)
        pixels.turn_per_pixel = call.has(normal_attribute) ? batch.turn_per_pixel.of(pixels) : Real(0.0F);
}

}  // namespace pinhole::inline PINHOLE_ISA
