// A round of Doo-Sabin shrinks every face, and fills the gaps with a face for each old edge and each old vertex.
// Along an open rim it cuts each edge at its quarters, which is the same rule for a curve (Chaikin's).
#include <algorithm>

#include "geometry/angle.hpp"
#include "geometry/parallel.hpp"
#include "pinhole/shapes.hpp"
#include "shapes/cage.hpp"
#include "shapes/triangle_limit.hpp"

namespace pinhole {
namespace {

using Index = std::uint32_t;

/// A position, a color or a uv, as the numbers that get averaged.
struct Value {
    double x = 0, y = 0, z = 0, w = 0;

    Value operator+(const Value& b) const { return {x + b.x, y + b.y, z + b.z, w + b.w}; }
    Value operator*(double factor) const { return {x * factor, y * factor, z * factor, w * factor}; }
};

Value load(const Vec3f& p) { return {p.x, p.y, p.z}; }
Value load(const Vec2f& uv) { return {uv.x, uv.y}; }
Value load(const Color& c) { return {c.r, c.g, c.b, c.a}; }
void store(const Value& v, Vec3f& p) { p = to_float({v.x, v.y, v.z}); }
void store(const Value& v, Vec2f& uv) { uv = {static_cast<float>(v.x), static_cast<float>(v.y)}; }
void store(const Value& v, Color& c) {
    c = {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), static_cast<float>(v.w)};
}

Value quarter_along(const Value& from, const Value& to) { return from * 0.75 + to * 0.25; }

/// New corner i is a quarter of old corner i, plus (3 + 2 cos(angle from i to j)) / 4n of every corner j.
/// Splitting that cosine of a difference into products makes the work n, not n squared.
template <class T>
void shrink_face(std::span<const T> values, std::span<const Index> corners, std::span<const SineCosine> angles,
                 std::span<T> shrunk) {
    Value sum;
    Value by_sine;
    Value by_cosine;
    for (std::size_t j = 0; j < corners.size(); ++j) {
        const Value value = load(values[corners[j]]);
        sum = sum + value;
        by_sine = by_sine + value * angles[j].sine;
        by_cosine = by_cosine + value * angles[j].cosine;
    }
    const double share = 0.25 / static_cast<double>(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Value wave = by_sine * angles[i].sine + by_cosine * angles[i].cosine;
        store(load(values[corners[i]]) * 0.25 + (sum * 3 + wave * 2) * share, shrunk[i]);
    }
}

class Round {
public:
    explicit Round(const Cage& cage) : cage_(cage), rings_(cage.rings()), old_(cage.mesh()) {
        for (Index corner = 0; corner < cage.corners(); ++corner) {
            if (cage.is_rim(corner)) rim_.push_back(corner);
        }
    }

    MeshData run() && {
        new_.positions = refine(old_.positions, old_.indices);
        new_.colors = refine(old_.colors, old_.indices);
        new_.uvs = refine(old_.uvs, old_uv_indices());
        new_.indices.reserve(4 * (cage_.corners() + rim_.size()));
        // New vertex k comes from old corner k, so the shrunk faces simply count up.
        new_.indices.resize(cage_.corners());
        std::iota(new_.indices.begin(), new_.indices.end(), 0U);
        new_.face_sizes = old_.face_sizes;
        for (Index corner = 0; corner < cage_.corners(); ++corner) add_edge_face(corner);
        cage_.for_each_fan([this](std::span<const Index> fan) { add_vertex_face(fan); });
        if (!seam_corners_.empty()) new_.uv_indices = new_.indices;
        for (std::size_t i = 0; i < seam_corners_.size(); ++i) {
            new_.uv_indices[seam_corners_[i]] = static_cast<Index>(new_.positions.size() + i);
        }
        return std::move(new_);
    }

private:
    const std::vector<Index>& old_uv_indices() const {
        return old_.uv_indices.empty() ? old_.indices : old_.uv_indices;
    }
    Value old_uv(Index corner) const { return load(old_.uvs[old_uv_indices()[corner]]); }

    /// A value for each old corner, then two for each edge of the rim.
    template <class T>
    std::vector<T> refine(const std::vector<T>& values, std::span<const Index> indices) const {
        if (values.empty()) return {};
        std::vector<T> refined(cage_.corners() + 2 * rim_.size());
        for_each_run(rings_.faces(), 8192, [&](std::size_t begin, std::size_t end) {
            std::vector<SineCosine> angles;
            for (auto face = static_cast<Index>(begin); face < end; ++face) {
                const Index n = rings_.size(face);
                if (angles.size() != n) {
                    angles.resize(n);
                    for (Index j = 0; j < n; ++j) angles[j] = sine_cosine(360.0 * j / n);
                }
                const Index first = rings_.first(face);
                shrink_face<T>(values, indices.subspan(first, n), angles, std::span(refined).subspan(first, n));
            }
        });
        std::size_t slot = cage_.corners();
        for (const Index corner : rim_) {
            const Value from = load(values[indices[corner]]);
            const Value to = load(values[indices[rings_.next(corner)]]);
            store(quarter_along(from, to), refined[slot++]);
            store(quarter_along(to, from), refined[slot++]);
        }
        return refined;
    }

