// Vector arithmetic over any number type: double, float or SIMD lanes.
#pragma once

#include <cmath>

#include "pinhole/basics.hpp"
#include "simd/isa.hpp"

namespace pinhole::inline PINHOLE_ISA {

template <class Real>
PINHOLE_INLINE Vector3<Real> operator+(const Vector3<Real>& a, const Vector3<Real>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Real>
PINHOLE_INLINE Vector3<Real> operator-(const Vector3<Real>& a, const Vector3<Real>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class Real>
PINHOLE_INLINE Vector3<Real> operator-(const Vector3<Real>& a) {
    return {-a.x, -a.y, -a.z};
}

template <class Real, class Factor>
PINHOLE_INLINE Vector3<Real> operator*(const Vector3<Real>& a, const Factor& factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

template <class Real, class Other>
PINHOLE_INLINE Real dot(const Vector3<Real>& a, const Vector3<Other>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Real>
PINHOLE_INLINE Vector3<Real> cross(const Vector3<Real>& a, const Vector3<Real>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(const Vec3& a) { return std::sqrt(dot(a, a)); }

/// A vector of no length stays as it is.
inline Vec3 unit(const Vec3& a) {
    const double size = length(a);
    return size > 0 ? Vec3{a.x / size, a.y / size, a.z / size} : a;
}

inline double distance_to_segment(const Vec3& point, const Vec3& start, const Vec3& end) {
    const Vec3 step = end - start;
    const double ahead = dot(point - start, step);
    if (ahead <= 0) return length(point - start);
    return length(ahead >= dot(step, step) ? point - end : point - start - step * (ahead / dot(step, step)));
}

inline Vec3 to_double(const Vec3f& a) { return {a.x, a.y, a.z}; }
inline Vec3f to_float(const Vec3& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

template <class Real>
bool is_finite(const Vector3<Real>& a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

inline Vec3 transform_direction(const Transform& t, const Vec3& d) { return t.x * d.x + t.y * d.y + t.z * d.z; }
inline Vec3 transform_point(const Transform& t, const Vec3& p) { return transform_direction(t, p) + t.origin; }

/// Turns the cross product of two edges into that of the transformed edges. This is the inverse transpose times the
/// determinant, so it needs no division, and serves for a model that is squashed flat too.
inline Transform for_cross_products(const Transform& t) { return {cross(t.y, t.z), cross(t.z, t.x), cross(t.x, t.y)}; }

/// First `inner`, then `outer`.
inline Transform compose(const Transform& outer, const Transform& inner) {
    return {transform_direction(outer, inner.x), transform_direction(outer, inner.y),
            transform_direction(outer, inner.z), transform_point(outer, inner.origin)};
}

}  // namespace pinhole::inline PINHOLE_ISA
