#include "pinhole/mesh.hpp"

#include <string>

#include "geometry/mesh_data.hpp"
#include "geometry/vector.hpp"
#include "mesh/mesh_store.hpp"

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
    const VertexArrays old = store_ ? store_->vertices() : VertexArrays{};
    // Normals may come as the mesh has them, or one for each position.
    const bool keeps_normal_indices = !normals.empty() && normals.size() == old.normals.size();
    if (positions.size() != old.positions.size() ||
        !(normals.empty() || keeps_normal_indices || normals.size() == positions.size())) {
        throw Error("the mesh has " + std::to_string(old.positions.size()) + " positions, but was given " +
                    std::to_string(positions.size()) + " positions and " + std::to_string(normals.size()) + " normals");
    }
    if (!all_are_finite(positions) || !all_are_finite(normals)) {
        throw Error("a new position or normal is not a finite number");
    }
    if (!store_) return {};
    MovedVertices moved = store_->start_moving();
    MeshMemory& memory = *moved.memory;
    moved.arrays.positions = memory.positions = std::move(positions);
    moved.arrays.normals = memory.normals = std::move(normals);
    if (!keeps_normal_indices) moved.arrays.normal_indices = {};
    if (old.tangents.data() != store_->original().tangents.data()) {
        memory.tangents.assign(old.tangents.begin(), old.tangents.end());
        moved.arrays.tangents = memory.tangents;
    }
    moved.box = box_around(memory.positions);
    return from_store(std::make_shared<const MeshStore>(*store_, std::move(moved)));
}

Mesh Mesh::from_store(std::shared_ptr<const MeshStore> store) {
    Mesh mesh;
    mesh.store_ = std::move(store);
    return mesh;
}

const MeshData& Mesh::data() const {
    static const MeshData nothing;
    return store_ ? store_->data() : nothing;
}

MeshCounts Mesh::counts() const { return store_ ? counts_of(store_->original()) : MeshCounts{}; }

}  // namespace pinhole
