// A face's normal, as the cull, the shading and the triangulation all take it.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/vector.hpp"
#include "trace/trace.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// (b - a) x (c - a), which points out of the side from which the corners run counter-clockwise. A polygon sums
/// the cross products of a fan of triangles. Its length is twice the area.
PINHOLE_INLINE Vec3 cross_product_of(const Vec3f* positions, std::span<const std::uint32_t> corners) {
    const Vec3 a = to_double(positions[corners[0]]);
    Vec3 sum{};
    for (std::size_t k = 2; k < corners.size(); ++k) {
        const Vec3 b = to_double(positions[corners[k - 1]]);
        const Vec3 c = to_double(positions[corners[k]]);
        OPERANDS(a, b, c);
        LET(n, cross(b - a, c - a));
        sum = sum + n;
    }
    return sum;
}

}  // namespace pinhole::inline PINHOLE_ISA
