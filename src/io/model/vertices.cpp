// From a file's one list of vertices to the arrays of its pieces.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "geometry/big_arrays.hpp"
#include "geometry/vector.hpp"
#include "io/model/draft.hpp"

namespace pinhole::model {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Renumbers indices into a long list so that they count only the entries used, in time that follows their number.
class Renumbering {
public:
    explicit Renumbering(std::size_t list_size) : new_numbers_(list_size, unused) {}

    /// Returns the old number of each new one.
    Indices apply(Indices& indices) {
        Indices used;
        for (std::uint32_t& index : indices) {
            if (new_numbers_[index] == unused) {
                new_numbers_[index] = used.size();
                used.push_back(index);
            }
            index = new_numbers_[index];
        }
        for (const std::uint32_t index : used) new_numbers_[index] = unused;
        return used;
    }

private:
    static constexpr std::uint32_t unused = UINT32_MAX;
    Indices new_numbers_;
};

template <class Value>
std::vector<Value> pick(const std::vector<Value>& list, const Indices& indices) {
    if (list.empty()) return {};
    std::vector<Value> picked(indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) picked[i] = list[indices[i]];
    return picked;
}

/// One origin for all pieces, so that no crack opens between them. A stray vertex that nothing uses has no say.
Vec3 origin_of(const std::vector<Vec3>& positions, const std::vector<Piece>& pieces) {
    std::vector<std::uint8_t> used(positions.size(), pieces[0].data.indices.empty());
    for (const Piece& piece : pieces) {
        for (const std::uint32_t index : piece.data.indices) used[index] = 1;
    }
    Extent extent;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (used[i] != 0) extent.add(positions[i]);
    }
    return extent.origin();
}

/// A lone piece keeps the file's vertex numbers.
void give_all(Piece& piece, std::vector<Vec3f> positions, Vertices vertices) {
    MeshData& data = piece.data;
    piece.deformer = std::move(vertices.deformer);
    data.second_uvs = std::move(vertices.second_uvs);
    data.tangents = std::move(vertices.tangents);
    data.positions = std::move(positions);
    data.colors = std::move(vertices.colors);
    data.normals = std::move(data.normal_indices.empty() ? vertices.normals : vertices.listed_normals);
    data.uvs = std::move(data.uv_indices.empty() ? vertices.uvs : vertices.listed_uvs);
}

/// `by_vertex` has the influences in the order of their vertices.
DeformerData pick_deformer(const DeformerData& all, const std::vector<Influence>& by_vertex, const Indices& used) {
    DeformerData picked;
    for (std::uint32_t i = 0; i < used.size() && !by_vertex.empty(); ++i) {
        auto at = std::ranges::lower_bound(by_vertex, used[i], {}, &Influence::vertex);
        for (; at != by_vertex.end() && at->vertex == used[i]; ++at)
            picked.influences.push_back({i, at->joint, at->weight});
    }
    for (const MorphTarget& target : all.targets)
        picked.targets.push_back(
            {pick(target.positions, used), pick(target.normals, used), pick(target.tangents, used)});
    return picked;
}

void share_out(std::vector<Piece>& pieces, const std::vector<Vec3f>& positions, const Vertices& vertices) {
    Renumbering renumbering(std::max({positions.size(), vertices.listed_normals.size(), vertices.listed_uvs.size()}));
    std::vector<Influence> by_vertex = vertices.deformer.influences;
    std::ranges::stable_sort(by_vertex, {}, &Influence::vertex);
    for (Piece& piece : pieces) {
        MeshData& data = piece.data;
        const Indices used = renumbering.apply(data.indices);
        data.positions = pick(positions, used);
        data.colors = pick(vertices.colors, used);
        data.second_uvs = pick(vertices.second_uvs, used);
        data.tangents = pick(vertices.tangents, used);
        piece.deformer = pick_deformer(vertices.deformer, by_vertex, used);
        data.normals = data.normal_indices.empty()
                           ? pick(vertices.normals, used)
                           : pick(vertices.listed_normals, renumbering.apply(data.normal_indices));
        data.uvs = data.uv_indices.empty() ? pick(vertices.uvs, used)
                                           : pick(vertices.listed_uvs, renumbering.apply(data.uv_indices));
    }
}

}  // namespace

void Extent::add(const Vec3& point) {
    low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y), std::min(low_.z, point.z)};
    high_ = {std::max(high_.x, point.x), std::max(high_.y, point.y), std::max(high_.z, point.z)};
}

