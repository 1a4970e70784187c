// A cluster's vertices, planes and bounds, on lanes: most of what a frame pays for vertices that have moved.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "geometry/vector.hpp"
#include "mesh/mesh_kernel.hpp"
#include "pipeline/face.hpp"
#include "simd/precise.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Vector3<Real> in_all_lanes(const Vec3f& a) { return {a.x, a.y, a.z}; }
PINHOLE_INLINE float greatest_lane(Real value) { return -least_of(-value); }

/// The box around the points of all lanes.
class GrowingBox {
public:
    PINHOLE_INLINE GrowingBox() : low_(in_all_lanes({huge, huge, huge})), high_(-low_) {}

    PINHOLE_INLINE void add(const Vector3<Real>& p) {
        low_ = {min(low_.x, p.x), min(low_.y, p.y), min(low_.z, p.z)};
        high_ = {max(high_.x, p.x), max(high_.y, p.y), max(high_.z, p.z)};
    }
    PINHOLE_INLINE Box box() const {
        return {{least_of(low_.x), least_of(low_.y), least_of(low_.z)},
                {greatest_lane(high_.x), greatest_lane(high_.y), greatest_lane(high_.z)}};
    }

private:
    static constexpr float huge = std::numeric_limits<float>::max();
    Vector3<Real> low_, high_;
};

/// Where the group of lanes starts that is due at item `i` of `count`. The last group steps back over some items that
/// are done, so that no lane is idle or touches another cluster. There must be an item for each lane.
PINHOLE_INLINE std::ptrdiff_t group_start(std::ptrdiff_t i, std::ptrdiff_t count) { return std::min(i, count - lanes); }

PINHOLE_INLINE Vector3<Real> vector_in(const Arrays& arrays, int first, std::ptrdiff_t i) {
    return {load(arrays[first] + i), load(arrays[first + 1] + i), load(arrays[first + 2] + i)};
}

PINHOLE_INLINE void put_vector(const Arrays& arrays, int first, std::ptrdiff_t i, const Vector3<Real>& vector) {
    store(arrays[first] + i, vector.x), store(arrays[first + 1] + i, vector.y), store(arrays[first + 2] + i, vector.z);
}

/// Copies one attribute from the mesh's records into the cluster's arrays.
PINHOLE_INLINE void gather_attribute(const AttributeSource& from, const Cluster& cluster, const Arrays& into) {
    const std::uint32_t* indices = from.indices + cluster.first_vertex;
    for (std::ptrdiff_t due = 0; due < into.length; due += lanes) {
        const std::ptrdiff_t i = group_start(due, into.length);
        const Int index = load(reinterpret_cast<const std::int32_t*>(indices + i));
        if (all(index < Int(from.records_to_overread))) {
            const auto [x, y, z, w] = load_fields(from.floats, index * Int(from.stride));
            store(into[from.first_array] + i, x), store(into[from.first_array + 1] + i, y);
            if (from.width > 2) store(into[from.first_array + 2] + i, z);
            if (from.width > 3) store(into[from.first_array + 3] + i, w);
            continue;
        }
        for (std::ptrdiff_t vertex = i; vertex < i + lanes; ++vertex) {
            const float* record = from.floats + std::size_t{indices[vertex]} * from.stride;
            for (int k = 0; k < from.width; ++k) into[from.first_array + k][vertex] = record[k];
        }
    }
}

/// For each group of lanes, the three corners of its triangles.
using CornerGroups = Vector3<Real>[Cluster::most_elements / lanes][3];

PINHOLE_INLINE Int vertex_at_corner(const std::int32_t* packed_corners, int k) {
    return load(packed_corners) >> (k * Cluster::corner_bits) & ((1 << Cluster::corner_bits) - 1);
}

PINHOLE_INLINE void fetch_corners(const Arrays& vertices, const std::int32_t* packed, std::ptrdiff_t count,
                                  CornerGroups& corners) {
    // The widest lanes hold a whole array of a usual cluster in registers, and choose from there.
    constexpr int table_size = 128;
    if (lanes == most_lanes && vertices.length <= table_size) {
        for (const auto& [array, axis] :
             {std::pair{0, &Vector3<Real>::x}, {1, &Vector3<Real>::y}, {2, &Vector3<Real>::z}}) {
            alignas(64) std::int32_t table[table_size];
            for (int i = 0; i < table_size; i += lanes) store(table + i, Int(0));
            for (std::ptrdiff_t due = 0; due < vertices.length; due += lanes) {
                const std::ptrdiff_t i = group_start(due, vertices.length);
                store(table + i, bits_of(load(vertices[array] + i)));
            }
            for (std::ptrdiff_t due = 0; due < count; due += lanes) {
                for (int k = 0; k < 3; ++k)
                    corners[due / lanes][k].*axis =
                        from_bits(look_up(table, table_size, vertex_at_corner(packed + group_start(due, count), k)));
            }
        }
        return;
    }
    alignas(64) float records[Cluster::most_vertices][4];
    for (std::ptrdiff_t due = 0; due < vertices.length; due += lanes) {
        const std::ptrdiff_t i = group_start(due, vertices.length);
        const auto [x, y, z] = vector_in(vertices, 0, i);
        store_fields(records[i], {x, y, z, z});
    }
    for (std::ptrdiff_t due = 0; due < count; due += lanes) {
        for (int k = 0; k < 3; ++k) {
            const auto [x, y, z, unused] =
                load_fields(records, vertex_at_corner(packed + group_start(due, count), k) << 2);
            corners[due / lanes][k] = {x, y, z};
        }
    }
}