    /// The new vertex near the start of a rim edge. The one near its end is the next.
    Index rim_vertex(Index corner) const {
        return cage_.corners() + 2 * static_cast<Index>(std::ranges::lower_bound(rim_, corner) - rim_.begin());
    }

    void add_edge_face(Index corner) {
        const Index next = rings_.next(corner);
        if (cage_.is_rim(corner)) {
            const Index rim = rim_vertex(corner);
            for (const Index vertex : {next, corner, rim, rim + 1}) new_.indices.push_back(vertex);
        } else {
            const Index twin = cage_.twin(corner);
            if (twin < corner) return;
            const Index across = rings_.next(twin);
            for (const Index vertex : {next, corner, across, twin}) new_.indices.push_back(vertex);
            if (!old_.uvs.empty()) mend_edge_uvs(corner, next, across, twin);
        }
        new_.face_sizes.push_back(4);
    }

    void add_vertex_face(std::span<const Index> fan) {
        const bool open = cage_.is_rim(fan[0]);
        if (!open && fan.size() < 3) return;
        const auto add = [&](Index vertex, Index source) {
            new_.indices.push_back(vertex);
            if (!old_.uvs.empty()) mend_vertex_uv(fan[0], source);
        };
        for (const Index corner : fan) add(corner, corner);
        if (open) {
            add(rim_vertex(rings_.previous(fan.back())) + 1, fan.back());
            add(rim_vertex(fan[0]), fan[0]);
        }
        new_.face_sizes.push_back(static_cast<Index>(fan.size()) + (open ? 2 : 0));
    }

    // A new face that straddles a seam of the texture takes all its uvs from one side, or it would show everything
    // between the two. Where the texture merely wraps round, the far side's uvs are shifted by whole turns.

    Value jump(Index here, Index across) const { return old_uv(here) + old_uv(across) * -1; }
    static bool is_nothing(const Value& jump) { return std::abs(jump.x) + std::abs(jump.y) < 1e-5; }
    static bool is_whole(const Value& jump) {
        return is_nothing({jump.x - std::round(jump.x), jump.y - std::round(jump.y)});
    }

    void replace_uv(std::size_t new_corner, const Value& uv) {
        seam_corners_.push_back(static_cast<Index>(new_corner));
        store(uv, new_.uvs.emplace_back());
    }

    void mend_edge_uvs(Index start, Index end, Index across_start, Index across_end) {
        const bool wraps =
            is_whole(jump(start, across_start)) && is_nothing(jump(start, across_start) + jump(across_end, end));
        const auto mend = [&](std::size_t new_corner, Index here, Index across, Index other_end) {
            if (is_nothing(jump(here, across))) return;
            replace_uv(new_corner, wraps ? load(new_.uvs[across]) + jump(here, across)
                                         : quarter_along(old_uv(here), old_uv(other_end)));
        };
        mend(new_.indices.size() - 2, start, across_start, end);
        mend(new_.indices.size() - 1, end, across_end, start);
    }

    void mend_vertex_uv(Index here, Index across) {
        const Value shift = jump(here, across);
        if (is_nothing(shift)) return;
        replace_uv(new_.indices.size() - 1,
                   is_whole(shift) ? load(new_.uvs[new_.indices.back()]) + shift : old_uv(here));
    }

    const Cage& cage_;
    const FaceRings& rings_;
    const MeshData& old_;
    MeshData new_{.topology = Topology::polygons, .origin = old_.origin, .closed = old_.closed};
    std::vector<Index> rim_;           ///< The old corners on the rim, in rising order.
    std::vector<Index> seam_corners_;  ///< The new corners that have a uv of their own, in the order of those uvs.
};

double triangles_after(const Cage& cage, int rounds) {
    double corners = cage.corners();
    double faces = cage.rings().faces();
    double rim = 0;
    double fans = 0;
    cage.for_each_fan([&](std::span<const Index> fan) {
        fans += 1;
        rim += cage.is_rim(fan[0]) ? 1 : 0;
    });
    // 64 rounds pass any limit, and stay finite.
    for (int round = 0; round < std::min(rounds, 64); ++round) {
        faces += (corners + rim) / 2 + fans;
        fans = corners + 2 * rim;
        corners = 4 * (corners + rim);
        rim *= 2;
    }
    return corners - 2 * faces;
}

}  // namespace

double subdivided_triangles(const Mesh& mesh, int rounds) {
    const auto triangles = static_cast<double>(mesh.counts().triangles);
    if (rounds <= 0 || triangles == 0) return triangles;
    const StandardFloatMode mode;
    return triangles_after(Cage::tidied(mesh.data()), rounds);
}

Mesh subdivide(const Mesh& mesh, int rounds, std::size_t max_triangles) {
    if (rounds < 0) throw Error("the rounds of subdivision must be 0 or more");
    if (rounds == 0 || mesh.counts().faces == 0) return mesh;
    const StandardFloatMode mode;
    Cage cage = Cage::tidied(mesh.data());
    if (cage.corners() == 0) return mesh;
    check_triangle_limit("the subdivided mesh", triangles_after(cage, rounds), max_triangles);
    for (int round = 1; round < rounds; ++round) cage = Cage(Round(cage).run());
    return Mesh(Round(cage).run());
}

}  // namespace pinhole
