// Fills a layout's clusters with a mesh's numbers, and bounds them. This is all that moved vertices cost.
#include "mesh/clusters.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "geometry/parallel.hpp"
#include "mesh/fill_cluster.hpp"
#include "mesh/mesh_store.hpp"
#include "pipeline/face.hpp"

namespace pinhole {
namespace {

/// Writes the floats of a value to the same place in consecutive arrays.
PINHOLE_INLINE void put(const Arrays& arrays, int first_array, std::size_t place, const Vec3f& vector) {
    arrays[first_array][place] = vector.x;
    arrays[first_array + 1][place] = vector.y;
    arrays[first_array + 2][place] = vector.z;
}

class Filler {
public:
    /// `held` has the arrays that the clusters need not be filled with again.
    Filler(const VertexArrays& vertices, const Clusters& clusters, const VertexArrays& held)
        : mesh_(clusters.store->original()),
          vertices_(vertices),
          elements_(*clusters.elements),
          layout_(*clusters.layout),
          into_(clusters),
          job_{&clusters, {}, elements_.corners_each == 3 && mesh_.face_sizes.empty()} {
        list_attributes(held);
        if (elements_.faces_each == 0) return;
        // A polygon's plane is shared by all its triangles, and may take long to find.
        polygon_planes_.resize(mesh_.face_sizes.size());
        for_each_index(polygon_planes_.size(), 4096, [&](std::size_t face) {
            polygon_planes_[face] = plane_of(vertices.positions.data(), elements_.outline(mesh_, face));
        });
    }

    void fill(std::size_t number, const MeshKernel& kernel, const PoseCluster& pose) const {
        if (pose) pose(number, {into_.vertices_of(layout_.clusters[number]), into_.normal, into_.tangent});
        if (!job_.finds_planes) fill_elements(layout_.clusters[number]);
        kernel.fill_cluster(job_, number);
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

    void list_attributes(const VertexArrays& held) {
        const auto add = [&]<class Value>(std::span<const Value> VertexArrays::*member, int first_array,
                                          const Buffer<std::uint32_t>& indices) {
            const std::span<const Value> values = vertices_.*member;
            if (values.empty() || values.data() == (held.*member).data()) return;
            constexpr int stride = sizeof(Value) / sizeof(float);
            const auto safe =
                static_cast<int>(std::min<std::size_t>(values.size() - (stride < 4 ? 1 : 0), INT_MAX / stride));
            const auto* floats = reinterpret_cast<const float*>(values.data());
            for (int k = 0; k < stride; k += 4)
                job_.attributes.push_back(
                    {floats + k, indices.data(), stride, std::min(stride, 4), first_array + k, safe});
        };
        const Buffer<std::uint32_t>& by_position = layout_.position_index;
        add(&VertexArrays::positions, 0, by_position);
        if (into_.normal != 0)
            add(&VertexArrays::normals, into_.normal,
                vertices_.normal_indices.empty() ? by_position : layout_.normal_index);
        if (into_.tangent != 0) add(&VertexArrays::tangents, into_.tangent, by_position);
        add(&VertexArrays::colors, into_.color, by_position);
        add(&VertexArrays::uvs, into_.uv, mesh_.uv_indices.empty() ? by_position : layout_.uv_index);
        add(&VertexArrays::second_uvs, into_.second_uv, by_position);
        add(&VertexArrays::values, into_.values, by_position);
    }

    void fill_polygon_triangles(const Cluster& cluster, const Arrays& arrays) const {
        const std::uint32_t* given = &layout_.given[cluster.first_element];
        for (int i = 0; i < cluster.element_count; ++i) {
            const auto& [normal, offset, middle] = polygon_planes_[elements_.face(given[i])];
            put(arrays, 0, i, middle);
            put(arrays, Clusters::first_plane, i, normal);
            arrays[Clusters::first_plane + 3][i] = offset;
        }
    }

    void fill_elements(const Cluster& cluster) const {
        const Arrays arrays = into_.elements_of(cluster);
        if (elements_.corners_each == 3) return fill_polygon_triangles(cluster, arrays);
        for (int i = 0; i < cluster.element_count; ++i) {
            const std::size_t place = cluster.first_element + i;
            for (int k = 0; k < elements_.faces_each; ++k) {
                const FacePlane face = plane(elements_.face(layout_.given[place], k));
                put(arrays, Clusters::first_plane + 4 * k, i, face.normal);
                arrays[Clusters::first_plane + 4 * k + 3][i] = face.offset;
                put(arrays, 0, i, face.middle);
            }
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
    ClusterJob job_;
    std::vector<FacePlane> polygon_planes_;
};

/// The spare lanes past the end are read too, so they must hold ordinary numbers.
void allocate(Buffer<float>& buffer, std::size_t count) {
    std::fill_n(buffer.reserve(count) + count, most_lanes, 0.0F);
}

auto arrangement_of(const Clusters& c) { return std::array{c.normal, c.color, c.uv, c.values, c.second_uv, c.tangent}; }

/// Those of the arrays that belong to the original mesh, and so can never change.
VertexArrays lasting_of(const VertexArrays& vertices, const MeshData& original) {
    const auto lasting = [](auto values, const auto& own) {
        return values.data() == own.data() ? values : decltype(values)();
    };
    return {.colors = lasting(vertices.colors, original.colors),
            .uvs = lasting(vertices.uvs, original.uvs),
            .second_uvs = vertices.second_uvs,
            .tangents = lasting(vertices.tangents, original.tangents)};
}

}  // namespace

void fill_small_cluster(const ClusterJob& job, std::size_t number) { untraced::fill_cluster(job, number); }

void fill_clusters(Clusters& clusters, const VertexArrays& vertices, const MeshKernel& kernel,
                   const PoseCluster& pose) {
    const Elements& elements = *clusters.elements;
    const auto arrangement_before = arrangement_of(clusters);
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
    VertexArrays held = std::exchange(clusters.lasting, {});
    if (arrangement_of(clusters) != arrangement_before) held = {};
    if (pose) held.positions = vertices.positions, held.normals = vertices.normals, held.tangents = vertices.tangents;
    if (held.colors.empty() || held.colors.data() != vertices.colors.data())
        clusters.opaque = std::ranges::all_of(vertices.colors, [](const Color& color) { return color.a >= 1; });
    if (clusters.count() == 0) return;

    const Cluster& last = clusters.layout->clusters.back();
    allocate(clusters.vertex_data, (std::size_t{last.first_vertex} + last.vertex_count) * clusters.vertex_arrays);
    allocate(clusters.element_data, elements.count * clusters.element_arrays);
    allocate(clusters.bound_data, clusters.count() * Clusters::bound_arrays);
    const Filler filler(vertices, clusters, held);
    for_each_index(clusters.count(), 32, [&](std::size_t number) { filler.fill(number, kernel, pose); });
    clusters.normals_follow_cross = clusters.normal == 0 || filler.normals_follow_cross();
    clusters.lasting = lasting_of(vertices, clusters.store->original());
    if (pose) clusters.lasting.tangents = {};
}

}  // namespace pinhole
