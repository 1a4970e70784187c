// The triangles, lines or points that are drawn for a mesh.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pinhole/mesh.hpp"

namespace pinhole {

struct Elements {
    int corners_each = 3;
    std::size_t count = 0;
    /// For each element, its corners as places in the mesh's `indices`. None means that they come in order.
    std::vector<std::uint32_t> corners{};
    /// How many faces an element belongs to: 1 for a triangle, 2 for a face's edge, 0 for any other line or point.
    int faces_each = 0;
    /// Their numbers. None means that each triangle is a face.
    std::vector<std::uint32_t> faces{};
    /// For polygons, where each face starts in the mesh's `indices`, and where the last ends.
    std::vector<std::uint32_t> face_starts{};

    std::uint32_t corner(std::size_t element, int k) const {
        const std::size_t place = element * corners_each + k;
        return corners.empty() ? static_cast<std::uint32_t>(place) : corners[place];
    }
    std::uint32_t face(std::size_t element, int k = 0) const {
        return faces.empty() ? static_cast<std::uint32_t>(element) : faces[element * faces_each + k];
    }
    std::uint32_t face_start(std::size_t number) const {
        return face_starts.empty() ? static_cast<std::uint32_t>(3 * number) : face_starts[number];
    }
    /// The positions' indices of a face's corners.
    std::span<const std::uint32_t> outline(const MeshData& mesh, std::size_t number) const {
        return {&mesh.indices[face_start(number)], face_start(number + 1) - face_start(number)};
    }
};

inline bool has_faces(const MeshData& mesh) {
    return mesh.topology == Topology::triangles || mesh.topology == Topology::polygons;
}

/// The mesh's own points or lines, or its faces cut into triangles. Not for curves.
Elements own_elements(const MeshData& mesh);
/// The faces' outlines, with an edge that two share given once.
Elements edges_of(const MeshData& mesh);
/// Each position that is in use, once.
Elements points_of(const MeshData& mesh);

}  // namespace pinhole
