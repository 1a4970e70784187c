// A depth map of a few thousand texels cannot tell a million faces apart, and would spend its time on those that
// cover none. So the sky's maps draw dense casters as one coarse mesh.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mesh/mesh_store.hpp"
#include "render/draw_call.hpp"

namespace pinhole {

/// Cubes of one size, with one of them around `centre`.
struct Grid {
    Vec3 centre;
    double cell;
};

/// The corners that share a cell become the first of them, and faces that then have no area go.
class StandIn {
public:
    /// The casters, with the dense ones replaced. They must stay the same from call to call, since the mesh is kept.
    /// The result lasts until the next call.
    std::span<const PlacedMesh> for_casters(std::span<const PlacedMesh> casters, const Grid& grid);

private:
    std::unique_ptr<const MeshStore> mesh_;
    std::vector<PlacedMesh> casters_;
};

}  // namespace pinhole
