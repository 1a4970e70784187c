// The operations of scalar.hpp, which says what each means, on Highway's lanes.
#pragma once

#include <cstdint>
#include <utility>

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

/// Lanes as an array. The empty asm keeps them in memory, from where they load faster than they are extracted.
struct Spilled {
    PINHOLE_INLINE explicit Spilled(Int value) {
        hn::Store(value.v, ints, reinterpret_cast<std::int32_t*>(lane));
        asm volatile("" : "+m"(lane));
    }
    alignas(Int) std::uint32_t lane[lanes];
};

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

/// Each block of four lanes gets what `load_block` gives for the number of its first lane.
template <class Tag, class LoadBlock>
PINHOLE_INLINE hn::Vec<Tag> load_blocks(Tag tag, const LoadBlock& load_block, int first = 0) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return load_block(first);
    } else {
        constexpr hn::Half<Tag> half;
        const auto lower = load_blocks(half, load_block, first);
        auto both = hn::Combine(tag, load_blocks(half, load_block, first + hn::MaxLanes(half)), lower);
#if HWY_ARCH_X86 && defined(__OPTIMIZE__)
        asm volatile("" : "+v"(both.raw));  // GCC otherwise reads all the places first, and runs out of registers
#endif
        return both;
    }
}

struct WordsAt {
    PINHOLE_INLINE hn::Vec128<float> operator()(int lane) const {
        using Word [[gnu::may_alias]] = float;
        const auto* word = static_cast<const Word*>(table);
        using Four [[gnu::vector_size(16)]] = float;
        return hn::Vec128<float>{
            Four{word[words[lane]], word[words[lane + 1]], word[words[lane + 2]], word[words[lane + 3]]}};
    }
    const void* table;
    const std::uint32_t* words;
};

// A load for each lane. The gather instructions of most processors are slower than that.
PINHOLE_INLINE Int gather_bits(const void* table, Int index) {
    return bits_of(load_blocks(reals, WordsAt{table, Spilled(index).lane}));
}
PINHOLE_INLINE Real gather(const float* table, Int index) { return from_bits(gather_bits(table, index)); }
PINHOLE_INLINE Int gather(const std::int32_t* table, Int index) { return gather_bits(table, index); }

PINHOLE_INLINE Int look_up(const std::int32_t* table, [[maybe_unused]] int size, Int index) {
#if HWY_TARGET == HWY_AVX3
    // One instruction chooses among 32 values.
    if (size <= 128) {
        Int from[4];
        for (int i = 0; i < 4; ++i) {
            from[i].v.raw =
                _mm512_permutex2var_epi32(load(table + 32 * i).v.raw, index.v.raw, load(table + 32 * i + 16).v.raw);
        }
        const Mask even = (index & 32) == 0;
        return select(index < 64, select(even, from[0], from[1]), select(even, from[2], from[3]));
    }
#endif
    return gather(table, index);
}

PINHOLE_INLINE Real pick(const float* table, Int index) {
    return hn::TableLookupLanes(hn::LoadU(reals, table), hn::IndicesFromVec(reals, index.v));
}

PINHOLE_INLINE Int pick(const std::int32_t* table, Int index) {
    return hn::TableLookupLanes(hn::LoadU(ints, table), hn::IndicesFromVec(ints, index.v));
}

PINHOLE_INLINE void prefetch_each(const void* table, Int word) {
    for (const std::uint32_t at : Spilled(word).lane) __builtin_prefetch(static_cast<const float*>(table) + at);
}

/// Eight counts, a byte for each.
PINHOLE_INLINE std::uint64_t bits_before_each_of_eight(unsigned bits) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t bit_in_its_byte = (bits & 255) * ones & 0x8040201008040201;
    return ((bit_in_its_byte + 127 * ones) >> 7 & ones) * (ones << 8);
}

/// As many as there are lanes.
template <std::size_t count>
PINHOLE_INLINE auto first_bytes(hn::Vec128<std::uint8_t, count> bytes) {
    if constexpr (count == lanes) {
        return bytes;
    } else {
        return first_bytes(hn::LowerHalf(bytes));
    }
}

PINHOLE_INLINE Int bits_before(unsigned bits) {
    constexpr hn::Full128<std::uint64_t> two_eights;
    const std::uint64_t upper =
        bits_before_each_of_eight(bits >> 8) + __builtin_popcount(bits & 255) * 0x0101010101010101U;
    const auto counts = hn::InterleaveLower(two_eights, hn::Set(two_eights, bits_before_each_of_eight(bits)),
                                            hn::Set(two_eights, lanes > 8 ? upper : 0));
    return hn::PromoteTo(ints, first_bytes(hn::BitCast(hn::Full128<std::uint8_t>(), counts)));
}

#if HWY_TARGET == HWY_AVX3
PINHOLE_INLINE Int lanes_in(unsigned bits) {
    return hn::Vec512<std::int32_t>{_mm512_maskz_compress_epi32(bits, lane_numbers().v.raw)};
}
#else
struct LaneLists {
    std::uint8_t of_bits[1 << lanes][lanes];
};

