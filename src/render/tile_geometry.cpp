#include "render/tile_geometry.hpp"

#include "pipeline/clip.hpp"
#include "render/visibility_buffer.hpp"

namespace pinhole {

void TileVertices::reserve(const DrawCall& call, int more) {
    const std::size_t needed = static_cast<std::size_t>(count) + more;
    if (needed > 1 << 29) throw Error("too many faces fall into one part of the picture: more than 2^29 vertices");
    on_screen.reserve(needed);
    for (int kind = 0; call.of_vertices >> kind != 0; ++kind) {
        if (call.has(VertexAttribute(kind))) attributes[kind].reserve(needed);
    }
}

int TileVertices::add_clipped(const DrawCall& call, const Cluster& cluster, int element, int first_vertex) {
    const Clusters& clusters = *call.clusters;
    const Arrays arrays = clusters.vertices_of(cluster);
    const int corner_count = clusters.layout->corners_each;
    std::array<int, 3> vertex{first_vertex, first_vertex, first_vertex};
    std::array<Vec3, 3> in_camera{};
    for (int k = 0; k < corner_count; ++k) {
        const int i = clusters.layout->vertex_of(cluster.first_element + element, k);
        const Vec3f in_model{arrays[0][i], arrays[1][i], arrays[2][i]};
        vertex[k] += i;
        in_camera[k] = call.placed_exactly != nullptr ? transform_point(*call.placed_exactly, to_double(in_model))
                                                      : to_double(to_camera(call.placed, in_model));
    }
    const Lens& lens = *call.lens;
    const Clipped left = clip(std::span(in_camera).first(corner_count), lens);
    reserve(call, left.count);
    for (const ClippedCorner& corner : std::span(left.corners).first(left.count)) {
        Vec3f point = to_float(corner.in_camera);
        point.z = max(point.z, lens.near);
        const Film film = project(point, lens);
        const Subpixel at = snap(within_guard_band(to_screen(film, lens), lens));
        const int added = count++;
        on_screen[added] = {at.x, at.y, nearness_of(point, film, lens), film.shrink};
        for (int kind = 0; kind < vertex_attributes; ++kind) {
            if (!call.has(VertexAttribute(kind))) continue;
            const Buffer<Attribute>& values = attributes[kind];
            for (int part = 0; part < 4; ++part) {
                const Vec3 given{values[vertex[0]][part], values[vertex[1]][part], values[vertex[2]][part]};
                values[added][part] = static_cast<float>(dot(given, corner.share));
            }
        }
    }
    return left.count;
}

void TileFaces::clear() {
    count = 1;
    depth.reserve(1)[0] = {};
    key.reserve(1)[0] = -infinitely_far;
    material.reserve(1)[0] = plain;
    color.reserve(1);
}

void TileFaces::reserve(const DrawCall& of_call, int more, bool with_keys) {
    const std::size_t needed = static_cast<std::size_t>(count) + more;
    if (needed > room_) {
        room_ = 2 * needed;
        for (auto* array : {&call, &material, &element, &color}) array->reserve(room_);
        corners.reserve(room_);
        reach.reserve(room_);
    }
    if (with_keys) key.reserve(needed);
    if (of_call.is_plain && of_call.layer >= Layer::translucent) more_color.reserve(needed);
    for (int kind = 0; of_call.of_faces >> kind != 0; ++kind) {
        if (of_call.has(FaceAttribute(kind))) attributes[kind].reserve(needed);
    }
}

}  // namespace pinhole
