// Fills a layout's clusters with a mesh's numbers, and bounds them. This is all that moved vertices cost.
#include "render/mesh/clusters.hpp"

#include <algorithm>
#include <utility>

#include "geometry/parallel.hpp"
#include "pipeline/face.hpp"

namespace pinhole {
namespace {

/// Writes the floats of a value to the same place in consecutive arrays.
PINHOLE_INLINE void put(const Arrays& arrays, int first_array, std::size_t place, std::initializer_list<float> parts) {
    for (const float part : parts) arrays[first_array++][place] = part;
}

PINHOLE_INLINE void put(const Arrays& arrays, int first_array, std::size_t place, const Vec3f& vector) {
    put(arrays, first_array, place, {vector.x, vector.y, vector.z});
}

Vec3f vector_at(const Arrays& arrays, int first_array, int place) {
    return {arrays[first_array][place], arrays[first_array + 1][place], arrays[first_array + 2][place]};
}

class Filler {
public:
    Filler(const MeshData& mesh, const VertexSources& sources, const Clusters& clusters)
        : mesh_(mesh), sources_(sources), elements_(*clusters.elements), layout_(*clusters.layout), into_(clusters) {
        if (elements_.faces_each == 0) return;
        // A polygon's plane is shared by all its triangles, and may take long to find.
        polygon_planes_.resize(mesh.face_sizes.size());
        for_each_index(polygon_planes_.size(), 4096, [&](std::size_t face) {
            polygon_planes_[face] = plane_of(mesh.positions.data(), elements_.outline(mesh, face));
        });
    }

    void fill(std::size_t number) const {
        const Cluster& cluster = layout_.clusters[number];
        std::array<Vec3f, Cluster::most_vertices> positions;
        fill_vertices(cluster, positions.data());
        fill_elements(cluster, positions.data());
        const Vec3f centre = bound_vertices(number, std::span(positions).first(cluster.vertex_count));
        bound_normals(number, centre);
    }

    FacePlane plane(std::uint32_t face) const {
        if (!polygon_planes_.empty()) return polygon_planes_[face];
        return plane_of(mesh_.positions.data(), {&mesh_.indices[std::size_t{3} * face], 3});
    }

    Vec3f normal_at(std::uint32_t corner) const {
        return sources_
            .normals[sources_.normal_indices.empty() ? mesh_.indices[corner] : sources_.normal_indices[corner]];
    }

private:
    void fill_vertices(const Cluster& cluster, Vec3f* positions) const {
        const Arrays arrays = into_.vertices_of(cluster);
        // A loop for each attribute, so that many of its scattered reads are under way at once.
        const auto for_each_vertex = [&](bool wanted, const Buffer<std::uint32_t>& indices, const auto& visit) {
            for (int i = 0; wanted && i < cluster.vertex_count; ++i) visit(i, indices[cluster.first_vertex + i]);
        };
        const Buffer<std::uint32_t>& by_position = layout_.position_index;
        for_each_vertex(true, by_position, [&](int i, std::uint32_t index) { positions[i] = mesh_.positions[index]; });
        for (int i = 0; i < cluster.vertex_count; ++i) put(arrays, 0, i, positions[i]);
        for_each_vertex(into_.normal != 0, sources_.normal_indices.empty() ? by_position : layout_.normal_index,
                        [&](int i, std::uint32_t index) { put(arrays, into_.normal, i, sources_.normals[index]); });
        for_each_vertex(into_.color != 0, by_position, [&](int i, std::uint32_t index) {
            const Color& color = mesh_.colors[index];
            put(arrays, into_.color, i, {color.r, color.g, color.b, color.a});
        });
        for_each_vertex(into_.uv != 0, mesh_.uv_indices.empty() ? by_position : layout_.uv_index,
                        [&](int i, std::uint32_t index) {
                            arrays[into_.uv][i] = mesh_.uvs[index].x;
                            arrays[into_.uv + 1][i] = mesh_.uvs[index].y;
                        });
        for_each_vertex(into_.values != 0, by_position, [&](int i, std::uint32_t index) {
            int array = into_.values;
            for (const float value : sources_.values[index]) arrays[array++][i] = value;
        });
    }

    void fill_elements(const Cluster& cluster, const Vec3f* positions) const {
        const Arrays arrays = into_.elements_of(cluster);
        const auto put_plane = [&](int which, int i, const FacePlane& face) {
            put(arrays, Clusters::first_plane + 4 * which, i,
                {face.normal.x, face.normal.y, face.normal.z, face.offset});
            put(arrays, 0, i, face.middle);
        };
        const auto corners_of = [&](int i) {
            const auto vertex = [&](int k) -> std::uint32_t { return layout_.vertex_of(cluster.first_element + i, k); };
            return std::array{vertex(0), vertex(1), vertex(2)};
        };
        if (elements_.corners_each == 3 && polygon_planes_.empty()) {
            // The cluster has the corners of such faces at hand.
            for (int i = 0; i < cluster.element_count; ++i) put_plane(0, i, plane_of(positions, corners_of(i)));
            return;
        }
        for (int i = 0; i < cluster.element_count; ++i) {
            const std::uint32_t given = layout_.given[cluster.first_element + i];
            for (int k = 0; k < elements_.faces_each; ++k) put_plane(k, i, plane(elements_.face(given, k)));
            const auto ends = corners_of(i);
            if (elements_.corners_each < 3)
                put(arrays, 0, i, middle_of(positions, std::span(ends).first(elements_.corners_each)));
        }
    }

