#include "geometry/faces.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "geometry/mesh_data.hpp"

namespace pinhole {
namespace {

using Place = std::array<std::uint32_t, 3>;

/// Programs that sweep a full circle close it with sin(2 pi), which is not quite 0. Such dust counts as 0, as -0 does.
Place place_of(const Vec3f& p) {
    const float dust = 5e-7F * std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)});
    const auto bits = [dust](float value) { return std::abs(value) <= dust ? 0 : std::bit_cast<std::uint32_t>(value); };
    return {bits(p.x), bits(p.y), bits(p.z)};
}

std::uint64_t hash_of(const Place& place) {
    std::uint64_t hash = 0;
    for (const std::uint32_t bits : place) hash = (std::rotl(hash, 29) ^ bits) * 0x9e3779b97f4a7c15U;
    return hash;
}

}  // namespace

FaceRings::FaceRings(const MeshData& mesh) : face_of_(mesh.indices.size()) {
    starts_.reserve(counts_of(mesh).faces + 1);
    starts_.push_back(0);
    for_each_face(mesh, [this](std::uint32_t start, std::uint32_t corners) {
        std::fill_n(face_of_.begin() + start, corners, faces());
        starts_.push_back(start + corners);
    });
}

std::vector<std::uint32_t> first_at_same_place(std::span<const Vec3f> positions) {
    constexpr std::uint32_t vacant = ~0U;
    std::vector<std::uint32_t> table(std::bit_ceil(2 * positions.size() + 2), vacant);
    const int shift = 64 - std::countr_zero(table.size());
    std::vector<std::uint32_t> firsts(positions.size());
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        const Place place = place_of(positions[i]);
        std::size_t slot = hash_of(place) >> shift;
        while (table[slot] != vacant && place_of(positions[table[slot]]) != place) {
            slot = (slot + 1) & (table.size() - 1);
        }
        if (table[slot] == vacant) table[slot] = i;
        firsts[i] = table[slot];
    }
    return firsts;
}

}  // namespace pinhole
