#include "mesh/elements.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "geometry/mesh_data.hpp"
#include "geometry/parallel.hpp"
#include "geometry/triangulate.hpp"

namespace pinhole {
namespace {

std::vector<std::uint32_t> face_starts_of(const MeshData& mesh) {
    if (mesh.topology != Topology::polygons) return {};
    std::vector<std::uint32_t> starts(mesh.face_sizes.size() + 1);
    std::partial_sum(mesh.face_sizes.begin(), mesh.face_sizes.end(), starts.begin() + 1);
    return starts;
}

Elements triangles_of_polygons(const MeshData& mesh) {
    Elements triangles{.count = counts_of(mesh).triangles, .faces_each = 1, .face_starts = face_starts_of(mesh)};
    triangles.corners.resize(3 * triangles.count);
    triangles.faces.resize(triangles.count);
    for_each_index(mesh.face_sizes.size(), 4096, [&](std::size_t face) {
        const std::uint32_t start = triangles.face_starts[face];
        const std::size_t first = start - 2 * face;
        const std::size_t count = mesh.face_sizes[face] - 2;
        const std::span corners(&triangles.corners[3 * first], 3 * count);
        triangulate(mesh.positions, triangles.outline(mesh, face), corners);
        for (std::uint32_t& corner : corners) corner += start;
        std::fill_n(&triangles.faces[first], count, static_cast<std::uint32_t>(face));
    });
    return triangles;
}

/// One face's side of an edge.
struct Side {
    std::uint32_t higher_end;  ///< The greater of its two positions' indices.
    std::uint32_t face, from_corner, to_corner;
};

template <class Visit>
void for_each_side(const MeshData& mesh, const Elements& faces, Visit visit) {
    const std::size_t count = counts_of(mesh).faces;
    for (std::uint32_t face = 0; face < count; ++face) {
        const std::uint32_t start = faces.face_start(face);
        const std::uint32_t end = faces.face_start(face + 1);
        for (std::uint32_t from = start; from < end; ++from) {
            const std::uint32_t to = from + 1 < end ? from + 1 : start;
            const auto [lower, higher] = std::minmax(mesh.indices[from], mesh.indices[to]);
            if (lower != higher) visit(lower, Side{higher, face, from, to});
        }
    }
}

}  // namespace

Elements own_elements(const MeshData& mesh) {
    switch (mesh.topology) {
        case Topology::polygons: return triangles_of_polygons(mesh);
        case Topology::triangles: return {.count = mesh.indices.size() / 3, .faces_each = 1};
        case Topology::lines: return {.corners_each = 2, .count = mesh.indices.size() / 2};
        default: return {.corners_each = 1, .count = mesh.indices.size()};
    }
}

Elements edges_of(const MeshData& mesh) {
    Elements edges{.corners_each = 2, .faces_each = 2, .face_starts = face_starts_of(mesh)};
    // Piling the sides up by their lower end brings the two sides of each edge together.
    std::vector<std::uint32_t> next(mesh.positions.size() + 1);
    for_each_side(mesh, edges, [&](std::uint32_t lower_end, const Side& /*side*/) { ++next[lower_end + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<Side> sides(next.back());
    for_each_side(mesh, edges, [&](std::uint32_t lower_end, const Side& side) { sides[next[lower_end]++] = side; });

    auto side = sides.begin();
    for (const std::uint32_t pile_end : next) {
        const auto end = sides.begin() + pile_end;
        std::sort(side, end, [](const Side& a, const Side& b) {
            return std::tie(a.higher_end, a.from_corner) < std::tie(b.higher_end, b.from_corner);
        });
        while (side < end) {
            const auto other = side + 1 < end && side[1].higher_end == side->higher_end ? side + 1 : side;
            edges.corners.insert(edges.corners.end(), {side->from_corner, side->to_corner});
            edges.faces.insert(edges.faces.end(), {side->face, other->face});
            side = other + 1;
        }
    }
    edges.count = edges.corners.size() / 2;
    return edges;
}

Elements points_of(const MeshData& mesh) {
    Elements points{.corners_each = 1};
    std::vector<bool> seen(mesh.positions.size());
    for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (!seen[mesh.indices[corner]]) points.corners.push_back(corner);
        seen[mesh.indices[corner]] = true;
    }
    points.count = points.corners.size();
    return points;
}

}  // namespace pinhole
