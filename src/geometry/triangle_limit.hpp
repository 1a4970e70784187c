#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "pinhole/basics.hpp"

namespace pinhole {

/// Thrown before geometry is made that would pass the caller's limit.
class TooManyTriangles : public Error {
public:
    TooManyTriangles(const std::string& what, std::size_t limit)
        : Error(what + " would have more than the limit of " + std::to_string(limit) + " triangles") {}
};

/// The count is a double, since it may be far past any integer.
inline void check_triangle_limit(const std::string& what, double triangles, std::size_t limit) {
    constexpr std::size_t most_that_32_bits_index = 1'400'000'000;
    limit = std::min(limit, most_that_32_bits_index);
    if (triangles > static_cast<double>(limit)) throw TooManyTriangles(what, limit);
}

}  // namespace pinhole
