// Arithmetic on Vec2, Vec3, Vec2f and Vec3f, for your own code.
//
// The library never includes this, so the flags that you build it with cannot reach a pixel. Each function is as
// general as a template can be, so that any other of its name, such as one of yours, is chosen before it.
#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

#include "pinhole/basics.hpp"

namespace pinhole {

template <class V>
concept AnyVector3 = std::same_as<V, Vec3> || std::same_as<V, Vec3f>;
template <class V>
concept AnyVector = AnyVector3<V> || std::same_as<V, Vec2> || std::same_as<V, Vec2f>;
template <class N>
concept AnyNumber = std::is_arithmetic_v<N>;

template <AnyVector V>
constexpr V& operator+=(V& a, const V& b) {
    a.x += b.x, a.y += b.y;
    if constexpr (AnyVector3<V>) a.z += b.z;
    return a;
}

template <AnyVector V, AnyNumber N>
constexpr V& operator*=(V& a, const N& factor) {
    const auto by = static_cast<decltype(V::x)>(factor);
    a.x *= by, a.y *= by;
    if constexpr (AnyVector3<V>) a.z *= by;
    return a;
}

template <AnyVector V, AnyNumber N>
constexpr V& operator/=(V& a, const N& divisor) {
    const auto by = static_cast<decltype(V::x)>(divisor);
    a.x /= by, a.y /= by;
    if constexpr (AnyVector3<V>) a.z /= by;
    return a;
}

template <AnyVector V>
constexpr V operator+(const V& a, const V& b) {
    V sum = a;
    return sum += b;
}

template <AnyVector V, AnyNumber N>
constexpr V operator*(const V& a, const N& factor) {
    V product = a;
    return product *= factor;
}

template <AnyVector V, AnyNumber N>
constexpr V operator*(const N& factor, const V& a) {
    return a * factor;
}

template <AnyVector V, AnyNumber N>
constexpr V operator/(const V& a, const N& divisor) {
    V quotient = a;
    return quotient /= divisor;
}

template <AnyVector V>
constexpr V operator-(const V& a) {
    return a * -1;
}

template <AnyVector V>
constexpr V operator-(const V& a, const V& b) {
    return a + -b;
}

template <AnyVector V>
constexpr V& operator-=(V& a, const V& b) {
    return a += -b;
}

template <AnyVector3 V>
constexpr bool operator==(const V& a, const V& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

template <AnyVector V, std::same_as<V> W = V>
constexpr auto dot(const V& a, const W& b) {
    if constexpr (AnyVector3<V>) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    } else {
        return a.x * b.x + a.y * b.y;
    }
}

template <AnyVector3 V>
constexpr V cross(const V& a, const V& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <AnyVector V>
auto length(const V& a) {
    return std::sqrt(dot(a, a));
}

/// A vector of no length stays as it is.
template <AnyVector V>
V unit(const V& a) {
    const auto size = length(a);
    return size > 0 ? a / size : a;
}

template <AnyVector3 V>
constexpr Vec3 transform_direction(const Transform& t, const V& direction) {
    return t.x * direction.x + t.y * direction.y + t.z * direction.z;
}

template <AnyVector3 V>
constexpr Vec3 transform_point(const Transform& t, const V& point) {
    return transform_direction(t, point) + t.origin;
}

}  // namespace pinhole
