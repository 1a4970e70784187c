// One lane of plain numbers. This file defines what each operation means; wide.hpp does the same on SIMD lanes.
#pragma once

#include <cstdint>

#include "simd/isa.hpp"

namespace pinhole::inline PINHOLE_ISA {

using Real = float;
using Int = std::int32_t;
using Mask = bool;

constexpr int lanes = 1;
#define PINHOLE_ONE_LANE

PINHOLE_INLINE Int lane_numbers() { return 0; }
/// One lane's value, in every lane.
PINHOLE_INLINE Real spread(Real value, int /*lane*/) { return value; }
PINHOLE_INLINE Int spread(Int value, int /*lane*/) { return value; }
PINHOLE_INLINE int in_lane(Int value, int /*lane*/) { return value; }

PINHOLE_INLINE bool any(Mask mask) { return mask; }
PINHOLE_INLINE bool all(Mask mask) { return mask; }
/// Bit k is lane k.
PINHOLE_INLINE unsigned lane_bits(Mask mask) { return mask ? 1 : 0; }

PINHOLE_INLINE Real select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
PINHOLE_INLINE Int select(Mask mask, Int yes, Int no) { return mask ? yes : no; }
PINHOLE_INLINE Real only_where(Mask mask, Real value) { return mask ? value : 0; }
PINHOLE_INLINE Int only_where(Mask mask, Int value) { return mask ? value : 0; }
/// With a NaN on either side, min and max give `b`.
PINHOLE_INLINE Real min(Real a, Real b) { return a < b ? a : b; }
PINHOLE_INLINE Real max(Real a, Real b) { return a > b ? a : b; }
PINHOLE_INLINE Int min(Int a, Int b) { return a < b ? a : b; }
PINHOLE_INLINE Int max(Int a, Int b) { return a > b ? a : b; }
/// Over all lanes.
PINHOLE_INLINE float least_of(Real value) { return value; }
PINHOLE_INLINE Real abs(Real value) { return __builtin_fabsf(value); }
PINHOLE_INLINE Real sqrt(Real value) { return __builtin_sqrtf(value); }
PINHOLE_INLINE Real ceil(Real value) { return __builtin_ceilf(value); }
PINHOLE_INLINE Real floor(Real value) { return __builtin_floorf(value); }

PINHOLE_INLINE Real to_real(Int value) { return static_cast<float>(value); }
/// The value must fit an int, here and in `nearest_int`.
PINHOLE_INLINE Int truncate(Real value) { return static_cast<Int>(value); }
PINHOLE_INLINE Int nearest_int(Real value) { return static_cast<Int>(__builtin_lrintf(value)); }
PINHOLE_INLINE Int bits_of(Real value) { return __builtin_bit_cast(Int, value); }
PINHOLE_INLINE Real from_bits(Int bits) { return __builtin_bit_cast(Real, bits); }

PINHOLE_INLINE Real load(const float* from) { return *from; }
PINHOLE_INLINE Int load(const std::int32_t* from) { return *from; }
/// One value from memory, in every lane.
PINHOLE_INLINE Int load_one(const std::int32_t* from) {
    Int value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}
PINHOLE_INLINE void store(float* to, Real value) { *to = value; }
PINHOLE_INLINE void store(std::int32_t* to, Int value) { __builtin_memcpy(to, &value, sizeof value); }
/// It may store the other lanes' old values again.
template <class Number>
PINHOLE_INLINE void store_where(Mask mask, Number* to, Number value) {
    if (mask) *to = value;
}
/// Stores past the cache, to an address aligned to all lanes. Call `finish_streaming` before another thread looks.
PINHOLE_INLINE void stream(std::int32_t* to, Int value) { store(to, value); }
PINHOLE_INLINE void finish_streaming() {}
PINHOLE_INLINE Real gather(const float* table, Int index) { return table[index]; }
PINHOLE_INLINE Int gather(const std::int32_t* table, Int index) { return table[index]; }

/// The same from a table of `size` values, which must have room for 128.
PINHOLE_INLINE Int look_up(const std::int32_t* table, int /*size*/, Int index) { return table[index]; }
/// The same where every index is below the number of lanes, which is much quicker. It may read that many values.
PINHOLE_INLINE Real pick(const float* table, Int index) { return table[index]; }
PINHOLE_INLINE Int pick(const std::int32_t* table, Int index) { return table[index]; }

/// Starts to bring a 32-bit word for each lane into the cache. They need not exist.
PINHOLE_INLINE void prefetch_each(const void* /*table*/, Int /*word*/) {}

/// How many of the lanes before each one `lane_bits` has set.
PINHOLE_INLINE Int bits_before(unsigned /*bits*/) { return 0; }
/// The numbers of the lanes that `lane_bits` has set, in order, and then zeros.
PINHOLE_INLINE Int lanes_in(unsigned /*bits*/) { return 0; }

/// These take an Int as two unsigned halves of 16 bits, which stand for 0 to 1. A sum stops at 1.
PINHOLE_INLINE Int add_halves(Int a, Int b) {
    const Int low = min((a & 0xffff) + (b & 0xffff), 0xffff);
    const Int high = min((a >> 16 & 0xffff) + (b >> 16 & 0xffff), 0xffff);
    return low | high << 16;
}
PINHOLE_INLINE Int scale_halves(Int a, Int b) {
    const Int low = (a & 0xffff) * (b & 0xffff) >> 16 & 0xffff;
    const Int high = (a >> 16 & 0xffff) * (b >> 16 & 0xffff) & ~0xffff;
    return low | high;
}
PINHOLE_INLINE Int low_bytes_up(Int a) { return (a & 0x00ff00ff) << 8; }
PINHOLE_INLINE Int high_bytes_down(Int a) { return a >> 8 & 0x00ff00ff; }

/// Four 32-bit fields of a record, for each lane a record of its own.
struct Fields {
    Real first, second, third, fourth;
};

/// Each lane reads the four fields that start `word` 32-bit words into `table`.
PINHOLE_INLINE Fields load_fields(const void* table, Int word) {
    Fields fields;
    __builtin_memcpy(&fields, static_cast<const std::int32_t*>(table) + static_cast<std::uint32_t>(word), 16);
    return fields;
}

/// Lane k reads the k-th record of 16 bytes.
PINHOLE_INLINE Fields load_fields(const void* records) { return load_fields(records, 0); }

PINHOLE_INLINE void store_fields(void* table, Int word, const Fields& fields) {
    __builtin_memcpy(static_cast<std::int32_t*>(table) + static_cast<std::uint32_t>(word), &fields, 16);
}

/// Lane k writes the k-th record of 16 bytes.
PINHOLE_INLINE void store_fields(void* records, const Fields& fields) { store_fields(records, 0, fields); }

}  // namespace pinhole::inline PINHOLE_ISA