/// A triangle in each lane.
PINHOLE_INLINE void find_planes(const Arrays& vertices, const std::int32_t* packed_corners, const Arrays& into) {
    CornerGroups corners;
    fetch_corners(vertices, packed_corners, into.length, corners);
    for (std::ptrdiff_t due = 0; due < into.length; due += lanes) {
        const std::ptrdiff_t i = group_start(due, into.length);
        const Vector3<Real>* corner = corners[due / lanes];
        const Vector3<Precise> a = widen(corner[0]), b = widen(corner[1]), c = widen(corner[2]);
        const auto [normal, offset] = plane_through(a, cross_product_of(a, b, c));
        put_vector(into, 0, i, narrow((a + b + c) * Precise(1.0 / 3)));
        put_vector(into, Clusters::first_plane, i, normal);
        store(into[Clusters::first_plane + 3] + i, offset);
    }
}

class ClusterBounder {
public:
    PINHOLE_INLINE ClusterBounder(const Clusters& clusters, std::size_t number)
        : bounds_(clusters.bounds()), number_(number) {}

    PINHOLE_INLINE void bound_vertices(const Arrays& vertices) {
        GrowingBox around;
        for (std::ptrdiff_t i = 0; i < vertices.length; i += lanes)
            around.add(vector_in(vertices, 0, group_start(i, vertices.length)));
        const Box box = around.box();
        centre_ = box.low * 0.5F + box.high * 0.5F;
        Precise radius_squared = 0.0;
        for (std::ptrdiff_t i = 0; i < vertices.length; i += lanes) {
            const Vector3<Precise> from_centre =
                widen(vector_in(vertices, 0, group_start(i, vertices.length)) - in_all_lanes(centre_));
            radius_squared = greater_of(radius_squared, dot(from_centre, from_centre));
        }
        put(Clusters::centre, centre_);
        put(Clusters::half_size, box.high * 0.5F - box.low * 0.5F);
        bounds_[Clusters::radius][number_] = greatest_lane(narrow(square_root(radius_squared)));
    }

    /// The axis points at the middle of the normals' box, which unlike their sum is the same for any number of lanes.
    PINHOLE_INLINE void bound_normals(const Arrays& elements, int end_array) const {
        GrowingBox around;
        for (int first = Clusters::first_plane; first < end_array; first += 4) {
            for (std::ptrdiff_t i = 0; i < elements.length; i += lanes)
                around.add(vector_in(elements, first, group_start(i, elements.length)));
        }
        const Box box = around.box();
        const Vec3f middle = box.low + box.high;
        const float size = std::sqrt(dot(middle, middle));
        const Vec3f axis = middle * (size > 1e-6F ? 1 / size : 0);

        Real cosines = end_array > Clusters::first_plane ? 1.0F : 0.0F, slack = 0.0F;
        for (int first = Clusters::first_plane; first < end_array; first += 4) {
            for (std::ptrdiff_t due = 0; due < elements.length; due += lanes) {
                const std::ptrdiff_t i = group_start(due, elements.length);
                const Vector3<Real> normal = vector_in(elements, first, i);
                cosines = min(dot(normal, in_all_lanes(axis)), cosines);
                slack = max(abs(dot(normal, in_all_lanes(centre_)) - load(elements[first + 3] + i)), slack);
            }
        }
        constexpr float margin = 0.002F;  // for rounding, here and in the test
        const float cosine = least_of(cosines);
        put(Clusters::cone_axis, axis);
        bounds_[Clusters::cone_sine][number_] = cosine > 0 ? std::sqrt(1 - cosine * cosine) + margin : 2;
        bounds_[Clusters::cone_slack][number_] = greatest_lane(slack);
    }

private:
    PINHOLE_INLINE void put(int first, const Vec3f& value) const {
        bounds_[first][number_] = value.x, bounds_[first + 1][number_] = value.y, bounds_[first + 2][number_] = value.z;
    }

    Arrays bounds_;
    std::size_t number_;
    Vec3f centre_{};
};

inline void fill_cluster(const ClusterJob& job, std::size_t number) {
    const Clusters& clusters = *job.clusters;
    const Cluster& cluster = clusters.layout->clusters[number];
    if (lanes > 1 && std::min(cluster.vertex_count, cluster.element_count) < lanes)
        return fill_small_cluster(job, number);
    const Arrays vertices = clusters.vertices_of(cluster), elements = clusters.elements_of(cluster);
    prefetch_words(elements.start, cluster.element_count * clusters.element_arrays);

    for (const AttributeSource& attribute : job.attributes) gather_attribute(attribute, cluster, vertices);
    if (job.finds_planes) find_planes(vertices, &clusters.layout->corners[cluster.first_element], elements);
    ClusterBounder bounder(clusters, number);
    bounder.bound_vertices(vertices);
    bounder.bound_normals(elements, clusters.element_arrays);
}

}  // namespace pinhole::inline PINHOLE_ISA
