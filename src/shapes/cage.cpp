#include "shapes/cage.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "geometry/parallel.hpp"

namespace pinhole {
namespace {

using Index = std::uint32_t;
using Indices = std::vector<Index>;

/// The mesh with other faces. `choose(face, corners)` may drop or reorder the corners; fewer than 3 drop the face.
template <class Choose>
MeshData with_faces_chosen(const MeshData& mesh, const Choose& choose) {
    MeshData chosen{.positions = mesh.positions,
                    .colors = mesh.colors,
                    .uvs = mesh.uvs,
                    .topology = Topology::polygons,
                    .origin = mesh.origin,
                    .closed = mesh.closed};
    Indices corners;
    Index face = 0;
    for_each_face(mesh, [&](Index first, Index size) {
        corners.resize(size);
        std::iota(corners.begin(), corners.end(), first);
        choose(face++, corners);
        if (corners.size() < 3) return;
        chosen.face_sizes.push_back(static_cast<Index>(corners.size()));
        for (const Index corner : corners) {
            chosen.indices.push_back(mesh.indices[corner]);
            if (!mesh.uv_indices.empty()) chosen.uv_indices.push_back(mesh.uv_indices[corner]);
        }
    });
    return chosen;
}

/// Such as the two corners that a sphere's quad has at a pole.
MeshData without_repeated_corners(const MeshData& mesh, const Indices& places) {
    const auto same_place = [&](Index a, Index b) { return places[mesh.indices[a]] == places[mesh.indices[b]]; };
    return with_faces_chosen(mesh, [&](Index /*face*/, Indices& corners) {
        corners.erase(std::unique(corners.begin(), corners.end(), same_place), corners.end());
        if (same_place(corners.front(), corners.back())) corners.pop_back();
    });
}

/// Two faces lie on one another if they share their lowest vertex and both edges at it, whichever way they run.
MeshData without_doubled_faces(const MeshData& mesh, const Indices& places) {
    const auto place_at = [&](Index corner) { return places[mesh.indices[corner]]; };
    std::vector<std::array<Index, 4>> marks;
    for_each_face(mesh, [&](Index first, Index size) {
        Index lowest = 0;
        for (Index k = 1; k < size; ++k) lowest = place_at(first + k) < place_at(first + lowest) ? k : lowest;
        const Index after = place_at(first + (lowest + 1) % size);
        const Index before = place_at(first + (lowest + size - 1) % size);
        marks.push_back({place_at(first + lowest), std::min(before, after), std::max(before, after), size});
    });
    Buckets faces_at(marks.size(), places.size(), [&](Index face) { return marks[face][0]; });
    std::vector<bool> doubled(marks.size());
    for (std::size_t place = 0; place < places.size(); ++place) {
        const std::span<Index> faces = faces_at[place];
        std::ranges::sort(faces, {}, [&](Index face) { return std::pair(marks[face], face); });
        for (std::size_t i = 1; i < faces.size(); ++i) doubled[faces[i]] = marks[faces[i]] == marks[faces[i - 1]];
    }
    return with_faces_chosen(mesh, [&](Index face, Indices& corners) {
        if (doubled[face]) corners.clear();
    });
}

}  // namespace

Cage::Cage(MeshData polygons) : mesh_(std::move(polygons)), rings_(mesh_) { pair_edges(mesh_.indices); }

Cage::Cage(MeshData polygons, const Indices& places) : mesh_(std::move(polygons)), rings_(mesh_) {
    Indices ends = mesh_.indices;
    for (Index& end : ends) end = places[end];
    pair_edges(ends);
}

Cage Cage::tidied(const MeshData& mesh) {
    const Indices places = first_at_same_place(mesh.positions);
    Cage cage(without_doubled_faces(without_repeated_corners(mesh, places), places), places);
    const std::vector<bool> turned = cage.faces_to_turn(places);
    if (std::find(turned.begin(), turned.end(), true) != turned.end()) {
        const auto turn = [&](Index face, Indices& corners) {
            if (turned[face]) std::ranges::reverse(corners);
        };
        cage = Cage(with_faces_chosen(cage.mesh_, turn), places);
    }
    // On a surface with only one side some faces still disagree, and they part there. So do the sides of a spike.
    const auto place_at = [&](Index corner) { return places[cage.mesh_.indices[corner]]; };
    for (Index corner = 0; corner < cage.corners(); ++corner) {
        if (cage.is_rim(corner)) continue;
        const Index twin = cage.twin(corner);
        if (place_at(corner) == place_at(twin) || twin == cage.rings_.next(corner))
            cage.twins_[corner] = cage.twins_[twin] = none;
    }
    return cage;
}

/// Makes twins of the corners on each edge that has exactly two, whichever way they run.
void Cage::pair_edges(const Indices& ends) {
    Indices high_ends(ends.size());
    for (Index corner = 0; corner < ends.size(); ++corner) {
        high_ends[corner] = std::max(ends[corner], ends[rings_.next(corner)]);
    }
    Buckets by_low_end(ends.size(), mesh_.positions.size(),
                       [&](Index corner) { return std::min(ends[corner], ends[rings_.next(corner)]); });
    twins_.assign(ends.size(), none);
    for_each_index(mesh_.positions.size(), 16384, [&](std::size_t low_end) {
        const std::span<Index> edges = by_low_end[low_end];
        std::ranges::sort(edges, {}, [&](Index corner) { return high_ends[corner]; });
        for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
            while (end < edges.size() && high_ends[edges[end]] == high_ends[edges[begin]]) ++end;
            if (end - begin != 2) continue;
            twins_[edges[begin]] = edges[begin + 1];
            twins_[edges[begin + 1]] = edges[begin];
        }
    });
}

/// Spreads one face's winding over each connected piece, then sides with the majority.
std::vector<bool> Cage::faces_to_turn(const Indices& places) const {
    std::vector<bool> seen(rings_.faces());
    std::vector<bool> turned(rings_.faces());
    Indices piece;
    for (Index seed = 0; seed < rings_.faces(); ++seed) {
        if (seen[seed]) continue;
        seen[seed] = true;
        piece = {seed};
        std::size_t against = 0;
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Index face = piece[i];
            against += turned[face] ? 1 : 0;
            for (Index corner = rings_.first(face); corner < rings_.first(face) + rings_.size(face); ++corner) {
                if (is_rim(corner) || seen[rings_.face_of(twin(corner))]) continue;
                const Index neighbour = rings_.face_of(twin(corner));
                const bool disagrees = places[mesh_.indices[corner]] == places[mesh_.indices[twin(corner)]];
                seen[neighbour] = true;
                turned[neighbour] = turned[face] != disagrees;
                piece.push_back(neighbour);
            }
        }
        if (2 * against <= piece.size()) continue;
        for (const Index face : piece) turned[face].flip();
    }
    return turned;
}

}  // namespace pinhole
