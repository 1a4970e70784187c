#pragma once

#include <cstdint>
#include <span>

#include "pinhole/basics.hpp"

namespace pinhole {

/// Cuts the polygon whose corners are `positions[polygon[i]]` into exactly n - 2 triangles that keep its winding and
/// cover it once, concave or not. A convex polygon becomes the fan (0, k, k + 1). Each triangle goes to `triangles`
/// as three corner numbers from 0 to n - 1.
void triangulate(std::span<const Vec3f> positions, std::span<const std::uint32_t> polygon,
                 std::span<std::uint32_t> triangles);

}  // namespace pinhole
