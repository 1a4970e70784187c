// A cluster's positions, planes and bounds, on lanes: most of what a frame pays for vertices that have moved.
// The work is done in arrays that are padded with repeats, so that no lane is idle or touches another cluster.
#pragma once

#include <cstring>
#include <limits>

#include "geometry/vector.hpp"
#include "render/mesh/mesh_kernel.hpp"
#include "simd/precise.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Vector3<Precise> widen(const Vector3<Real>& a) { return {widen(a.x), widen(a.y), widen(a.z)}; }
PINHOLE_INLINE Vector3<Real> narrow(const Vector3<Precise>& a) { return {narrow(a.x), narrow(a.y), narrow(a.z)}; }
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

/// Arrays with room for whole groups of lanes.
template <int arrays, int most>
struct PaddedArrays {
    alignas(64) float of[arrays][most + most_lanes];

    PINHOLE_INLINE Vector3<Real> vector_at(int first, int i) const {
        return {load(&of[first][i]), load(&of[first + 1][i]), load(&of[first + 2][i])};
    }
    PINHOLE_INLINE void put_vector(int first, int i, const Vector3<Real>& vector) {
        store(&of[first][i], vector.x), store(&of[first + 1][i], vector.y), store(&of[first + 2][i], vector.z);
    }
    PINHOLE_INLINE void copy_to(const Arrays& into) const {
        for (int k = 0; k < arrays; ++k) std::memcpy(into[k], of[k], into.length * sizeof(float));
    }
};

class ShapeFiller {
public:
    PINHOLE_INLINE ShapeFiller(const Clusters& clusters, std::size_t number)
        : clusters_(clusters), cluster_(clusters.layout->clusters[number]), number_(number) {}

    PINHOLE_INLINE void fill_positions(const Vec3f* positions) {
        const int count = cluster_.vertex_count;
        const std::uint32_t* index = &clusters_.layout->position_index[cluster_.first_vertex];
        for (int i = 0; i < count; ++i) records_[i].position = positions[index[i]];
        for (int i = count; i % lanes != 0; ++i) records_[i].position = positions[index[0]];

        PaddedArrays<3, Cluster::most_vertices> arrays;
        GrowingBox around;
        for (int i = 0; i < count; i += lanes) {
            const Vector3<Real> position = position_in(load_fields(&records_[i]));
            arrays.put_vector(0, i, position);
            around.add(position);
        }
        arrays.copy_to(clusters_.vertices_of(cluster_));

        const Box box = around.box();
        centre_ = box.low * 0.5F + box.high * 0.5F;
        Precise radius_squared = 0.0;
        for (int i = 0; i < count; i += lanes) {
            const Vector3<Precise> from_centre = widen(arrays.vector_at(0, i) - in_all_lanes(centre_));
            radius_squared = greater_of(radius_squared, dot(from_centre, from_centre));
        }
        put_bound(Clusters::centre, centre_);
        put_bound(Clusters::half_size, box.high * 0.5F - box.low * 0.5F);
        clusters_.bounds()[Clusters::radius][number_] = greatest_lane(narrow(square_root(radius_squared)));
    }

    /// This is `plane_of`, for a triangle in each lane.
    PINHOLE_INLINE void find_planes() {
        planes_ = cluster_.element_count;
        const std::int32_t* packed = &clusters_.layout->corners[cluster_.first_element];
        for (int i = 0; i < planes_; i += lanes) {
            const Int corners = select(lanes_below(i, planes_), load(packed + i), Int(packed[0]));
            const Vector3<Precise> a = corner_at(corners, 0), b = corner_at(corners, 1), c = corner_at(corners, 2);
            const Vector3<Precise> zero{0.0, 0.0, 0.0};
            const Vector3<Precise> cross_product = zero + cross(b - a, c - a);
            const Precise size = square_root(dot(cross_product, cross_product));
            const Vector3<Real> normal = narrow(cross_product * inverse_or_zero(size));
            elements_.put_vector(0, i, narrow((zero + a + b + c) * Precise(1.0 / 3)));
            elements_.put_vector(normal_array, i, normal);
            store(&elements_.of[offset_array][i], narrow(dot(widen(normal), a)));
        }
        elements_.copy_to(clusters_.elements_of(cluster_));
    }

    /// The two planes of each edge go into one list.
    PINHOLE_INLINE void read_planes() {
        const Arrays from = clusters_.elements_of(cluster_);
        for (int first = Clusters::first_plane; first < clusters_.element_arrays; first += 4) {
            for (int k = 0; k < 4; ++k)
                std::memcpy(&elements_.of[normal_array + k][planes_], from[first + k], from.length * sizeof(float));
            planes_ += cluster_.element_count;
        }
        for (int k = normal_array; k <= offset_array; ++k) {
            for (int i = planes_; i % lanes != 0; ++i) elements_.of[k][i] = elements_.of[k][0];
        }
    }

    /// The axis points at the middle of the normals' box, which unlike their sum is the same for any number of lanes.
    PINHOLE_INLINE void bound_normals() const {
        Vec3f axis{};
        if (planes_ > 0) {
            GrowingBox around;
            for (int i = 0; i < planes_; i += lanes) around.add(elements_.vector_at(normal_array, i));
            const Box box = around.box();
            axis = to_float(unit(to_double(box.low + box.high)));
        }
        Real cosines = planes_ > 0 ? 1.0F : 0.0F, slack = 0.0F;
        for (int i = 0; i < planes_; i += lanes) {
            const Vector3<Real> normal = elements_.vector_at(normal_array, i);
            cosines = min(dot(normal, in_all_lanes(axis)), cosines);
            slack = max(abs(dot(normal, in_all_lanes(centre_)) - load(&elements_.of[offset_array][i])), slack);
        }
        constexpr float margin = 0.002F;  // for rounding, here and in the test
        const float cosine = least_of(cosines);
        put_bound(Clusters::cone_axis, axis);
        clusters_.bounds()[Clusters::cone_sine][number_] = cosine > 0 ? std::sqrt(1 - cosine * cosine) + margin : 2;
        clusters_.bounds()[Clusters::cone_slack][number_] = greatest_lane(slack);
    }

private:
    static constexpr int normal_array = Clusters::first_plane, offset_array = normal_array + 3;
    struct alignas(16) Record {
        Vec3f position;
    };

    PINHOLE_INLINE static Vector3<Real> position_in(const Fields& record) {
        const auto& [x, y, z, padding] = record;
        return {x, y, z};
    }
    PINHOLE_INLINE Vector3<Precise> corner_at(Int corners, int k) const {
        const Int vertex = corners >> (k * Cluster::corner_bits) & ((1 << Cluster::corner_bits) - 1);
        return widen(position_in(load_fields(records_, vertex << 2)));
    }
    PINHOLE_INLINE void put_bound(int first, const Vec3f& value) const {
        const Arrays bounds = clusters_.bounds();
        bounds[first][number_] = value.x, bounds[first + 1][number_] = value.y, bounds[first + 2][number_] = value.z;
    }

    PaddedArrays<offset_array + 1, 2 * Cluster::most_elements> elements_;
    Record records_[Cluster::most_vertices + most_lanes];
    const Clusters& clusters_;
    const Cluster& cluster_;
    std::size_t number_;
    Vec3f centre_{};
    int planes_ = 0;
};

inline void fill_shape(const Clusters& clusters, std::size_t number, const Vec3f* positions, bool finds_planes) {
    ShapeFiller filler(clusters, number);
    filler.fill_positions(positions);
    finds_planes ? filler.find_planes() : filler.read_planes();
    filler.bound_normals();
}

}  // namespace pinhole::inline PINHOLE_ISA
