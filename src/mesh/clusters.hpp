// A mesh as the renderer reads it: cut into clusters of neighbouring elements, which are rejected, binned and drawn
// whole. Within a cluster each component has an array of its own, so that SIMD lanes load it as it lies.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/buffer.hpp"
#include "mesh/box.hpp"
#include "mesh/elements.hpp"
#include "pinhole/shader.hpp"

namespace pinhole {

struct Cluster {
    static constexpr int most_elements = 192;
    static constexpr int most_vertices = 3 * most_elements;
    static constexpr int corner_bits = 10;

    std::uint32_t first_element, first_vertex;
    std::int16_t element_count, vertex_count;
};

/// Which elements and vertices each cluster has. It stays when the vertices move.
struct ClusterLayout {
    std::vector<Cluster> clusters;
    Buffer<std::int32_t> corners;    ///< For each element, its vertices within the cluster, `corner_bits` each.
    Buffer<std::uint32_t> given;     ///< For each element, its number in the order given.
    Buffer<std::uint8_t> ends_face;  ///< For each triangle, 1 if it is the last of its polygon.
    /// For each vertex, the index of its position, and where the mesh has such indices, of its normal and its uv.
    Buffer<std::uint32_t> position_index, normal_index, uv_index;
    int corners_each = 3;

    /// Within its cluster, the vertex at corner k of the element at this place.
    int vertex_of(std::size_t place, int k) const {
        return corners[place] >> (k * Cluster::corner_bits) & ((1 << Cluster::corner_bits) - 1);
    }
};

/// Corners that differ in their position's, normal's or uv's index become different vertices.
ClusterLayout cut_into_clusters(const MeshData& mesh, const Elements& elements,
                                std::span<const std::uint32_t> normal_indices);

/// Arrays of one length, one after another.
struct Arrays {
    float* start;
    std::ptrdiff_t length;

    float* operator[](int number) const { return start + number * length; }
};

/// What a mesh's vertices hold. Each list is as in MeshData.
struct VertexArrays {
    std::span<const Vec3f> positions{}, normals{};
    std::span<const std::uint32_t> normal_indices{};
    std::span<const Color> colors{};
    std::span<const Vec2f> uvs{}, second_uvs{};
    std::span<const Tangent> tangents{};
    std::span<const ShaderValues> values{};
};

/// What the arrays of a Clusters hold.
struct ClusterContents {
    const MeshStore* store = nullptr;
    const Elements* elements = nullptr;
    const ClusterLayout* layout = nullptr;

    /// A cluster's vertex arrays are x, y and z, and then these, which start at the given array or are absent (0).
    int normal = 0, color = 0, uv = 0, values = 0;
    int second_uv = 0, tangent = 0;  ///< A tangent is its direction's x, y and z, and its handedness.
    int vertex_arrays = 3;
    /// Its element arrays are the middle's x, y and z, and for each face of the element a normal and an offset.
    static constexpr int first_plane = 3;
    int element_arrays = 3;

    bool opaque = true;                ///< Whether all vertex colors are.
    bool normals_follow_cross = true;  ///< Whether the normals lie on the side of the faces' cross products.
};

struct Clusters : ClusterContents {
    /// The arrays of `bounds`, which have an item for each cluster.
    enum Bound {
        centre = 0,       ///< x, y and z of a box around it,
        half_size = 3,    ///< how far that reaches along each axis,
        radius = 6,       ///< and how far from its centre a vertex can be.
        cone_axis = 7,    ///< x, y and z of a direction near all its faces' normals,
        cone_sine = 10,   ///< the sine of the widest angle from it, or more than 1 if there is no such cone,
        cone_slack = 11,  ///< and how far from the centre a face's plane can pass.
        bound_arrays = 12
    };

    Buffer<float> vertex_data, element_data, bound_data;
    VertexArrays lasting;  ///< What it holds that the next frame need not fill in again.

    Arrays vertices_of(const Cluster& cluster) const {
        return {&vertex_data[std::size_t{cluster.first_vertex} * vertex_arrays], cluster.vertex_count};
    }
    Arrays elements_of(const Cluster& cluster) const {
        return {&element_data[std::size_t{cluster.first_element} * element_arrays], cluster.element_count};
    }
    Arrays bounds() const { return {bound_data.data(), static_cast<std::ptrdiff_t>(count())}; }
    std::size_t count() const { return layout->clusters.size(); }
};

/// Room for vertices' positions from array 0 on, and for their normals and tangents, unless those are absent (0).
struct PosedArrays {
    Arrays arrays;
    int normal, tangent;
};

/// Fills those in for the cluster of this number.
using PoseCluster = std::function<void(std::size_t number, const PosedArrays& into)>;

struct MeshKernel;

/// Fills in all but `store`, `elements` and `layout`, in what memory the clusters have already. `pose` is for a mesh of
/// triangles.
void fill_clusters(Clusters& clusters, const VertexArrays& vertices, const MeshKernel& kernel,
                   const PoseCluster& pose = {});

}  // namespace pinhole
