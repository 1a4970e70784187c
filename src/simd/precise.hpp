// Precise: a double for each lane of a Real, for the few sums that floats would spoil.
#pragma once

#include "pinhole/basics.hpp"
#include "simd/lanes.hpp"

namespace pinhole::inline PINHOLE_ISA {

#if defined(PINHOLE_HIGHWAY_TARGET) && !HWY_HAVE_FLOAT64

// Highway 1.0 has no lanes of doubles for WebAssembly, so these are the compiler's own.
struct Precise {
    using Doubles = double __attribute__((vector_size(lanes * sizeof(double))));
    using Floats = float __attribute__((vector_size(lanes * sizeof(float))));
    Precise() = default;
    PINHOLE_INLINE Precise(Doubles values) : v(values) {}
    PINHOLE_INLINE Precise(double value) : v(value - Doubles{}) {}
    Doubles v;
};

PINHOLE_INLINE Precise widen(Real a) { return __builtin_convertvector(Precise::Floats(a.v.raw), Precise::Doubles); }
PINHOLE_INLINE Real narrow(const Precise& a) {
    return decltype(Real::v){__builtin_convertvector(a.v, Precise::Floats)};
}

PINHOLE_INLINE Precise operator+(const Precise& a, const Precise& b) { return a.v + b.v; }
PINHOLE_INLINE Precise operator-(const Precise& a, const Precise& b) { return a.v - b.v; }
PINHOLE_INLINE Precise operator*(const Precise& a, const Precise& b) { return a.v * b.v; }
PINHOLE_INLINE Precise square_root(Precise a) {
    for (int i = 0; i < lanes; ++i) a.v[i] = __builtin_sqrt(a.v[i]);
    return a;
}
PINHOLE_INLINE Precise greater_of(const Precise& a, const Precise& b) { return a.v > b.v ? a.v : b.v; }
PINHOLE_INLINE Precise inverse_or_zero(const Precise& a) { return a.v > 0 ? 1 / a.v : Precise::Doubles{}; }

#elif defined(PINHOLE_HIGHWAY_TARGET)

constexpr hn::ScalableTag<double> doubles;
constexpr hn::Half<decltype(reals)> half_of_reals;

struct Precise {
    Precise() = default;
    PINHOLE_INLINE Precise(hn::Vec<decltype(doubles)> lower, hn::Vec<decltype(doubles)> upper)
        : low(lower), high(upper) {}
    PINHOLE_INLINE Precise(double value) : low(hn::Set(doubles, value)), high(low) {}
    hn::Vec<decltype(doubles)> low, high;
};

PINHOLE_INLINE Precise widen(Real a) {
    return {hn::PromoteTo(doubles, hn::LowerHalf(half_of_reals, a.v)),
            hn::PromoteTo(doubles, hn::UpperHalf(half_of_reals, a.v))};
}
PINHOLE_INLINE Real narrow(const Precise& a) {
    return hn::Combine(reals, hn::DemoteTo(half_of_reals, a.high), hn::DemoteTo(half_of_reals, a.low));
}

PINHOLE_INLINE Precise operator+(const Precise& a, const Precise& b) { return {a.low + b.low, a.high + b.high}; }
PINHOLE_INLINE Precise operator-(const Precise& a, const Precise& b) { return {a.low - b.low, a.high - b.high}; }
PINHOLE_INLINE Precise operator*(const Precise& a, const Precise& b) { return {a.low * b.low, a.high * b.high}; }
PINHOLE_INLINE Precise square_root(const Precise& a) { return {hn::Sqrt(a.low), hn::Sqrt(a.high)}; }
PINHOLE_INLINE Precise greater_of(const Precise& a, const Precise& b) {
    return {hn::Max(a.low, b.low), hn::Max(a.high, b.high)};
}
PINHOLE_INLINE Precise inverse_or_zero(const Precise& a) {
    const auto zero = hn::Zero(doubles), one = hn::Set(doubles, 1.0);
    return {hn::IfThenElseZero(a.low > zero, one / a.low), hn::IfThenElseZero(a.high > zero, one / a.high)};
}

#else

using Precise = double;

#endif

// On one number, these say what the operations mean.

PINHOLE_INLINE double widen(float a) { return a; }
PINHOLE_INLINE float narrow(double a) { return static_cast<float>(a); }
PINHOLE_INLINE double square_root(double a) { return __builtin_sqrt(a); }
/// Neither may be NaN.
PINHOLE_INLINE double greater_of(double a, double b) { return a > b ? a : b; }
/// 1 / a, where a is above 0.
PINHOLE_INLINE double inverse_or_zero(double a) { return a > 0 ? 1 / a : 0; }

template <class Number>
PINHOLE_INLINE auto widen(const Vector3<Number>& a) -> Vector3<decltype(widen(a.x))> {
    return {widen(a.x), widen(a.y), widen(a.z)};
}
template <class Number>
PINHOLE_INLINE auto narrow(const Vector3<Number>& a) -> Vector3<decltype(narrow(a.x))> {
    return {narrow(a.x), narrow(a.y), narrow(a.z)};
}

}  // namespace pinhole::inline PINHOLE_ISA
