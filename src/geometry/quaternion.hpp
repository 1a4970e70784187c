// Turns as quaternions, from + - * / and sqrt alone.
#pragma once

#include "pinhole/basics.hpp"

namespace pinhole {

/// One of no length becomes no turn.
Quaternion unit_quaternion(const Quaternion& q);

/// Where a unit quaternion turns the three axes.
template <class Number>
Transform turn_of(Number x, Number y, Number z, Number w) {
    return {.x = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
            .y = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
            .z = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

/// The reverse, for axes that are of unit length, square to each other and right-handed.
Quaternion quaternion_of(const Transform& turn);

/// The turn that is `share` of the shorter way from one to the other, at an even speed.
Quaternion slerp(const Quaternion& from, const Quaternion& to, double share);

}  // namespace pinhole
