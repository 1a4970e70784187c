// Fills a layout's clusters with a mesh's numbers, and bounds them. This is all that moved vertices cost.
#include "render/mesh/clusters.hpp"

#include <algorithm>
#include <utility>

#include "geometry/parallel.hpp"
#include "pipeline/face.hpp"
#include "render/mesh/mesh_kernel.hpp"
#include "render/mesh/mesh_store.hpp"

namespace pinhole {
namespace {

/// Writes the floats of a value to the same place in consecutive arrays.
template <class Value>
PINHOLE_INLINE void put(const Arrays& arrays, int first_array, std::size_t place, const Value& value) {
    [&]<std::size_t... k>(std::index_sequence<k...>) {
        const auto* bytes = reinterpret_cast<const char*>(&value);
        (std::memcpy(&arrays[first_array + static_cast<int>(k)][place], bytes + k * sizeof(float), sizeof(float)), ...);
    }
    (std::make_index_sequence<sizeof value / sizeof(float)>());
}

class Filler {
public:
    Filler(const VertexArrays& vertices, const Clusters& clusters)
        : mesh_(clusters.store->original()),
          vertices_(vertices),
          elements_(*clusters.elements),
          layout_(*clusters.layout),
          into_(clusters) {
        if (elements_.faces_each == 0) return;
        // A polygon's plane is shared by all its triangles, and may take long to find.
        polygon_planes_.resize(mesh_.face_sizes.size());
        for_each_index(polygon_planes_.size(), 4096, [&](std::size_t face) {
            polygon_planes_[face] = plane_of(vertices.positions.data(), elements_.outline(mesh_, face));
        });
    }

    void fill(std::size_t number, const MeshKernel& kernel) const {
        const Cluster& cluster = layout_.clusters[number];
        const bool plain_triangles = elements_.corners_each == 3 && polygon_planes_.empty();
        if (!plain_triangles) fill_elements(cluster);
        kernel.fill_shape(into_, number, vertices_.positions.data(), plain_triangles);

        const Buffer<std::uint32_t>& by_position = layout_.position_index;
        const bool normals_by_corner = !vertices_.normal_indices.empty();
        fill_attribute(cluster, into_.normal, vertices_.normals,
                       normals_by_corner ? layout_.normal_index : by_position);
        fill_attribute(cluster, into_.color, vertices_.colors, by_position);
        fill_attribute(cluster, into_.uv, vertices_.uvs, mesh_.uv_indices.empty() ? by_position : layout_.uv_index);
        fill_attribute(cluster, into_.values, vertices_.values, by_position);
        fill_attribute(cluster, into_.second_uv, vertices_.second_uvs, by_position);
        fill_attribute(cluster, into_.tangent, vertices_.tangents, by_position);
    }

    bool normals_follow_cross() const {
        float agreement = 0;
        for (std::size_t i = 0; i < elements_.count; i += elements_.count / 64 + 1) {
            const std::uint32_t corner = elements_.corner(i, 0);
            const auto& by_corner = vertices_.normal_indices;
            const Vec3f normal = vertices_.normals[by_corner.empty() ? mesh_.indices[corner] : by_corner[corner]];
            agreement += dot(plane(elements_.face(i)).normal, normal);
        }
        return agreement >= 0;
    }

private:
    FacePlane plane(std::uint32_t face) const {
        if (!polygon_planes_.empty()) return polygon_planes_[face];
        return plane_of(vertices_.positions.data(), {&mesh_.indices[std::size_t{3} * face], 3});
    }

    /// A loop for each attribute, so that many of its scattered reads are under way at once.
    template <class Value>
    void fill_attribute(const Cluster& cluster, int first_array, std::span<const Value> values,
                        const Buffer<std::uint32_t>& indices) const {
        if (first_array == 0) return;
        const Arrays arrays = into_.vertices_of(cluster);
        const std::uint32_t* index = &indices[cluster.first_vertex];
        for (std::ptrdiff_t i = 0; i < arrays.length; ++i) put(arrays, first_array, i, Value(values[index[i]]));
    }

    void fill_elements(const Cluster& cluster) const {
        const Arrays arrays = into_.elements_of(cluster);
        for (int i = 0; i < cluster.element_count; ++i) {
            const std::size_t place = cluster.first_element + i;
            for (int k = 0; k < elements_.faces_each; ++k) {
                const FacePlane face = plane(elements_.face(layout_.given[place], k));
                put(arrays, Clusters::first_plane + 4 * k, i, face.normal);
                put(arrays, Clusters::first_plane + 4 * k + 3, i, face.offset);
                put(arrays, 0, i, face.middle);
            }
            if (elements_.corners_each == 3) continue;
            const auto end = [&](int k) {
                return layout_.position_index[cluster.first_vertex + layout_.vertex_of(place, k)];
            };
            const std::array ends{end(0), end(1)};
            put(arrays, 0, i, middle_of(vertices_.positions.data(), std::span(ends).first(elements_.corners_each)));
        }
    }

    const MeshData& mesh_;
    const VertexArrays& vertices_;
    const Elements& elements_;
    const ClusterLayout& layout_;
    const Clusters& into_;
    std::vector<FacePlane> polygon_planes_;
};

/// The spare lanes past the end are read too, so they must hold ordinary numbers.
void allocate(Buffer<float>& buffer, std::size_t count) {
    std::fill_n(buffer.reserve(count) + count, most_lanes, 0.0F);
}

}  // namespace

void fill_clusters(Clusters& clusters, const VertexArrays& vertices, const MeshKernel& kernel) {
    const Elements& elements = *clusters.elements;
    clusters.vertex_arrays = 3;
    const auto add_arrays = [&](bool present, int count) {
        return present ? std::exchange(clusters.vertex_arrays, clusters.vertex_arrays + count) : 0;
    };
    clusters.normal = add_arrays(!vertices.normals.empty() && elements.corners_each == 3, 3);
    clusters.color = add_arrays(!vertices.colors.empty(), 4);
    clusters.uv = add_arrays(!vertices.uvs.empty(), 2);
    clusters.values = add_arrays(!vertices.values.empty(), ShaderValues{}.size());
    clusters.second_uv = add_arrays(!vertices.second_uvs.empty(), 2);
    clusters.tangent = add_arrays(!vertices.tangents.empty() && elements.corners_each == 3, 4);
    clusters.element_arrays = Clusters::first_plane + 4 * elements.faces_each;
    clusters.opaque = std::ranges::all_of(vertices.colors, [](const Color& color) { return color.a >= 1; });
    if (clusters.count() == 0) return;

    const Cluster& last = clusters.layout->clusters.back();
    allocate(clusters.vertex_data, (std::size_t{last.first_vertex} + last.vertex_count) * clusters.vertex_arrays);
    allocate(clusters.element_data, elements.count * clusters.element_arrays);
    allocate(clusters.bound_data, clusters.count() * Clusters::bound_arrays);
    const Filler filler(vertices, clusters);
    for_each_index(clusters.count(), 32, [&](std::size_t number) { filler.fill(number, kernel); });
    clusters.normals_follow_cross = clusters.normal == 0 || filler.normals_follow_cross();
}

}  // namespace pinhole
