// What triangulation, normals and subdivision all ask of a mesh's faces.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "geometry/cross_product.hpp"
#include "pinhole/mesh.hpp"

namespace pinhole {

/// Calls `visit(first, size)` with the corners of each triangle or polygon, in order.
template <class Visit>
void for_each_face(const MeshData& mesh, const Visit& visit) {
    std::uint32_t first = 0;
    if (mesh.topology == Topology::triangles) {
        for (; first < mesh.indices.size(); first += 3) visit(first, 3U);
    }
    for (const std::uint32_t size : mesh.face_sizes) {
        visit(first, size);
        first += size;
    }
}

/// Which corners make each face, and how they follow one another round it.
class FaceRings {
public:
    explicit FaceRings(const MeshData& mesh);

    std::uint32_t faces() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
    std::uint32_t first(std::uint32_t face) const { return starts_[face]; }
    std::uint32_t size(std::uint32_t face) const { return starts_[face + 1] - starts_[face]; }
    std::uint32_t face_of(std::uint32_t corner) const { return face_of_[corner]; }
    std::uint32_t next(std::uint32_t corner) const {
        const std::uint32_t face = face_of_[corner];
        return corner + 1 == starts_[face + 1] ? starts_[face] : corner + 1;
    }
    std::uint32_t previous(std::uint32_t corner) const {
        const std::uint32_t face = face_of_[corner];
        return (corner == starts_[face] ? starts_[face + 1] : corner) - 1;
    }

private:
    std::vector<std::uint32_t> starts_, face_of_;
};

/// The numbers below `count`, grouped by `key_of(number)` and rising within each group: a counting sort.
class Buckets {
public:
    template <class KeyOf>
    Buckets(std::size_t count, std::size_t keys, const KeyOf& key_of) : starts_(keys + 2), members_(count) {
        for (std::uint32_t i = 0; i < count; ++i) ++starts_[key_of(i) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < count; ++i) members_[starts_[key_of(i) + 1]++] = i;
    }

    std::span<std::uint32_t> operator[](std::size_t key) {
        return std::span(members_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<std::uint32_t> starts_, members_;
};

/// For each position, the number of the first one at the same place.
std::vector<std::uint32_t> first_at_same_place(std::span<const Vec3f> positions);

}  // namespace pinhole
