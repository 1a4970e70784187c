// Geometry: the plain arrays that describe it, and the shared handle that a scene holds.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole {

enum class Topology {
    points,
    lines,
    line_strip,
    line_loop,
    triangles,
    strip,  ///< Every other triangle is turned, so that all face one way.
    fan,
    polygons,  ///< Faces of `face_sizes` corners each, concave ones too.
    bezier,    ///< One cubic curve of 3n + 1 points.
    curves,    ///< Separate cubic curves of 4 points each.
};

/// The way in which u grows along a surface. v grows along `cross(normal, direction) * handedness`.
struct Tangent {
    Vec3f direction{};
    float handedness = 1;
};

struct MeshData {
    std::vector<Vec3f> positions{};
    std::vector<Color> colors{};   ///< None, or one for each position.
    std::vector<Vec3f> normals{};  ///< None, or one for each position unless there are `normal_indices`.
    std::vector<Vec2f> uvs{};      ///< None, or one for each position unless there are `uv_indices`.

    Topology topology = Topology::triangles;
    std::vector<std::uint32_t> indices{};         ///< The corners. None means every position in order.
    std::vector<std::uint32_t> face_sizes{};      ///< For polygons only; each is 3 or more.
    std::vector<std::uint32_t> normal_indices{};  ///< None, or one for each corner.
    std::vector<std::uint32_t> uv_indices{};      ///< None, or one for each corner.

    Vec3 origin{};        ///< Added to every position, in double precision.
    bool closed = false;  ///< A solid whose faces all look outward, so its back faces are culled by default.

    std::vector<Vec2f> second_uvs{};  ///< None, or one for each position. See UvMapping.
    std::vector<Tangent> tangents{};  ///< None, or one for each position. Without them, they follow from the uvs.
};

struct MeshCounts {
    std::size_t vertices = 0, faces = 0, triangles = 0;
};

class MeshStore;

/// Shared, immutable geometry. Copies are cheap, and any number of objects and threads may draw one mesh.
class Mesh {
public:
    Mesh() = default;
    /// Throws Error when the arrays do not fit together, an index is out of range or a number is not finite.
    explicit Mesh(MeshData data);
    /// The same, with 16-bit indices in place of `data.indices`.
    Mesh(MeshData data, std::span<const std::uint16_t> indices);

    /// The same faces on new positions, sharing all that need not change. Without `normals`, they follow the moved
    /// faces.
    Mesh with_positions(std::vector<Vec3f> positions, std::vector<Vec3f> normals = {}) const;

    /// The arrays, always with `indices`, and with the topology spelled out as points, lines, triangles,
    /// polygons or curves. An empty handle gives empty arrays.
    const MeshData& data() const;
    MeshCounts counts() const;

    explicit operator bool() const { return store_ != nullptr; }
    bool operator==(const Mesh&) const = default;
    /// For the renderer.
    const MeshStore* store() const { return store_.get(); }
    static Mesh from_store(std::shared_ptr<const MeshStore> store);

private:
    std::shared_ptr<const MeshStore> store_;
};

}  // namespace pinhole
