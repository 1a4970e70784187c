// What the cull and the painter's order need of a face. It does not change with the camera, so a mesh keeps it.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/cross_product.hpp"
#include "simd/precise.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// In the model's own space.
struct FacePlane {
    Vec3f normal;  ///< Of unit length, or zero for a face with no area.
    float offset;  ///< normal . a
    Vec3f middle;  ///< The mean of the corners.
};

PINHOLE_INLINE Vec3f middle_of(const Vec3f* positions, std::span<const std::uint32_t> corners) {
    Vec3 sum{};
    for (const std::uint32_t corner : corners) sum = sum + to_double(positions[corner]);
    return to_float(sum * (1.0 / static_cast<double>(corners.size())));
}

template <class Number>
struct UnitPlane {
    Vector3<Number> normal;
    Number offset;
};

/// The plane through corner a, rounded to floats. A `Number` is a double, or one in each lane.
template <class Number>
PINHOLE_INLINE auto plane_through(const Vector3<Number>& a, const Vector3<Number>& cross_product) {
    const auto rounded = narrow(cross_product * inverse_or_zero(square_root(dot(cross_product, cross_product))));
    const Vector3<Number> normal = widen(rounded);
    TELL(cross_product, normal);
    OPERANDS(a);
    LET(offset, dot(a, normal));
    return UnitPlane<decltype(narrow(offset))>{rounded, narrow(offset)};
}

PINHOLE_INLINE FacePlane plane_of(const Vec3f* positions, std::span<const std::uint32_t> corners) {
    const auto [normal, offset] = plane_through(to_double(positions[corners[0]]), cross_product_of(positions, corners));
    return {.normal = normal, .offset = offset, .middle = middle_of(positions, corners)};
}

}  // namespace pinhole::inline PINHOLE_ISA
