// A workload drawn by llvmpipe, which gets its best case. All objects are one static buffer and one draw call, all
// sorting is off the clock, nothing is read back on it, and of two usual ways to shade flat the faster one counts.
#pragma once

#include "pinhole/scene.hpp"

namespace pinhole::race {

struct Lap {
    double median_ms = 0;
    Image last_frame{};
};

/// Frames before frame 0, which are not timed.
constexpr int warm_up_frames = 2;

Lap run_llvmpipe(const Scene& scene, int frames);

}  // namespace pinhole::race
