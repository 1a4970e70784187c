// The operations of scalar.hpp, which says what each means, on Highway's lanes. Tables are in wide_tables.hpp.
#pragma once

#include <cstdint>

#include "simd/isa.hpp"
#include "simd/target.hpp"

namespace pinhole::inline PINHOLE_ISA {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> reals;
constexpr hn::ScalableTag<std::int32_t> ints;
constexpr int lanes = hn::MaxLanes(reals);

struct Real {
    Real() = default;
    PINHOLE_INLINE Real(hn::Vec<decltype(reals)> value) : v(value) {}
    PINHOLE_INLINE Real(float value) : v(hn::Set(reals, value)) {}
    hn::Vec<decltype(reals)> v;
};

struct Int {
    Int() = default;
    PINHOLE_INLINE Int(hn::Vec<decltype(ints)> value) : v(value) {}
    PINHOLE_INLINE Int(std::int32_t value) : v(hn::Set(ints, value)) {}
    Int(float value) = delete;
    hn::Vec<decltype(ints)> v;
};

struct Mask {
    Mask() = default;
    PINHOLE_INLINE Mask(hn::Mask<decltype(reals)> value) : m(value) {}
    PINHOLE_INLINE Mask(hn::Mask<decltype(ints)> value) : m(hn::RebindMask(reals, value)) {}
    PINHOLE_INLINE explicit Mask(bool value) : Mask(hn::MaskFromVec(hn::Set(ints, value ? -1 : 0))) {}
    hn::Mask<decltype(reals)> m;
};

PINHOLE_INLINE Real operator+(Real a, Real b) { return a.v + b.v; }
PINHOLE_INLINE Real operator-(Real a, Real b) { return a.v - b.v; }
PINHOLE_INLINE Real operator*(Real a, Real b) { return a.v * b.v; }
PINHOLE_INLINE Real operator/(Real a, Real b) { return a.v / b.v; }
PINHOLE_INLINE Real operator-(Real a) { return hn::Neg(a.v); }
PINHOLE_INLINE Mask operator<(Real a, Real b) { return a.v < b.v; }
PINHOLE_INLINE Mask operator>(Real a, Real b) { return a.v > b.v; }
PINHOLE_INLINE Mask operator<=(Real a, Real b) { return a.v <= b.v; }
PINHOLE_INLINE Mask operator>=(Real a, Real b) { return a.v >= b.v; }
PINHOLE_INLINE Mask operator==(Real a, Real b) { return a.v == b.v; }

PINHOLE_INLINE Int operator+(Int a, Int b) { return a.v + b.v; }
PINHOLE_INLINE Int operator-(Int a, Int b) { return a.v - b.v; }
PINHOLE_INLINE Int operator*(Int a, Int b) { return a.v * b.v; }
PINHOLE_INLINE Int operator&(Int a, Int b) { return hn::And(a.v, b.v); }
PINHOLE_INLINE Int operator|(Int a, Int b) { return hn::Or(a.v, b.v); }
PINHOLE_INLINE Int operator^(Int a, Int b) { return hn::Xor(a.v, b.v); }

// Highway's shifts by a variable stay so even when it is a constant. The compiler's own vectors do better.
using IntVector [[gnu::vector_size(sizeof(Int))]] = std::int32_t;
using RealVector [[gnu::vector_size(sizeof(Real))]] = float;
PINHOLE_INLINE Int from_vector(IntVector value) { return decltype(Int::v){decltype(Int::v.raw)(value)}; }
PINHOLE_INLINE Int operator<<(Int a, int bits) { return from_vector(IntVector(a.v.raw) << bits); }
PINHOLE_INLINE Int operator>>(Int a, int bits) { return from_vector(IntVector(a.v.raw) >> bits); }

PINHOLE_INLINE Mask operator!(Mask a) { return hn::Not(a.m); }
PINHOLE_INLINE Mask operator&&(Mask a, Mask b) { return hn::And(a.m, b.m); }
PINHOLE_INLINE Mask operator||(Mask a, Mask b) { return hn::Or(a.m, b.m); }
PINHOLE_INLINE Mask operator<(Int a, Int b) { return a.v < b.v; }
PINHOLE_INLINE Mask operator>(Int a, Int b) { return a.v > b.v; }
PINHOLE_INLINE Mask operator<=(Int a, Int b) { return !(a > b); }
PINHOLE_INLINE Mask operator>=(Int a, Int b) { return !(a < b); }
PINHOLE_INLINE Mask operator==(Int a, Int b) { return a.v == b.v; }

PINHOLE_INLINE Real to_real(Int value) { return hn::ConvertTo(reals, value.v); }
PINHOLE_INLINE Int truncate(Real value) {
    return from_vector(__builtin_convertvector(RealVector(value.v.raw), IntVector));
}
PINHOLE_INLINE Int nearest_int(Real value) { return hn::NearestInt(value.v); }
PINHOLE_INLINE Int bits_of(Real value) { return hn::BitCast(ints, value.v); }
PINHOLE_INLINE Real from_bits(Int bits) { return hn::BitCast(reals, bits.v); }

PINHOLE_INLINE Int lane_numbers() { return hn::Iota(ints, 0); }

PINHOLE_INLINE int in_lane(const Int& value, int lane) {
    std::int32_t bits;
    __builtin_memcpy(&bits, reinterpret_cast<const char*>(&value) + sizeof bits * lane, sizeof bits);
    return bits;
}
PINHOLE_INLINE Int spread(const Int& value, int lane) { return in_lane(value, lane); }
PINHOLE_INLINE Real spread(const Real& value, int lane) {
    float number;
    __builtin_memcpy(&number, reinterpret_cast<const char*>(&value) + sizeof number * lane, sizeof number);
    return number;
}

PINHOLE_INLINE bool any(Mask mask) { return !hn::AllFalse(reals, mask.m); }
PINHOLE_INLINE bool all(Mask mask) { return hn::AllTrue(reals, mask.m); }
PINHOLE_INLINE unsigned lane_bits(Mask mask) {
#if HWY_TARGET == HWY_AVX3
    return mask.m.raw;
#else
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(reals, mask.m, bits);
    return bits[0];
#endif
}

PINHOLE_INLINE Real select(Mask mask, Real yes, Real no) { return hn::IfThenElse(mask.m, yes.v, no.v); }
PINHOLE_INLINE Int select(Mask mask, Int yes, Int no) { return bits_of(select(mask, from_bits(yes), from_bits(no))); }
PINHOLE_INLINE Real only_where(Mask mask, Real value) { return hn::IfThenElseZero(mask.m, value.v); }
PINHOLE_INLINE Int only_where(Mask mask, Int value) { return bits_of(only_where(mask, from_bits(value))); }
#if HWY_ARCH_X86
PINHOLE_INLINE Real min(Real a, Real b) { return hn::Min(a.v, b.v); }
PINHOLE_INLINE Real max(Real a, Real b) { return hn::Max(a.v, b.v); }
#else
// Other processors' own min and max treat NaN and signed zeros in other ways.
PINHOLE_INLINE Real min(Real a, Real b) { return select(a < b, a, b); }
PINHOLE_INLINE Real max(Real a, Real b) { return select(a > b, a, b); }
#endif
PINHOLE_INLINE Int min(Int a, Int b) { return hn::Min(a.v, b.v); }
PINHOLE_INLINE Int max(Int a, Int b) { return hn::Max(a.v, b.v); }
PINHOLE_INLINE float least_of(Real value) { return hn::GetLane(hn::MinOfLanes(reals, value.v)); }
PINHOLE_INLINE Real abs(Real value) { return hn::Abs(value.v); }
PINHOLE_INLINE Real sqrt(Real value) { return hn::Sqrt(value.v); }
PINHOLE_INLINE Real ceil(Real value) { return hn::Ceil(value.v); }
PINHOLE_INLINE Real floor(Real value) { return hn::Floor(value.v); }

PINHOLE_INLINE Real load(const float* from) { return hn::LoadU(reals, from); }
PINHOLE_INLINE Int load(const std::int32_t* from) { return hn::LoadU(ints, from); }
PINHOLE_INLINE Int load_one(const std::int32_t* from) {
    float bits;  // as a float it goes straight to the lanes
    __builtin_memcpy(&bits, from, sizeof bits);
    return bits_of(bits);
}
PINHOLE_INLINE void store(float* to, Real value) { hn::StoreU(value.v, reals, to); }
PINHOLE_INLINE void store(std::int32_t* to, Int value) { hn::StoreU(value.v, ints, to); }
template <class Number, class Lanes>
PINHOLE_INLINE void store_where(Mask mask, Number* to, Lanes value) {
#if HWY_TARGET == HWY_AVX3
    _mm512_mask_storeu_ps(to, mask.m.raw, __m512(value.v.raw));
#else
    store(to, select(mask, value, load(to)));
#endif
}
PINHOLE_INLINE void stream(std::int32_t* to, Int value) { hn::Stream(value.v, ints, to); }
PINHOLE_INLINE void finish_streaming() { hwy::FlushStream(); }

constexpr hn::ScalableTag<std::uint16_t> halves;
PINHOLE_INLINE auto halves_of(Int pairs) { return hn::BitCast(halves, pairs.v); }
PINHOLE_INLINE Int add_halves(Int a, Int b) { return hn::BitCast(ints, hn::SaturatedAdd(halves_of(a), halves_of(b))); }
PINHOLE_INLINE Int scale_halves(Int a, Int b) { return hn::BitCast(ints, hn::MulHigh(halves_of(a), halves_of(b))); }
PINHOLE_INLINE Int low_bytes_up(Int a) { return hn::BitCast(ints, hn::ShiftLeft<8>(halves_of(a))); }
PINHOLE_INLINE Int high_bytes_down(Int a) { return hn::BitCast(ints, hn::ShiftRight<8>(halves_of(a))); }

}  // namespace pinhole::inline PINHOLE_ISA
