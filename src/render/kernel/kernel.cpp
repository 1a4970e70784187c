// Compiled once for each instruction set. Everything that must run on any CPU is included before the target begins.
#include "render/kernel/kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "light/albedo_table.hpp"
#include "light/environment_maps.hpp"
#include "pinhole/scene.hpp"
#include "pose/deformer_store.hpp"
#include "render/tile_order.hpp"
#include "simd/target.hpp"

PINHOLE_BEGIN_TARGET;
#include "pose/deform.hpp"
#include "render/kernel/bin.hpp"
#include "render/kernel/paint_tile.hpp"
PINHOLE_END_TARGET;

#define PINHOLE_QUOTED(name) #name
#define PINHOLE_NAME(name) PINHOLE_QUOTED(name)

namespace pinhole::inline PINHOLE_ISA {

static_assert(lanes <= most_lanes);
constexpr MeshKernel mesh_kernel{deform, fill_cluster};
Kernel kernel() { return {lanes == 1 ? "scalar" : PINHOLE_NAME(PINHOLE_ISA), bin_clusters, paint_tile, &mesh_kernel}; }

}  // namespace pinhole::inline PINHOLE_ISA
