// A whole scene as the arrays of one OpenGL draw call.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pinhole/scene.hpp"

namespace pinhole::race {

using Face = std::array<std::uint32_t, 3>;

/// In world space, with each mesh's faces in the order that suits a driver's vertex cache.
struct Batch {
    std::vector<Vec3f> positions, normals, colors;
    std::vector<Vec2f> uvs;
    std::vector<Face> faces;
    std::vector<std::uint32_t> owners;  ///< Each face's object.
};

Batch merge(const Scene& scene);

/// Gives each face three vertices of its own, which carry its normal.
Batch with_face_normals(const Batch& batch);

/// For each vertex, the way in which u grows: the sum over its faces.
std::vector<Vec3f> tangents_of(const Batch& batch);

/// Pairs of vertices, each edge once.
std::vector<std::array<std::uint32_t, 2>> distinct_edges(const Batch& batch);

/// The painter's order.
std::vector<Face> far_faces_first(const Batch& batch, const Vec3& forward);
/// The order in which a depth test rejects most.
std::vector<Face> near_objects_first(const Batch& batch, const Scene& scene, const Vec3& forward);

}  // namespace pinhole::race
