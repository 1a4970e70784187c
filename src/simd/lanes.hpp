// The number types of the pipeline: Real, Int and Mask. On the scalar path they are float, int and bool, one value
// each. On the others they are SIMD lanes with the same operators, and every lane gets the scalar path's bits.
#pragma once

#ifdef PINHOLE_HIGHWAY_TARGET
#include "simd/wide_tables.hpp"
#else
#include "simd/scalar.hpp"
#endif

namespace pinhole::inline PINHOLE_ISA {

/// NaN becomes `low`.
PINHOLE_INLINE Real clamp(Real value, Real low, Real high) { return min(max(value, low), high); }

/// Adding 1.5 * 2^23 leaves a float no room for a fraction, so the sum is rounded, and its low bits are the integer.
constexpr float rounder = 12582912.0F;

/// The nearest integer, for values below 2^22 in size.
PINHOLE_INLINE Int round_small(Real value) { return bits_of(value + rounder) - bits_of(Real(rounder)); }

/// One record's four fields, in every lane.
PINHOLE_INLINE Fields load_one_record(const void* start) {
    const auto* fields = static_cast<const std::int32_t*>(start);
    return {from_bits(load_one(fields)), from_bits(load_one(fields + 1)), from_bits(load_one(fields + 2)),
            from_bits(load_one(fields + 3))};
}

/// Appends `first` plus the number of each of a mask's lanes to a list, which must have room for all lanes.
PINHOLE_INLINE void append_lanes(Mask mask, int first, std::int32_t* list, int& count) {
    const unsigned bits = lane_bits(mask);
    store(list + count, lanes_in(bits) + first);
    count += __builtin_popcount(bits);
}

/// Starts to bring 32-bit words into the cache. GCC takes a function of nothing but prefetches for idle, and drops
/// the call, so this has an empty asm.
PINHOLE_INLINE void prefetch_words(const void* start, int words) {
    for (int word = 0; word < words; word += 16) {
        __builtin_prefetch(static_cast<const float*>(start) + word);
        asm volatile("");
    }
}

/// The lanes that hold items `first`, `first + 1`... of `count`.
PINHOLE_INLINE Mask lanes_below(int first, int count) { return lane_numbers() < Int(count - first); }

}  // namespace pinhole::inline PINHOLE_ISA
