#include "pinhole/mesh.hpp"

#include <algorithm>
#include <string>

#include "geometry/mesh_data.hpp"
#include "geometry/vector.hpp"
#include "render/mesh/mesh_store.hpp"

namespace pinhole {
namespace {

MeshData with_indices(MeshData data, std::span<const std::uint16_t> indices) {
    data.indices.assign(indices.begin(), indices.end());
    return data;
}

}  // namespace

Mesh::Mesh(MeshData data) : store_(std::make_shared<const MeshStore>(checked_and_spelled_out(std::move(data)))) {}

Mesh::Mesh(MeshData data, std::span<const std::uint16_t> indices) : Mesh(with_indices(std::move(data), indices)) {}

Mesh Mesh::with_positions(std::vector<Vec3f> positions, std::vector<Vec3f> normals) const {
    const MeshData& old = data();
    // Normals may come as the mesh has them, or one for each position.
    const bool keeps_normal_indices = !normals.empty() && normals.size() == old.normals.size();
    if (positions.size() != old.positions.size() ||
        !(normals.empty() || keeps_normal_indices || normals.size() == positions.size())) {
        throw Error("the mesh has " + std::to_string(old.positions.size()) + " positions, but was given " +
                    std::to_string(positions.size()) + " positions and " + std::to_string(normals.size()) + " normals");
    }
    if (!std::ranges::all_of(positions, is_finite<float>) || !std::ranges::all_of(normals, is_finite<float>)) {
        throw Error("a new position or normal is not a finite number");
    }
    if (!store_) return {};
    MeshData moved{.positions = std::move(positions),
                   .colors = old.colors,
                   .normals = std::move(normals),
                   .uvs = old.uvs,
                   .topology = old.topology,
                   .indices = old.indices,
                   .face_sizes = old.face_sizes,
                   .uv_indices = old.uv_indices,
                   .origin = old.origin,
                   .closed = old.closed};
    if (keeps_normal_indices) moved.normal_indices = old.normal_indices;
    Mesh mesh;
    mesh.store_ = std::make_shared<const MeshStore>(*store_, std::move(moved));
    return mesh;
}

const MeshData& Mesh::data() const {
    static const MeshData nothing;
    return store_ ? store_->data() : nothing;
}

MeshCounts Mesh::counts() const { return counts_of(data()); }

}  // namespace pinhole
