#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <cstddef>

#include "simd/float_mode.hpp"

namespace pinhole {

/// Calls `work(begin, end)` on runs that together make 0..count, on all cores if there are more than `grain`.
/// Where the runs end is not fixed, so the result must not depend on it.
template <class Work>
void for_each_run(std::size_t count, std::size_t grain, const Work& work) {
    const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
        const StandardFloatMode mode;
        work(range.begin(), range.end());
    };
    const tbb::blocked_range<std::size_t> all(0, count, grain);
    if (count <= grain) {
        run(all);
    } else {
        tbb::parallel_for(all, run);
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