constexpr LaneLists lane_lists = [] {
    LaneLists lists{};
    for (int bits = 0; bits < 1 << lanes; ++bits) {
        for (int lane = 0, count = 0; lane < lanes; ++lane) {
            if ((bits >> lane & 1) != 0) lists.of_bits[bits][count++] = static_cast<std::uint8_t>(lane);
        }
    }
    return lists;
}();

PINHOLE_INLINE Int lanes_in(unsigned bits) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, decltype(ints)>(), lane_lists.of_bits[bits]));
}
#endif

constexpr hn::ScalableTag<std::uint16_t> halves;
PINHOLE_INLINE auto halves_of(Int pairs) { return hn::BitCast(halves, pairs.v); }
PINHOLE_INLINE Int add_halves(Int a, Int b) { return hn::BitCast(ints, hn::SaturatedAdd(halves_of(a), halves_of(b))); }
PINHOLE_INLINE Int scale_halves(Int a, Int b) { return hn::BitCast(ints, hn::MulHigh(halves_of(a), halves_of(b))); }
PINHOLE_INLINE Int low_bytes_up(Int a) { return hn::BitCast(ints, hn::ShiftLeft<8>(halves_of(a))); }
PINHOLE_INLINE Int high_bytes_down(Int a) { return hn::BitCast(ints, hn::ShiftRight<8>(halves_of(a))); }

struct Fields {
    Real first, second, third, fourth;
};

/// Swaps rows and columns in each block of four lanes: records become fields, and fields records.
PINHOLE_INLINE Fields transposed(const Fields& in) {
    const hn::ScalableTag<double> pairs;
    const auto low_12 = hn::BitCast(pairs, hn::InterleaveLower(reals, in.first.v, in.second.v));
    const auto low_34 = hn::BitCast(pairs, hn::InterleaveLower(reals, in.third.v, in.fourth.v));
    const auto high_12 = hn::BitCast(pairs, hn::InterleaveUpper(reals, in.first.v, in.second.v));
    const auto high_34 = hn::BitCast(pairs, hn::InterleaveUpper(reals, in.third.v, in.fourth.v));
    return {hn::BitCast(reals, hn::InterleaveLower(pairs, low_12, low_34)),
            hn::BitCast(reals, hn::InterleaveUpper(pairs, low_12, low_34)),
            hn::BitCast(reals, hn::InterleaveLower(pairs, high_12, high_34)),
            hn::BitCast(reals, hn::InterleaveUpper(pairs, high_12, high_34))};
}

constexpr hn::Full128<float> four_lanes;

struct RecordAt {
    PINHOLE_INLINE auto operator()(int lane) const { return hn::LoadU(four_lanes, table + words[lane]); }
    const float* table;
    const std::uint32_t* words;
};

PINHOLE_INLINE Fields load_records(const void* table, const std::uint32_t* words) {
    const auto* start = static_cast<const float*>(table);
    return transposed({load_blocks(reals, RecordAt{start, words}), load_blocks(reals, RecordAt{start, words + 1}),
                       load_blocks(reals, RecordAt{start, words + 2}), load_blocks(reals, RecordAt{start, words + 3})});
}

constexpr std::uint32_t records_in_a_row[]{0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};

PINHOLE_INLINE Fields load_fields(const void* table, Int word) { return load_records(table, Spilled(word).lane); }
PINHOLE_INLINE Fields load_fields(const void* records) { return load_records(records, records_in_a_row); }

/// Each block of four lanes goes to the word that `words` has for its first lane.
template <class Tag>
PINHOLE_INLINE void store_blocks(Tag /*tag*/, hn::Vec<Tag> blocks, float* table, const std::uint32_t* words) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(blocks, four_lanes, table + words[0]);
    } else {
        constexpr hn::Half<Tag> half;
        store_blocks(half, hn::LowerHalf(half, blocks), table, words);
        store_blocks(half, hn::UpperHalf(half, blocks), table, words + hn::MaxLanes(half));
    }
}

PINHOLE_INLINE void store_records(void* table, const std::uint32_t* words, const Fields& fields) {
    const Fields records = transposed(fields);
    store_blocks(reals, records.first.v, static_cast<float*>(table), words);
    store_blocks(reals, records.second.v, static_cast<float*>(table), words + 1);
    store_blocks(reals, records.third.v, static_cast<float*>(table), words + 2);
    store_blocks(reals, records.fourth.v, static_cast<float*>(table), words + 3);
}

PINHOLE_INLINE void store_fields(void* table, Int word, const Fields& fields) {
    store_records(table, Spilled(word).lane, fields);
}

PINHOLE_INLINE void store_fields(void* records, const Fields& fields) {
    store_records(records, records_in_a_row, fields);
}

}  // namespace pinhole::inline PINHOLE_ISA
