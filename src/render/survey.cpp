#include "render/survey.hpp"

#include <bit>

#include "pipeline/interpolate.hpp"
#include "pipeline/surface_point.hpp"

namespace pinhole {
namespace {

Vec2f centre_of_pixel(const Tile& tile, int x, int y) {
    return {static_cast<float>(tile.rect.left + x) + 0.5F, static_cast<float>(tile.rect.top + y) + 0.5F};
}

/// In world space, on the side that the eye sees. A line or a point has none.
Vec3f normal_at(const Frame& frame, const Tile& tile, int face, const Vec2f& pixel) {
    const DrawCall& call = frame.calls[tile.faces.call[face]];
    std::array<float, 4> normal{};
    if (call.has(face_normal)) normal = tile.faces.attributes[face_normal][face];
    if (call.has(normal_attribute)) {
        const auto [a, b, c, winding] = tile.faces.corners[face];
        const auto corner = [&](int vertex) { return std::bit_cast<Corner>(tile.vertices.on_screen[vertex]); };
        const Barycentric at = weights_at(pixel, weight_planes_of(corner(a), corner(b), corner(c)), false).at;
        const Buffer<Attribute>& normals = tile.vertices.attributes[normal_attribute];
        for (int i = 0; i < 3; ++i)
            normal[i] = interpolate(at, gradient_of(normals[a][i], normals[b][i], normals[c][i]));
    }
    return normalized(along(frame.lighting.world_from_camera.axes, {normal[0], normal[1], normal[2]}));
}

}  // namespace

void write_survey(const Frame& frame, const Tile& tile, Survey& survey) {
    const Rect& touched = tile.opaque.touched();
    for (int y = touched.top; y < touched.bottom; ++y) {
        for (int x = touched.left; x < touched.right; ++x) {
            const int sample = y * VisibilityBuffer::stride + x;
            const int face = tile.opaque.face[sample];
            if (face == 0) continue;
            const std::size_t pixel = static_cast<std::size_t>(tile.rect.top + y) * survey.width + tile.rect.left + x;
            survey.depth[pixel] = camera_z_of(tile.opaque.nearness[sample], frame.view.lens);
            survey.objects[pixel] = frame.calls[tile.faces.call[face]].object + 1;
            if (!survey.normals.empty())
                survey.normals[pixel] = normal_at(frame, tile, face, centre_of_pixel(tile, x, y));
        }
    }
}

std::optional<Pick> pick_in(const Frame& frame, const Tile& tile, const Scene& scene) {
    const int face = tile.opaque.is_blank() ? 0 : tile.opaque.face[0];
    if (face == 0) return std::nullopt;
    const DrawCall& call = frame.calls[tile.faces.call[face]];
    const Object& object = scene.objects[call.object];
    const Vec2f centre = centre_of_pixel(tile, 0, 0);
    const double z = camera_z_of(tile.opaque.nearness[0], frame.view.lens);
    const Vec3 in_camera = unproject(Vec2{centre.x, centre.y}, z, frame.view.lens);
    Pick pick{.object = call.object,
              .face = face_number(call, tile.faces.element[face], object),
              .point = transform_point(world_from_camera(frame.view.from), in_camera),
              .normal = to_double(normal_at(frame, tile, face, centre)),
              .depth = z};
    if (call.part > 0) pick.part = call.part - 1, pick.node = object.parts[call.part - 1].node;
    return pick;
}

MeshCounts counts_before(const Object& object, std::size_t part) {
    MeshCounts before;
    for (std::size_t i = 0; i < part; ++i) {
        const MeshCounts counts = (i == 0 ? object.mesh : object.parts[i - 1].mesh).counts();
        before.vertices += counts.vertices;
        before.faces += counts.faces;
    }
    return before;
}

std::size_t face_number(const DrawCall& call, std::size_t place, const Object& object) {
    const Elements& elements = *call.clusters->elements;
    const std::uint32_t given = call.clusters->layout->given[place];
    return elements.faces_each > 0 ? counts_before(object, call.part).faces + elements.face(given) : given;
}

}  // namespace pinhole
