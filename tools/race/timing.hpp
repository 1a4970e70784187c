#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace pinhole::race {

constexpr double time_of(int frame) { return frame / 30.0; }

template <class Work>
double milliseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace pinhole::race
