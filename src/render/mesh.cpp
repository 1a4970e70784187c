#include "pinhole/mesh.hpp"

#include "geometry/mesh_data.hpp"
#include "render/mesh_store.hpp"

namespace pinhole {

Mesh::Mesh(MeshData data) : store_(std::make_shared<MeshStore>(MeshStore{checked_and_spelled_out(std::move(data))})) {}

const MeshData& Mesh::data() const {
    static const MeshData nothing;
    return store_ ? store_->data : nothing;
}

MeshCounts Mesh::counts() const { return counts_of(data()); }

}  // namespace pinhole
