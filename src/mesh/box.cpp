#include "mesh/box.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace pinhole {
namespace {

constexpr std::size_t vectors_in_row = 4;
using RowOfFloats = std::array<float, 3 * vectors_in_row>;

/// The last row is filled up with repeats of the last vector.
template <class Visit>
void for_each_row_of_vectors(std::span<const Vec3f> vectors, const Visit& visit) {
    RowOfFloats row;
    std::size_t i = 0;
    for (; i + vectors_in_row <= vectors.size(); i += vectors_in_row)
        std::memcpy(row.data(), &vectors[i], sizeof row), visit(row);
    if (i == vectors.size()) return;
    for (std::size_t k = 0; k < vectors_in_row; ++k)
        std::memcpy(&row[3 * k], &vectors[std::min(i + k, vectors.size() - 1)], sizeof(Vec3f));
    visit(row);
}

}  // namespace

Box box_around(std::span<const Vec3f> positions) {
    if (positions.empty()) return {};
    RowOfFloats low, high;
    for_each_row_of_vectors(positions.first(1), [&](const RowOfFloats& row) { low = high = row; });
    for_each_row_of_vectors(positions, [&](const RowOfFloats& row) {
#pragma GCC unroll 1
        for (std::size_t k = 0; k < row.size(); ++k)
            low[k] = std::min(row[k], low[k]), high[k] = std::max(row[k], high[k]);
    });
    for (std::size_t k = 3; k < low.size(); ++k)
        low[k % 3] = std::min(low[k % 3], low[k]), high[k % 3] = std::max(high[k % 3], high[k]);
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

bool all_are_finite(std::span<const Vec3f> vectors) {
    RowOfFloats zero_if_finite{};
    for_each_row_of_vectors(vectors, [&](const RowOfFloats& row) {
#pragma GCC unroll 1
        for (std::size_t k = 0; k < row.size(); ++k) zero_if_finite[k] += row[k] * 0;
    });
    return zero_if_finite == RowOfFloats{};
}

}  // namespace pinhole
