// Stage 8, order: what covers what. The painter's algorithm paints far faces first, so that near ones cover them.
// Exact visibility compares depths at each sample instead.
#pragma once

#include "pipeline/keyed.hpp"
#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The mean camera z of a face's corners, which is the camera z of their mean. Greater keys are painted first.
PINHOLE_INLINE Real painters_key(const Point& middle) {
    TELL(middle);
    LET(key, middle.z);
    return key;
}

/// The depth test.
PINHOLE_INLINE Mask is_nearer(Real nearness, Real nearest_so_far) {
    OPERANDS(nearness, nearest_so_far);
    LET(nearer, nearness > nearest_so_far);
    return nearer;
}

}  // namespace pinhole::inline PINHOLE_ISA
