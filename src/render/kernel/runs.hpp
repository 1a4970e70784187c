// Reads what a batch's pixels need of their faces, a lane for each run.
#pragma once

#include "light/normal_map.hpp"
#include "light/shadow.hpp"
#include "render/kernel/batch.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Whether the corners of a draw call's faces have different colors, or all have the object's.
PINHOLE_INLINE bool color_varies(const DrawCall& call) {
    return call.has_vertex_colors || call.shading == Shading::gouraud;
}

/// Whether its pixels have alphas of their own.
PINHOLE_INLINE bool has_alpha(const DrawCall& call) { return call.layer >= Layer::translucent && !call.may_be_opaque; }

template <class Value>
struct AtCorners {
    Value a, b, c;
};

PINHOLE_INLINE AtCorners<FourNumbers> attribute_at(const FaceCorners& corners, int attribute, const Tile& tile) {
    const Attribute* values = tile.vertices.attributes[attribute].data();
    return {load_record<FourNumbers>(values, corners.a), load_record<FourNumbers>(values, corners.b),
            load_record<FourNumbers>(values, corners.c)};
}

/// Of the first few `numbers` of an attribute, for the runs from `run` on.
template <int numbers>
PINHOLE_INLINE void set_gradients(int run, const AtCorners<FourNumbers>& at, RunAttribute& gradients) {
    gradients[0].set(run, gradient_of(at.a.x, at.b.x, at.c.x));
    gradients[1].set(run, gradient_of(at.a.y, at.b.y, at.c.y));
    if (numbers > 2) gradients[2].set(run, gradient_of(at.a.z, at.b.z, at.c.z));
    if (numbers > 3) gradients[3].set(run, gradient_of(at.a.w, at.b.w, at.c.w));
}

template <int numbers>
PINHOLE_INLINE void read_attribute(int attribute, int run, const FaceCorners& corners, const Tile& tile,
                                   PixelBatch& batch) {
    set_gradients<numbers>(run, attribute_at(corners, attribute, tile), batch.of_vertices[attribute]);
}

PINHOLE_INLINE void read_attributes(const DrawCall& call, int run, const FaceCorners& corners, const Tile& tile,
                                    PixelBatch& batch) {
    if (!color_varies(call)) {
        const auto color = load_record<FourNumbers>(tile.vertices.attributes[color_attribute].data(), corners.a);
        set_gradients<4>(run, {color, color, color}, batch.of_vertices[color_attribute]);
    } else if (has_alpha(call)) {
        read_attribute<4>(color_attribute, run, corners, tile, batch);
    } else {
        read_attribute<3>(color_attribute, run, corners, tile, batch);
    }
    if (call.has(uv_attribute) && call.clusters->second_uv == 0) {
        read_attribute<2>(uv_attribute, run, corners, tile, batch);
    } else if (call.has(uv_attribute)) {
        read_attribute<4>(uv_attribute, run, corners, tile, batch);
    }
    for (const VertexAttribute attribute : {highlight_attribute, normal_attribute}) {
        if (call.has(attribute)) read_attribute<3>(attribute, run, corners, tile, batch);
    }
    for (int attribute = tangent_attribute; call.of_vertices >> attribute != 0; ++attribute) {
        if (call.has(VertexAttribute(attribute))) read_attribute<4>(attribute, run, corners, tile, batch);
    }
    for (int attribute = 0; call.of_faces >> attribute != 0; ++attribute) {
        if (!call.has(FaceAttribute(attribute))) continue;
        const Int face = load(&batch.face_of_run[run]);
        batch.of_faces[attribute].set(run,
                                      load_record<FourNumbers>(tile.faces.attributes[attribute].data(), face).xyz());
    }
}

/// A face's tangent, from the way in which the normal map's uvs lie on it.
PINHOLE_INLINE FourNumbers made_tangent(const DrawCall& call, Int face, const FaceCorners& corners,
                                        const AtCorners<Point>& at, const Tile& tile) {
    const Material& material = *call.material;
    const UvMapping& mapping =
        (material.normal_texture ? material.normal_texture : material.clearcoat_normal_texture).mapping();
    const auto [a, b, c] = attribute_at(corners, uv_attribute, tile);
    const Uv to_b = mapping.uses_second_uvs ? Uv{b.z - a.z, b.w - a.w} : Uv{b.x - a.x, b.y - a.y};
    const Uv to_c = mapping.uses_second_uvs ? Uv{c.z - a.z, c.w - a.w} : Uv{c.x - a.x, c.y - a.y};
    const Real side = call.has(face_normal)
                          ? load_record<FourNumbers>(tile.faces.attributes[face_normal].data(), face).w
                          : load_record<FourNumbers>(tile.vertices.attributes[normal_attribute].data(), corners.a).w;
    const Point to_eye = call.lens->perspective ? -at.a : Point{0.0F, 0.0F, -1.0F};
    const TangentOf tangent = tangent_of(at.b - at.a, at.c - at.a, along(mapping, to_b), along(mapping, to_c), to_eye);
    return four_numbers(tangent.direction * side, tangent.handedness);
}

