#pragma once

#include <memory>

#include "mesh/mesh_store.hpp"
#include "pipeline/settings.hpp"

namespace pinhole {

/// A mesh of curves as lines that stray from them by less than a tenth of a pixel in this view.
std::unique_ptr<const MeshStore> flatten_for_view(const MeshStore& curves, const Transform& camera_from_model,
                                                  const Lens& lens);

/// The point of a cubic curve at t from 0 to 1, as the share that each of its four control points has in it.
constexpr std::array<double, 4> control_shares(double t) {
    const double s = 1 - t;
    return {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
}

}  // namespace pinhole
