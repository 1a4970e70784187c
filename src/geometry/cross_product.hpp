// A face's normal, as the cull, the shading and the triangulation all take it.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/vector.hpp"
#include "trace/trace.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// This points out of the side from which the corners run counter-clockwise. Its length is twice the area.
template <class Number>
PINHOLE_INLINE Vector3<Number> cross_product_of(const Vector3<Number>& a, const Vector3<Number>& b,
                                                const Vector3<Number>& c) {
    OPERANDS(a, b, c);
    LET(n, cross(b - a, c - a));
    return n;
}

/// A polygon sums the cross products of a fan of triangles.
PINHOLE_INLINE Vec3 cross_product_of(const Vec3f* positions, std::span<const std::uint32_t> corners) {
    const Vec3 a = to_double(positions[corners[0]]);
    Vec3 sum{};
    for (std::size_t k = 2; k < corners.size(); ++k) {
        const Vec3 b = to_double(positions[corners[k - 1]]);
        const Vec3 c = to_double(positions[corners[k]]);
        sum = sum + cross_product_of(a, b, c);
    }
    return sum;
}

}  // namespace pinhole::inline PINHOLE_ISA