    Vec3f bound_vertices(std::size_t number, std::span<const Vec3f> positions) const {
        const Box box = box_around(positions);
        const Vec3f centre = box.low * 0.5F + box.high * 0.5F;
        double radius_squared = 0;
        for (const Vec3f& position : positions) {
            const Vec3 from_centre = to_double(position - centre);
            radius_squared = std::max(radius_squared, dot(from_centre, from_centre));
        }
        put(into_.bounds(), Clusters::centre, number, centre);
        put(into_.bounds(), Clusters::half_size, number, box.high * 0.5F - box.low * 0.5F);
        put(into_.bounds(), Clusters::radius, number, {static_cast<float>(std::sqrt(radius_squared))});
        return centre;
    }

    void bound_normals(std::size_t number, const Vec3f& centre) const {
        const Cluster& cluster = layout_.clusters[number];
        const Arrays arrays = into_.elements_of(cluster);
        const auto for_each_plane = [&](auto visit) {
            for (int first = Clusters::first_plane; first < into_.element_arrays; first += 4) {
                for (int i = 0; i < cluster.element_count; ++i)
                    visit(vector_at(arrays, first, i), arrays[first + 3][i]);
            }
        };
        Vec3f sum{};
        for_each_plane([&](const Vec3f& normal, float /*offset*/) { sum = sum + normal; });
        const Vec3f axis = to_float(unit(to_double(sum)));
        float cosine = elements_.faces_each > 0 ? 1 : 0;
        float slack = 0;
        for_each_plane([&](const Vec3f& normal, float offset) {
            cosine = std::min(cosine, dot(normal, axis));
            slack = std::max(slack, std::abs(dot(normal, centre) - offset));
        });
        constexpr float margin = 0.002F;  // for rounding, here and in the test
        put(into_.bounds(), Clusters::cone_axis, number, axis);
        put(into_.bounds(), Clusters::cone_sine, number, {cosine > 0 ? std::sqrt(1 - cosine * cosine) + margin : 2.0F});
        put(into_.bounds(), Clusters::cone_slack, number, {slack});
    }

    const MeshData& mesh_;
    const VertexSources& sources_;
    const Elements& elements_;
    const ClusterLayout& layout_;
    const Clusters& into_;
    std::vector<FacePlane> polygon_planes_;
};

/// The spare lanes past the end are read too, so they must hold ordinary numbers.
void allocate(Buffer<float>& buffer, std::size_t count) {
    std::fill_n(buffer.reserve(count) + count, most_lanes, 0.0F);
}

bool normals_follow_cross(const Filler& filler, const Elements& triangles) {
    float agreement = 0;
    for (std::size_t i = 0; i < triangles.count; i += triangles.count / 64 + 1) {
        agreement += dot(filler.plane(triangles.face(i)).normal, filler.normal_at(triangles.corner(i, 0)));
    }
    return agreement >= 0;
}

}  // namespace

Clusters fill_clusters(const MeshData& mesh, const VertexSources& sources, const Elements& elements,
                       const ClusterLayout& layout) {
    Clusters clusters;
    clusters.mesh = &mesh;
    clusters.elements = &elements;
    clusters.layout = &layout;
    const auto add_arrays = [&](bool present, int count) {
        return present ? std::exchange(clusters.vertex_arrays, clusters.vertex_arrays + count) : 0;
    };
    clusters.normal = add_arrays(!sources.normals.empty() && elements.corners_each == 3, 3);
    clusters.color = add_arrays(!mesh.colors.empty(), 4);
    clusters.uv = add_arrays(!mesh.uvs.empty(), 2);
    clusters.values = add_arrays(!sources.values.empty(), ShaderValues{}.size());
    clusters.element_arrays += 4 * elements.faces_each;
    clusters.opaque = std::ranges::all_of(mesh.colors, [](const Color& color) { return color.a >= 1; });
    if (layout.clusters.empty()) return clusters;

    const Cluster& last = layout.clusters.back();
    allocate(clusters.vertex_data, (std::size_t{last.first_vertex} + last.vertex_count) * clusters.vertex_arrays);
    allocate(clusters.element_data, elements.count * clusters.element_arrays);
    allocate(clusters.bound_data, clusters.count() * Clusters::bound_arrays);
    const Filler filler(mesh, sources, clusters);
    for_each_index(clusters.count(), 16, [&](std::size_t number) { filler.fill(number); });
    if (clusters.normal != 0) clusters.normals_follow_cross = normals_follow_cross(filler, elements);
    return clusters;
}

}  // namespace pinhole
