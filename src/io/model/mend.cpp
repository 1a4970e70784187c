#include "io/model/mend.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"

namespace pinhole::model {
namespace {

/// Where one face's corners lie in a mesh's indices.
struct FaceCorners {
    std::size_t first, size;
};

std::size_t face_count(const MeshData& data) {
    if (data.topology == Topology::polygons) return data.face_sizes.size();
    return data.topology == Topology::triangles ? data.indices.size() / 3 : 0;
}

/// Calls `visit(number, corners)`.
template <class Visit>
void for_each_face(const MeshData& data, const Visit& visit) {
    const std::size_t count = face_count(data);
    for (std::size_t face = 0, first = 0; face < count; ++face) {
        const std::size_t size = data.face_sizes.empty() ? 3 : data.face_sizes[face];
        visit(face, FaceCorners{first, size});
        first += size;
    }
}

Vec3 winding_normal(const MeshData& data, FaceCorners face) {
    const auto corner = [&](std::size_t k) { return to_double(data.positions[data.indices[face.first + k]]); };
    Vec3 sum{};
    for (std::size_t k = 2; k < face.size; ++k) sum = sum + cross(corner(k - 1) - corner(0), corner(k) - corner(0));
    return sum;
}

bool opposes_its_normals(const MeshData& data, FaceCorners face) {
    const Vec3 by_winding = winding_normal(data, face);
    const auto& indices = data.normal_indices.empty() ? data.indices : data.normal_indices;
    return std::all_of(&indices[face.first], &indices[face.first] + face.size,
                       [&](std::uint32_t index) { return dot(by_winding, data.normals[index]) < 0; });
}

/// Of a few thousand faces, spread through the mesh.
double share_that_opposes(const MeshData& data) {
    const std::size_t stride = face_count(data) / 4096 | 1;
    double tried = 0, opposed = 0;
    std::size_t next = 0;
    for_each_face(data, [&](std::size_t number, FaceCorners face) {
        if (number != next) return;
        next += stride;
        ++tried;
        opposed += opposes_its_normals(data, face) ? 1 : 0;
    });
    return opposed / std::max(tried, 1.0);
}

/// A face seen from behind is lit by its reversed normals, so it matters which side is the front.
void agree_with_normals(MeshData& data, bool one_sided) {
    // A smooth scan has a few folded slivers, which are as they should be.
    constexpr double stray_share = 0.02;
    if (data.normals.empty() || share_that_opposes(data) <= (one_sided ? 0.5 : stray_share)) return;
    if (one_sided) {
        for (Vec3f& normal : data.normals) normal = -normal;
        return;
    }
    for_each_face(data, [&](std::size_t /*number*/, FaceCorners face) {
        if (!opposes_its_normals(data, face)) return;
        for (auto* indices : {&data.indices, &data.normal_indices, &data.uv_indices}) {
            if (!indices->empty()) std::reverse(&(*indices)[face.first + 1], &(*indices)[face.first] + face.size);
        }
    });
}

/// The same for faces on the same points, in any order.
std::vector<std::uint64_t> face_hashes(const MeshData& data) {
    std::vector<std::uint64_t> of_points(data.positions.size()), hashes(face_count(data));
    for (std::size_t i = 0; i < of_points.size(); ++i) {
        const Vec3 point = to_double(data.positions[i]) + data.origin;
        for (const double coordinate : {point.x, point.y, point.z}) {
            const std::uint64_t mixed = of_points[i] ^ std::bit_cast<std::uint64_t>(coordinate + 0.0);
            of_points[i] = std::rotl((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15, 29) * 0xd6e8feb86659fd93;
        }
    }
    for_each_face(data, [&](std::size_t number, FaceCorners face) {
        for (std::size_t k = 0; k < face.size; ++k) hashes[number] += of_points[data.indices[face.first + k]];
    });
    return hashes;
}

struct Suspect {
    std::uint64_t hash;
    std::size_t piece, face;
    FaceCorners corners;
};

/// The faces that may have a twin, with twins side by side. Two bits for each of many buckets rule out most.
std::vector<Suspect> suspects_among(const Draft& draft, const std::vector<std::size_t>& pieces) {
    std::vector<std::vector<std::uint64_t>> hashes(pieces.size());
    std::size_t faces = 0;
    for (const std::size_t piece : pieces) faces += face_count(draft.pieces[piece].data);
    for_each_index(pieces.size(), faces < 50'000 ? pieces.size() : 1,
                   [&](std::size_t i) { hashes[i] = face_hashes(draft.pieces[pieces[i]].data); });
    const std::size_t buckets = std::bit_ceil(16 * faces + 2);
    const auto bucket_of = [shift = std::countl_zero(std::uint64_t{buckets}) + 1](std::uint64_t hash) {
        return hash >> shift;
    };
    std::vector<bool> earlier(buckets), shared(buckets);
    for (const std::vector<std::uint64_t>& own : hashes) {
        for (const std::uint64_t hash : own) {
            if (earlier[bucket_of(hash)]) shared[bucket_of(hash)] = true;
        }
        for (const std::uint64_t hash : own) earlier[bucket_of(hash)] = true;
    }
    std::vector<Suspect> suspects;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for_each_face(draft.pieces[pieces[i]].data, [&](std::size_t face, FaceCorners corners) {
            if (shared[bucket_of(hashes[i][face])]) suspects.push_back({hashes[i][face], pieces[i], face, corners});
        });
    }
    std::ranges::stable_sort(suspects, {}, &Suspect::hash);
    return suspects;
}

/// For each piece that has any, which of its faces have a twin of another surface that looks the other way.
using Doubled = std::map<std::size_t, std::vector<bool>>;

void mark_doubled(const Draft& draft, const std::vector<std::size_t>& pieces, Doubled& doubled) {
    const std::vector<Suspect> suspects = suspects_among(draft, pieces);
    const auto normal_of = [&](const Suspect& s) { return winding_normal(draft.pieces[s.piece].data, s.corners); };
    for (auto first = suspects.begin(); first != suspects.end();) {
        const auto end = std::find_if(first, suspects.end(), [&](const Suspect& s) { return s.hash != first->hash; });
        const bool two_sided = std::any_of(first + 1, end, [&](const Suspect& other) {
            return draft.pieces[other.piece].surface != draft.pieces[first->piece].surface &&
                   dot(normal_of(other), normal_of(*first)) < 0;
        });
        for (; two_sided && first != end; ++first) {
            std::vector<bool>& marks = doubled[first->piece];
            marks.resize(face_count(draft.pieces[first->piece].data));
            marks[first->face] = true;
        }
        first = end;
    }
}

/// The different sets of pieces that are placed together.
std::set<std::vector<std::size_t>> pieces_together(const Draft& draft) {
    std::map<std::optional<std::size_t>, std::vector<std::size_t>> by_node;
    for (const Instance& instance : draft.instances) by_node[instance.node].push_back(instance.piece);
    std::set<std::vector<std::size_t>> sets;
    for (auto& [node, pieces] : by_node) {
        if (pieces.size() > 1) sets.insert(std::move(pieces));
    }
    return sets;
}

void keep_faces(MeshData& data, const std::vector<bool>& marks, bool marked) {
    std::size_t faces = 0, corners = 0;
    for_each_face(data, [&](std::size_t number, FaceCorners face) {
        if (marks[number] != marked) return;
        for (auto* indices : {&data.indices, &data.normal_indices, &data.uv_indices}) {
            for (std::size_t k = 0; k < face.size && !indices->empty(); ++k)
                (*indices)[corners + k] = (*indices)[face.first + k];
        }
        if (!data.face_sizes.empty()) data.face_sizes[faces++] = face.size;
        corners += face.size;
    });
    for (auto* indices : {&data.indices, &data.normal_indices, &data.uv_indices}) {
        if (!indices->empty()) indices->resize(corners);
    }
    data.face_sizes.resize(faces);
}

void separate_sides(Draft& draft) {
    // A file could place its pieces in far more sets than it has pieces.
    std::size_t faces_allowed = 0;
    for (const Piece& piece : draft.pieces) faces_allowed += 8 * face_count(piece.data);
    Doubled doubled;
    for (const std::vector<std::size_t>& pieces : pieces_together(draft)) {
        std::size_t faces = 0;
        for (const std::size_t piece : pieces) faces += face_count(draft.pieces[piece].data);
        if (faces > faces_allowed) break;
        faces_allowed -= faces;
        mark_doubled(draft, pieces, doubled);
    }

    std::map<std::size_t, std::size_t> one_sided_surfaces, split_off;
    for (const auto& [whole, marks] : doubled) {
        std::size_t piece = whole;
        if (std::find(marks.begin(), marks.end(), false) != marks.end()) {
            split_off[whole] = piece = draft.pieces.size();
            draft.pieces.push_back(draft.pieces[whole]);
            keep_faces(draft.pieces[whole].data, marks, false);
            keep_faces(draft.pieces[piece].data, marks, true);
        }
        std::size_t& surface = draft.pieces[piece].surface;
        const auto [made, is_new] = one_sided_surfaces.try_emplace(surface, draft.surfaces.size());
        if (is_new) {
            draft.surface_names.resize(draft.surfaces.size());
            draft.surface_names.push_back(draft.surface_names[surface]);
            draft.surfaces.push_back(draft.surfaces[surface]);
            draft.surfaces.back().one_sided = true;
        }
        surface = made->second;
    }
    for (std::size_t i = 0, count = draft.instances.size(); i < count; ++i) {
        const auto other = split_off.find(draft.instances[i].piece);
        if (other == split_off.end()) continue;
        draft.instances.push_back(draft.instances[i]);
        draft.instances.back().piece = other->second;
    }
}

}  // namespace

void mend_sides(Draft& draft) {
    separate_sides(draft);
    for (Piece& piece : draft.pieces) agree_with_normals(piece.data, draft.surfaces[piece.surface].one_sided);
}

bool mend_opacity(Draft& draft, bool unless_some_are_opaque) {
    std::size_t seen = 0, unseen = 0;
    for (const Piece& piece : draft.pieces) {
        const float opacity = draft.surfaces[piece.surface].opacity;
        if (unless_some_are_opaque && opacity >= 1 && piece.surface != 0) return false;
        (opacity > 0 ? seen : unseen) += piece.data.indices.size();
    }
    if (unseen <= seen) return false;
    for (Surface& surface : draft.surfaces) {
        if (surface.opacity < 1) surface.opacity = 1 - surface.opacity;
    }
    return true;
}

}  // namespace pinhole::model
