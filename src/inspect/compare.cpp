#include "pinhole/compare.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace pinhole {
namespace {

int levels_apart(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

bool same_size(const Difference& difference) {
    return difference.expected_size.x == difference.actual_size.x &&
           difference.expected_size.y == difference.actual_size.y;
}

void add_pixel(Difference& difference, int x, int y) {
    Rect& bounds = difference.bounds;
    if (difference.pixels++ == 0) bounds = {x, y, x, y};
    bounds = {std::min(bounds.left, x), bounds.top, std::max(bounds.right, x + 1), y + 1};
}

std::string joined(int first, const char* between, int second) {
    return std::to_string(first) + between + std::to_string(second);
}

std::string spelled(Pixel pixel) {
    return "(" + joined(pixel.r, ", ", pixel.g) + ", " + joined(pixel.b, ", ", pixel.a) + ")";
}

Pixel mark_of(Pixel expected, Pixel actual, int tolerated_levels) {
    const int levels = levels_apart(expected, actual);
    if (levels > tolerated_levels) return {255, static_cast<std::uint8_t>(levels), 0, 255};
    if (levels > 0) return {40, 110, 255, 255};
    const auto gray = static_cast<std::uint8_t>((expected.r + expected.g + expected.b) * expected.a / (9 * 255));
    return {gray, gray, gray, 255};
}

}  // namespace

Difference compare(const Image& expected, const Image& actual, const Tolerance& tolerance) {
    Difference difference{.matches = false,
                          .expected_size = {expected.width(), expected.height()},
                          .actual_size = {actual.width(), actual.height()}};
    if (!same_size(difference)) return difference;
    for (int y = 0; y < expected.height(); ++y) {
        if (std::memcmp(&expected.at(0, y), &actual.at(0, y), expected.width() * sizeof(Pixel)) == 0) continue;
        for (int x = 0; x < expected.width(); ++x) {
            const int levels = levels_apart(expected.at(x, y), actual.at(x, y));
            if (levels <= tolerance.levels) continue;
            add_pixel(difference, x, y);
            if (levels <= difference.levels) continue;
            difference.levels = levels;
            difference.worst = {x, y};
            difference.expected = expected.at(x, y);
            difference.actual = actual.at(x, y);
        }
    }
    difference.matches = difference.pixels <= tolerance.pixels;
    return difference;
}

std::string describe(const Difference& difference) {
    const Vector2<int> size = difference.expected_size;
    if (!same_size(difference)) {
        return "the size is " + joined(difference.actual_size.x, "x", difference.actual_size.y) + ", expected " +
               joined(size.x, "x", size.y);
    }
    if (difference.pixels == 0) return "no pixel differs";
    const Rect& bounds = difference.bounds;
    return std::to_string(difference.pixels) + " of " + std::to_string(static_cast<std::size_t>(size.x) * size.y) +
           (difference.pixels == 1 ? " pixels differs, by " : " pixels differ, by up to ") +
           std::to_string(difference.levels) + (difference.levels == 1 ? " level" : " levels") + ", within " +
           joined(bounds.left, ",", bounds.top) + " to " + joined(bounds.right - 1, ",", bounds.bottom - 1) +
           "; the worst is " + joined(difference.worst.x, ",", difference.worst.y) + ": " + spelled(difference.actual) +
           ", expected " + spelled(difference.expected);
}

Image draw_difference(const Image& expected, const Image& actual, const Tolerance& tolerance) {
    constexpr Pixel outside{255, 0, 255, 255};
    Image marks(std::max(expected.width(), actual.width()), std::max(expected.height(), actual.height()), outside);
    for (int y = 0; y < std::min(expected.height(), actual.height()); ++y) {
        for (int x = 0; x < std::min(expected.width(), actual.width()); ++x) {
            marks.at(x, y) = mark_of(expected.at(x, y), actual.at(x, y), tolerance.levels);
        }
    }
    return marks;
}

}  // namespace pinhole
