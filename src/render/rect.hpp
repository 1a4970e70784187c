#pragma once

#include <algorithm>

#include "pinhole/basics.hpp"

namespace pinhole {

constexpr bool is_empty(const Rect& rect) { return rect.left >= rect.right || rect.top >= rect.bottom; }

constexpr Rect overlap(const Rect& a, const Rect& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

/// The least rectangle that holds both.
constexpr Rect around(const Rect& a, const Rect& b) {
    if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

}  // namespace pinhole