PINHOLE_INLINE Point in_camera_space(const Corner& corner, const Lens& lens) {
    return unproject(in_pixels(corner.at), camera_z_of(corner.nearness, lens), lens);
}

PINHOLE_INLINE bool reads_depth_maps(const Frame& frame, const DrawCall& call) {
    return call.shades_pixels &&
           (!frame.lighting.shadows.empty() || (call.shading == Shading::physical && !frame.lighting.sky.empty()));
}

PINHOLE_INLINE bool mirrors_environment(const Frame& frame, const DrawCall& call) {
    return call.shading == Shading::physical && frame.lighting.environment != nullptr;
}

/// The share of each corner grows by its weight's plane from one pixel to the next, and the normal goes with it.
inline void read_turn(int run, const FaceCorners& corners, const Tile& tile, PixelBatch& batch) {
    const AtCorners<FourNumbers> n = attribute_at(corners, normal_attribute, tile);
    const Point to_b = n.b.xyz() - n.a.xyz(), to_c = n.c.xyz() - n.a.xyz();
    const WeightPlanes planes = batch.weight_planes.of_runs(run);
    const Point per_x = to_b * planes.b.x + to_c * planes.c.x, per_y = to_b * planes.b.y + to_c * planes.c.y;
    batch.turn_per_pixel.set(run, min(sqrt(max(dot(per_x, per_x), dot(per_y, per_y))), 0.5F));
}

/// What lamps, shadows, fog and normal maps need to know of a face's shape.
[[gnu::noinline]] inline void read_shape(const Frame& frame, const DrawCall& call, int run, const FaceCorners& corners,
                                         const Tile& tile, PixelBatch& batch) {
    const Corner a = load_corner(tile.vertices, corners.a);
    const Corner b = load_corner(tile.vertices, corners.b);
    const Corner c = load_corner(tile.vertices, corners.c);
    const DepthPlane plane = depth_plane_of({{a.at, a.nearness}, {b.at, b.nearness}, {c.at, c.nearness}});
    batch.depth.set(run, {plane, min(a.nearness, min(b.nearness, c.nearness))});

    const bool makes_tangents = call.needs_tangents && !call.has(tangent_attribute);
    const bool bulges = reads_depth_maps(frame, call) && call.has(normal_attribute);
    if (!makes_tangents && !bulges) return;
    const Lens& lens = *call.lens;
    const AtCorners<Point> at{in_camera_space(a, lens), in_camera_space(b, lens), in_camera_space(c, lens)};
    if (makes_tangents) batch.tangent.set(run, made_tangent(call, load(&batch.face_of_run[run]), corners, at, tile));
    if (!bulges) return;
    const AtCorners<FourNumbers> n = attribute_at(corners, normal_attribute, tile);
    batch.bulge.set(
        run, max(bulge_of(at.b - at.a, n.b.xyz() - n.a.xyz()),
                 max(bulge_of(at.c - at.a, n.c.xyz() - n.a.xyz()), bulge_of(at.c - at.b, n.c.xyz() - n.b.xyz()))));
    if (call.shading == Shading::gouraud)
        set_gradients<3>(run, {four_numbers(at.a), four_numbers(at.b), four_numbers(at.c)}, batch.position);
}

inline void read_runs(const Frame& frame, const DrawCall& call, const Tile& tile, PixelBatch& batch) {
    // Lanes past the last run, and pixels that are not wanted, repeat it.
    const int count = batch.run_count;
    store(&batch.face_of_run[count], Int(batch.face_of_run[count - 1]));
    FaceCorners corners[most_runs / lanes];
    for (int run = 0; run <= count; run += lanes)
        corners[run / lanes] = load_record<FaceCorners>(tile.faces.corners.data(), load(&batch.face_of_run[run]));
    for (int run = 0; run <= count; run += lanes) {
        const Corner a = load_corner(tile.vertices, corners[run / lanes].a);
        const Corner b = load_corner(tile.vertices, corners[run / lanes].b);
        const Corner c = load_corner(tile.vertices, corners[run / lanes].c);
        batch.weight_planes.set(run, weight_planes_of(a, b, c));
    }
    for (int run = 0; run <= count; run += lanes) read_attributes(call, run, corners[run / lanes], tile, batch);
    for (int run = 0; run <= count && (call.needs_position || call.needs_tangents); run += lanes)
        read_shape(frame, call, run, corners[run / lanes], tile, batch);
    for (int run = 0; run <= count && mirrors_environment(frame, call) && call.has(normal_attribute); run += lanes)
        read_turn(run, corners[run / lanes], tile, batch);
}

}  // namespace pinhole::inline PINHOLE_ISA
