// What the cull and the painter's order need of a face. It does not change with the camera, so a mesh keeps it.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/cross_product.hpp"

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

PINHOLE_INLINE FacePlane plane_of(const Vec3f* positions, std::span<const std::uint32_t> corners) {
    const Vec3 cross_product = cross_product_of(positions, corners);
    const double size = length(cross_product);
    const Vec3f normal = to_float(cross_product * (size > 0 ? 1 / size : 0));
    const Vec3 a = to_double(positions[corners[0]]);
    TELL(cross_product, normal);
    OPERANDS(a);
    LET(offset, dot(a, normal));
    return {.normal = normal, .offset = static_cast<float>(offset), .middle = middle_of(positions, corners)};
}

}  // namespace pinhole::inline PINHOLE_ISA
