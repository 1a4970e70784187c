#pragma once

#include <doctest/doctest.h>

#include <cmath>

#include "pinhole/basics.hpp"

namespace pinhole {

inline bool near(double actual, double expected) {
    return std::abs(actual - expected) <= 1e-5 * (1 + std::abs(expected));
}

template <class Number>
bool near(const Vector3<Number>& actual, const Vec3& expected) {
    return near(actual.x, expected.x) && near(actual.y, expected.y) && near(actual.z, expected.z);
}

}  // namespace pinhole
