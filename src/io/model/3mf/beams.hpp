// The beams and balls of a lattice, as triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole::model::three_mf {

struct BeamEnd {
    Vec3 centre;
    double radius;
    bool rounded;  ///< Otherwise it is cut off square.
};

/// Adds its vertices and its triangles' corners. A ball is a beam of no length.
void add_beam(const BeamEnd& from, const BeamEnd& to, std::vector<Vec3>& positions,
              std::vector<std::uint32_t>& indices);

}  // namespace pinhole::model::three_mf
