#include "geometry/mesh_data.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "geometry/vector.hpp"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;
using std::to_string;

void check_range(const Indices& indices, std::size_t count, const std::string& what) {
    std::uint32_t largest = 0;
    for (const std::uint32_t index : indices) largest = std::max(largest, index);
    if (!indices.empty() && largest >= count) {
        throw Error("index " + to_string(largest) + " is out of range: there are " + to_string(count) + " " + what +
                    ", counted from 0");
    }
}

void check_attribute(const MeshData& data, std::size_t count, const Indices& own_indices, const std::string& what) {
    if (own_indices.empty()) {
        if (count == 0 || count == data.positions.size()) return;
        throw Error("there are " + to_string(count) + " " + what + " for " + to_string(data.positions.size()) +
                    " vertices; give one for each");
    }
    if (own_indices.size() != data.indices.size()) {
        throw Error("there are " + to_string(own_indices.size()) + " indices of " + what + " for " +
                    to_string(data.indices.size()) + " corners; give one for each");
    }
    check_range(own_indices, count, what);
}

void check_finite(const MeshData& data) {
    const auto need = [](bool finite, const std::string& what) {
        if (!finite) throw Error("a vertex has a " + what + " that is not a finite number");
    };
    need(is_finite(data.origin) && std::ranges::all_of(data.positions, is_finite<float>), "position");
    need(std::ranges::all_of(data.normals, is_finite<float>), "normal");
    const auto finite_uv = [](Vec2f uv) { return is_finite(Vec3f{uv.x, uv.y, 0}); };
    need(std::ranges::all_of(data.uvs, finite_uv) && std::ranges::all_of(data.second_uvs, finite_uv), "uv");
    const auto finite_tangent = [](const Tangent& t) { return is_finite(t.direction) && std::isfinite(t.handedness); };
    need(std::ranges::all_of(data.tangents, finite_tangent), "tangent");
    need(std::ranges::all_of(data.colors, [](Color c) { return std::isfinite(c.r + c.g + c.b + c.a); }), "color");
}

void check_corner_count(const MeshData& data) {
    const std::size_t n = data.indices.size();
    const auto need = [n](bool fits, const std::string& rule) {
        if (n > 0 && !fits) throw Error(rule + ", but there are " + to_string(n));
    };
    if (data.topology != Topology::polygons && !data.face_sizes.empty()) {
        throw Error("face_sizes need Topology::polygons");
    }
    switch (data.topology) {
        case Topology::points: return;
        case Topology::lines: return need(n % 2 == 0, "lines need 2 points each");
        case Topology::line_strip:
        case Topology::line_loop: return need(n >= 2, "a line strip or loop needs 2 points or more");
        case Topology::triangles: return need(n % 3 == 0, "triangles need 3 corners each");
        case Topology::strip:
        case Topology::fan: return need(n >= 3, "a strip or fan needs 3 corners or more");
        case Topology::bezier: return need(n >= 4 && n % 3 == 1, "a bezier curve needs 3n + 1 points (4, 7, 10...)");
        case Topology::curves: return need(n % 4 == 0, "curves need 4 points each");
        case Topology::polygons: break;
    }
    if (std::ranges::any_of(data.face_sizes, [](std::uint32_t size) { return size < 3; })) {
        throw Error("a face needs 3 corners or more");
    }
    const std::size_t total = std::accumulate(data.face_sizes.begin(), data.face_sizes.end(), std::size_t{0});
    if (total != n) throw Error("the faces need " + to_string(total) + " corners, but there are " + to_string(n));
}

/// Replaces the corners by `count` elements, of which the k-th has the old corners `corners_of(k)`.
template <class CornersOf>
void respell(MeshData& data, Topology topology, std::size_t count, CornersOf corners_of) {
    for (Indices* list : {&data.indices, &data.normal_indices, &data.uv_indices}) {
        if (list->empty()) continue;
        Indices spelled;
        spelled.reserve(count * corners_of(0).size());
        for (std::size_t k = 0; k < count; ++k) {
            for (const std::size_t corner : corners_of(k)) spelled.push_back((*list)[corner]);
        }
        *list = std::move(spelled);
    }
    data.topology = topology;
}

void spell_out(MeshData& data) {
    using Two = std::array<std::size_t, 2>;
    using Three = std::array<std::size_t, 3>;
    using Four = std::array<std::size_t, 4>;
    const std::size_t n = data.indices.size();
    const auto segment = [n](std::size_t k) { return Two{k, (k + 1) % n}; };
    switch (data.topology) {
        case Topology::line_strip: return respell(data, Topology::lines, n - 1, segment);
        case Topology::line_loop: return respell(data, Topology::lines, n == 2 ? 1 : n, segment);
        case Topology::strip:
            return respell(data, Topology::triangles, n - 2, [](std::size_t k) {
                return k % 2 == 0 ? Three{k, k + 1, k + 2} : Three{k + 1, k, k + 2};
            });
        case Topology::fan:
            return respell(data, Topology::triangles, n - 2, [](std::size_t k) { return Three{0, k + 1, k + 2}; });
        case Topology::bezier:
            return respell(data, Topology::curves, n / 3, [](std::size_t k) {
                return Four{3 * k, 3 * k + 1, 3 * k + 2, 3 * k + 3};
            });
        default: return;
    }
}

}  // namespace

MeshData checked_and_spelled_out(MeshData data) {
    if (data.indices.empty()) {
        data.indices.resize(data.positions.size());
        std::iota(data.indices.begin(), data.indices.end(), 0U);
    }
    check_range(data.indices, data.positions.size(), "vertices");
    check_attribute(data, data.colors.size(), {}, "colors");
    check_attribute(data, data.normals.size(), data.normal_indices, "normals");
    check_attribute(data, data.uvs.size(), data.uv_indices, "uvs");
    check_attribute(data, data.second_uvs.size(), {}, "second uvs");
    check_attribute(data, data.tangents.size(), {}, "tangents");
    check_finite(data);
    check_corner_count(data);
    spell_out(data);
    return data;
}

MeshCounts counts_of(const MeshData& data) {
    MeshCounts counts{.vertices = data.positions.size()};
    if (data.topology == Topology::triangles) counts.faces = counts.triangles = data.indices.size() / 3;
    if (data.topology == Topology::polygons) {
        counts.faces = data.face_sizes.size();
        counts.triangles = data.indices.size() - 2 * counts.faces;
    }
    return counts;
}

}  // namespace pinhole
