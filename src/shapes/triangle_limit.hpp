// Counting triangles before they are made. The counts are doubles, since they may be far past any integer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "pinhole/shapes.hpp"

namespace pinhole {

/// What make_shape would give. Throws Error for the same bad sizes.
double shape_triangles(Shape shape, const ShapeSizes& sizes);

/// What subdivide would give, or a few more where only two faces meet at a vertex.
double subdivided_triangles(const Mesh& mesh, int rounds);

inline void check_triangle_limit(const std::string& what, double triangles, std::size_t limit) {
    constexpr std::size_t most_that_32_bits_index = 1'400'000'000;
    limit = std::min(limit, most_that_32_bits_index);
    if (triangles <= static_cast<double>(limit)) return;
    throw Error(what + " would pass the limit of " + std::to_string(limit) + " triangles");
}

}  // namespace pinhole
