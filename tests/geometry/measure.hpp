// Plain measurements of a mesh, made without the code under test.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "geometry/vector.hpp"
#include "pinhole/mesh.hpp"

namespace pinhole::test {

using Indices = std::vector<std::uint32_t>;

/// Each face as its corners' places in `mesh.indices`.
inline std::vector<Indices> faces_of(const MeshData& mesh) {
    std::vector<Indices> faces;
    for (std::uint32_t corner = 0; corner < mesh.indices.size();) {
        Indices face(mesh.face_sizes.empty() ? 3 : mesh.face_sizes[faces.size()]);
        for (std::uint32_t& slot : face) slot = corner++;
        faces.push_back(face);
    }
    return faces;
}

inline Vec3 point_at(const MeshData& mesh, std::uint32_t corner) {
    return to_double(mesh.positions[mesh.indices[corner]]);
}

inline Vec2f uv_at(const MeshData& mesh, std::uint32_t corner) {
    return mesh.uvs[(mesh.uv_indices.empty() ? mesh.indices : mesh.uv_indices)[corner]];
}

inline Vec3 vector_area(const MeshData& mesh, const Indices& face) {
    Vec3 sum{};
    for (std::size_t i = 0; i < face.size(); ++i) {
        sum = sum + cross(point_at(mesh, face[i]), point_at(mesh, face[(i + 1) % face.size()])) * 0.5;
    }
    return sum;
}

/// Positive where the faces look outward.
inline double volume(const MeshData& mesh) {
    double sum = 0;
    for (const Indices& face : faces_of(mesh)) sum += dot(vector_area(mesh, face), point_at(mesh, face[0])) / 3;
    return sum;
}

/// Edges that no other runs back along, to the last bit.
inline int open_edges(const MeshData& mesh) {
    std::map<std::array<double, 6>, int> balance;
    for (const Indices& face : faces_of(mesh)) {
        for (std::size_t i = 0; i < face.size(); ++i) {
            const Vec3 a = point_at(mesh, face[i]);
            const Vec3 b = point_at(mesh, face[(i + 1) % face.size()]);
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    int open = 0;
    for (const auto& entry : balance) open += std::max(entry.second, 0);
    return open;
}

/// Each face with vertices of its own, as an STL has them, and nothing else.
inline MeshData unshared(const MeshData& mesh) {
    MeshData soup{.topology = mesh.topology, .face_sizes = mesh.face_sizes};
    for (const std::uint32_t index : mesh.indices) {
        soup.indices.push_back(static_cast<std::uint32_t>(soup.positions.size()));
        soup.positions.push_back(mesh.positions[index]);
    }
    return soup;
}

/// With each face a second time, wound the other way.
inline MeshData two_sided(MeshData mesh) {
    const MeshData front = mesh;
    mesh.indices.insert(mesh.indices.end(), front.indices.rbegin(), front.indices.rend());
    mesh.face_sizes.insert(mesh.face_sizes.end(), front.face_sizes.rbegin(), front.face_sizes.rend());
    return mesh;
}

inline MeshData with_every_third_face_turned(MeshData mesh) {
    const std::vector<Indices> faces = faces_of(mesh);
    for (std::size_t i = 0; i < faces.size(); i += 3) {
        std::reverse(mesh.indices.begin() + faces[i].front(), mesh.indices.begin() + faces[i].back() + 1);
    }
    return mesh;
}

}  // namespace pinhole::test
