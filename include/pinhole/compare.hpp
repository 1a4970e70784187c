// How two pictures differ. By default one level in one channel of one pixel counts, alpha too.
#pragma once

#include <cstddef>
#include <string>

#include "pinhole/image.hpp"

namespace pinhole {

struct Tolerance {
    int levels = 0;          ///< A pixel differs when one of its channels is off by more than this.
    std::size_t pixels = 0;  ///< This many pixels may differ.
};

struct Difference {
    bool matches = true;  ///< Within the tolerance. Pictures of different sizes never match.
    Vector2<int> expected_size{}, actual_size{};

    // The rest is known only for pictures of one size.
    std::size_t pixels = 0;  ///< How many differ.
    Rect bounds{};           ///< Around those that differ.
    int levels = 0;          ///< How far off the worst one is.
    Vector2<int> worst{};    ///< The first such pixel, in reading order.
    Pixel expected{}, actual{};
};

Difference compare(const Image& expected, const Image& actual, const Tolerance& tolerance = {});

/// One sentence: how many pixels differ, by how much and where.
std::string describe(const Difference& difference);

/// `expected` in dim gray, with the pixels that differ from red (a little) to yellow (a lot). Blue ones are off by no
/// more than the tolerance, and magenta ones lie outside one of the two pictures.
Image draw_difference(const Image& expected, const Image& actual, const Tolerance& tolerance = {});

}  // namespace pinhole