Vec3 Extent::origin() const {
    constexpr double sizes_away = 4;
    const Vec3 size = high_ - low_, middle = (low_ + high_) * 0.5;
    const double distance = std::max({std::abs(middle.x), std::abs(middle.y), std::abs(middle.z)});
    return distance > sizes_away * std::max({size.x, size.y, size.z}) ? middle : Vec3{};
}

std::vector<std::size_t> add_pieces(Draft& draft, Vertices vertices, std::vector<Piece> pieces) {
    std::erase_if(pieces, [](const Piece& piece) { return piece.data.indices.empty(); });
    if (vertices.positions.empty()) return {};
    if (pieces.empty()) pieces.push_back({.data = {.topology = Topology::points}});

    const Vec3 origin = origin_of(vertices.positions, pieces);
    std::vector<Vec3f> positions;
    reserve_big(positions, vertices.positions.size());
    for (const Vec3& position : vertices.positions) positions.push_back(to_float(position - origin));
    vertices.positions = std::vector<Vec3>();

    if (pieces.size() == 1) {
        give_all(pieces[0], std::move(positions), std::move(vertices));
    } else {
        share_out(pieces, positions, vertices);
    }
    std::vector<std::size_t> numbers;
    for (Piece& piece : pieces) {
        piece.data.origin = origin;
        numbers.push_back(draft.pieces.size());
        draft.pieces.push_back(std::move(piece));
    }
    return numbers;
}

void place_once(Draft& draft, const std::vector<std::size_t>& pieces) {
    for (const std::size_t piece : pieces) draft.instances.push_back({.piece = piece});
}

std::vector<Piece> split_by_surface(const MeshData& polygons, std::span<const std::uint32_t> surface_of_face) {
    std::vector<Piece> pieces;
    std::map<std::size_t, std::size_t> numbers;
    std::size_t corner = 0;
    for (std::size_t face = 0; face < polygons.face_sizes.size(); ++face) {
        const auto [number, is_new] = numbers.try_emplace(surface_of_face[face], pieces.size());
        if (is_new) pieces.push_back({.data = {.topology = Topology::polygons}, .surface = surface_of_face[face]});
        MeshData& data = pieces[number->second].data;
        data.face_sizes.push_back(polygons.face_sizes[face]);
        for (const std::size_t end = corner + polygons.face_sizes[face]; corner < end; ++corner) {
            data.indices.push_back(polygons.indices[corner]);
            if (!polygons.uv_indices.empty()) data.uv_indices.push_back(polygons.uv_indices[corner]);
        }
    }
    return pieces;
}

std::string nested_too_deep() {
    return fmt::format("the model's nodes form a circle, or nest deeper than the limit of {}", limits::nesting);
}

std::string index_out_of_range(double index, std::size_t vertex_count) {
    return fmt::format("index {} is out of range: there are {} vertices, counted from 0", index, vertex_count);
}

void split_corners(Vertices& vertices, MeshData& polygons) {
    vertices.positions = pick(vertices.positions, polygons.indices);
    vertices.normals = pick(vertices.normals, polygons.indices);
    vertices.uvs = pick(vertices.uvs, polygons.indices);
    vertices.colors.clear();
    std::iota(polygons.indices.begin(), polygons.indices.end(), 0U);
}

void paint_faces(Vertices& vertices, MeshData& polygons, std::span<const Color> face_colors) {
    split_corners(vertices, polygons);
    for (std::size_t face = 0; face < polygons.face_sizes.size(); ++face) {
        vertices.colors.insert(vertices.colors.end(), polygons.face_sizes[face], face_colors[face]);
    }
}

void settle_color_range(std::vector<Color>& colors) {
    float brightest = 0, most_alpha = 0;
    for (const Color& color : colors) {
        brightest = std::max({brightest, color.r, color.g, color.b});
        most_alpha = std::max(most_alpha, color.a);
    }
    const float white = brightest >= 2 ? 255 : 1, opaque = most_alpha >= 2 ? 255 : 1;
    for (Color& c : colors) {
        const float alpha = most_alpha > 0 && c.a != no_alpha ? c.a / opaque : 1;
        c = c == no_color ? Color{} : Color{c.r / white, c.g / white, c.b / white, alpha};
    }
}

}  // namespace pinhole::model
