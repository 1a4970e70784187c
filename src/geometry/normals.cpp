#include "geometry/normals.hpp"

#include <algorithm>
#include <utility>

#include "geometry/big_arrays.hpp"
#include "geometry/faces.hpp"
#include "geometry/parallel.hpp"
#include "geometry/threads.hpp"

namespace pinhole {
namespace {

/// Faces that meet at more than 50 degrees make a crease: an eight-sided column is round, a hexagonal nut is not.
constexpr float crease_cosine = 0.6428F;
constexpr float half_crease_cosine = 0.9063F;
/// On an edge that many faces share, each is compared with only this many, which keeps the time linear.
constexpr std::size_t most_faces_compared = 8;
constexpr std::size_t grain = 8192;

/// A mesh's faces with their doubled vertices welded.
struct Surface {
    explicit Surface(const MeshData& mesh)
        : indices(mesh.indices), rings(mesh), places(first_at_same_place(mesh.positions)), normals(rings.faces()) {
        for_each_index(rings.faces(), grain, [&](std::uint32_t face) {
            const auto polygon = indices.subspan(rings.first(face), rings.size(face));
            normals[face] = to_float(unit(cross_product_of(mesh.positions.data(), polygon)));
        });
    }

    std::uint32_t place_at(std::uint32_t corner) const { return places[indices[corner]]; }
    const Vec3f& normal_at(std::uint32_t corner) const { return normals[rings.face_of(corner)]; }
    bool has_area(std::uint32_t corner) const { return dot(normal_at(corner), normal_at(corner)) > 0; }

    std::span<const std::uint32_t> indices;
    FaceRings rings;
    std::vector<std::uint32_t> places;
    std::vector<Vec3f> normals;
};

/// Sorts the corners at one place into smooth groups. Each gets the lowest corner of its group as its leader.
class Grouper {
public:
    Grouper(const Surface& surface, std::span<std::uint32_t> leaders) : surface_(surface), leaders_(leaders) {}

    void group(std::span<const std::uint32_t> corners) {
        if (is_gently_curved(corners)) {
            for (const std::uint32_t corner : corners) leaders_[corner] = corners[0];
            return;
        }
        for (const std::uint32_t corner : corners) leaders_[corner] = corner;
        join_across_smooth_edges(corners);
        for (const std::uint32_t corner : corners) leaders_[corner] = leader_of(corner);
    }

private:
    /// The usual case, which needs no look at the edges: no two faces are a crease apart.
    bool is_gently_curved(std::span<const std::uint32_t> corners) const {
        return std::ranges::all_of(corners, [&](std::uint32_t corner) {
            return dot(surface_.normal_at(corner), surface_.normal_at(corners[0])) > half_crease_cosine;
        });
    }

    /// A face wound the other way is more than a crease apart from its neighbours, so it never cancels them.
    void join_across_smooth_edges(std::span<const std::uint32_t> corners) {
        edges_.clear();
        for (const std::uint32_t corner : corners) {
            if (!surface_.has_area(corner)) continue;
            edges_.emplace_back(surface_.place_at(surface_.rings.next(corner)), corner);
            edges_.emplace_back(surface_.place_at(surface_.rings.previous(corner)), corner);
        }
        std::ranges::sort(edges_);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const auto [far_end, corner] = edges_[i];
            const std::size_t end = std::min(edges_.size(), i + most_faces_compared);
            for (std::size_t k = i + 1; k < end && edges_[k].first == far_end; ++k) {
                const std::uint32_t other = edges_[k].second;
                if (dot(surface_.normal_at(corner), surface_.normal_at(other)) > crease_cosine) join(corner, other);
            }
        }
        // A face of no area has no normal of its own, and borrows one.
        for (const std::uint32_t corner : corners) {
            if (!surface_.has_area(corner) && !edges_.empty()) join(corner, edges_[0].second);
        }
    }

    std::uint32_t leader_of(std::uint32_t corner) {
        while (leaders_[corner] != corner) corner = leaders_[corner] = leaders_[leaders_[corner]];
        return corner;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = leader_of(a);
        b = leader_of(b);
        leaders_[std::max(a, b)] = std::min(a, b);
    }

    const Surface& surface_;
    std::span<std::uint32_t> leaders_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;  ///< The place at the far end, and the corner here.
};

}  // namespace

std::vector<std::uint32_t> group_normals(const MeshData& mesh) {
    const StandardFloatMode mode;
    const Surface surface(mesh);
    Buckets corners_at(mesh.indices.size(), mesh.positions.size(),
                       [&](std::uint32_t corner) { return surface.place_at(corner); });
    std::vector<std::uint32_t> groups(mesh.indices.size());
    for_each_run(mesh.positions.size(), grain, [&](std::size_t begin, std::size_t end) {
        Grouper grouper(surface, groups);
        for (std::size_t place = begin; place < end; ++place) grouper.group(corners_at[place]);
    });
    // A leader comes before its followers, so one pass turns leaders into numbers.
    std::uint32_t count = 0;
    for (std::uint32_t corner = 0; corner < groups.size(); ++corner) {
        groups[corner] = groups[corner] == corner ? count++ : groups[groups[corner]];
    }
    return groups;
}

std::vector<Vec3f> average_normals(const MeshData& mesh, std::span<const Vec3f> positions,
                                   std::span<const std::uint32_t> normal_indices, std::size_t count) {
    const StandardFloatMode mode;
    std::vector<Vec3f> normals(count);
    // Each thread has some of the normals, and goes through all faces for them, so that the sums keep their order.
    const std::size_t threads = std::clamp<std::size_t>(count / grain, 1, threads_at_hand());
    for_each_index(threads, 1, [&](std::size_t thread) {
        const std::size_t begin = count * thread / threads;
        const std::size_t own = count * (thread + 1) / threads - begin;
        const auto is_own = [&](std::uint32_t index) { return index - begin < own; };
        std::vector<Vec3> sums;
        resize_big(sums, own);
        for_each_face(mesh, [&](std::uint32_t first, std::uint32_t size) {
            const auto corners = normal_indices.subspan(first, size);
            if (std::ranges::none_of(corners, is_own)) return;
            // Weighted by area, so that a wide flat face is not bent by the thin bevel round it.
            const Vec3 normal = cross_product_of(positions.data(), std::span(mesh.indices).subspan(first, size));
            for (const std::uint32_t index : corners) {
                if (is_own(index)) sums[index - begin] = sums[index - begin] + normal;
            }
        });
        for (std::size_t i = 0; i < own; ++i) {
            const double size = length(sums[i]);
            normals[begin + i] = size > 0 ? to_float(sums[i] * (1 / size)) : Vec3f{0, 0, 1};
        }
    });
    return normals;
}

}  // namespace pinhole
