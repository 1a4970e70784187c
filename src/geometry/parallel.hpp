#pragma once

#include <cstddef>

#include "geometry/threads.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {

/// Calls `work(begin, end)` on runs that together make 0..count, on all cores if there are more than `grain`.
/// Where the runs end is not fixed, so the result must not depend on it.
template <class Work>
void for_each_run(std::size_t count, std::size_t grain, const Work& work) {
    const auto run = [&](std::size_t begin, std::size_t end) {
        const StandardFloatMode mode;
        work(begin, end);
    };
    if (count <= grain) {
        run(0, count);
    } else {
        spread_over_threads(count, grain, run);
    }
}

/// Calls `work(i)` for each i in 0..count, on all cores if there are more than `grain`.
template <class Work>
void for_each_index(std::size_t count, std::size_t grain, const Work& work) {
    for_each_run(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) work(i);
    });
}

}  // namespace pinhole
