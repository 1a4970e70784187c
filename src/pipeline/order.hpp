// Stage 8, order. The painter's algorithm paints far faces first, so that near ones cover them.
#pragma once

#include "pipeline/keyed.hpp"
#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The mean camera z of a face's corners, which is the camera z of their mean. Greater keys are painted first.
PINHOLE_INLINE Real painters_key(const CameraFromModel& placed, const Point& middle_in_model) {
    const Point middle_in_camera = to_camera(placed, middle_in_model);
    return middle_in_camera.z;
}

}  // namespace pinhole::inline PINHOLE_ISA
