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

PINHOLE_INLINE Int one_if_negative(Int value) { return 0 - (value >> 31); }

/// From `a`, where `share` is 0, to `b`, where it is 1.
PINHOLE_INLINE Real mix(Real a, Real b, Real share) { return a + (b - a) * share; }

/// The numbers of a mask's lanes, for a loop to go over.
struct LaneSet {
    unsigned bits;

    PINHOLE_INLINE LaneSet begin() const { return *this; }
    PINHOLE_INLINE static LaneSet end() { return {0}; }
    PINHOLE_INLINE int operator*() const { return __builtin_ctz(bits); }
    PINHOLE_INLINE void operator++() { bits &= bits - 1; }
    PINHOLE_INLINE bool operator!=(const LaneSet& other) const { return bits != other.bits; }
};

PINHOLE_INLINE LaneSet lanes_of(Mask mask) { return {lane_bits(mask)}; }

/// Those of a mask's lanes for which `holds(lane)`. It asks one at a time, so it is for what is seldom done.
template <class Holds>
PINHOLE_INLINE Mask mask_where(Mask among, const Holds& holds) {
    std::int32_t answers[lanes]{};
    for (const int lane : lanes_of(among)) answers[lane] = holds(lane) ? 1 : 0;
    return load(answers) > 0;
}

PINHOLE_INLINE int count_lanes(Mask mask) { return __builtin_popcount(lane_bits(mask)); }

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

/// to[i] = table[index[i]] from `begin` to `end`, for indices that mostly come in long runs.
inline void look_up_runs(const std::int32_t* table, const std::int32_t* index, int begin, int end, std::int32_t* to) {
    for (int first = begin; first < end; first += lanes) {
        const std::int32_t* last = index + first + lanes - 1;
        const Mask is_first = load(index + first) == load_one(index + first);
        if (all(is_first || load(index + first) == load_one(last))) {
            store(to + first, select(is_first, load_one(table + index[first]), load_one(table + *last)));
            continue;
        }
        for (int i = first; i < first + lanes; ++i) {
            int value = table[index[i]];
            asm("" : "+r"(value));  // plain loads and stores beat the gather that a compiler would make of them
            to[i] = value;
        }
    }
}

/// The lanes that hold items `first`, `first + 1`... of `count`.
PINHOLE_INLINE Mask lanes_below(int first, int count) { return lane_numbers() < Int(count - first); }

}  // namespace pinhole::inline PINHOLE_ISA
