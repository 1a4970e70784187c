// The operations of scalar.hpp in which each lane has a place of its own in memory, on Highway's lanes.
#pragma once

#include "simd/wide.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Lanes as an array. The empty asm keeps them in memory, from where they load faster than they are extracted.
struct Spilled {
    PINHOLE_INLINE explicit Spilled(Int value) {
        hn::Store(value.v, ints, reinterpret_cast<std::int32_t*>(lane));
        asm volatile("" : "+m"(lane));
    }
    alignas(sizeof(Int)) std::uint32_t lane[lanes];
};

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

PINHOLE_INLINE Fields load_at_words(const void* table, const std::uint32_t* words) {
    const auto* start = static_cast<const float*>(table);
    return transposed({load_blocks(reals, RecordAt{start, words}), load_blocks(reals, RecordAt{start, words + 1}),
                       load_blocks(reals, RecordAt{start, words + 2}), load_blocks(reals, RecordAt{start, words + 3})});
}

constexpr std::uint32_t records_in_a_row[]{0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};

PINHOLE_INLINE Fields load_fields(const void* table, Int word) { return load_at_words(table, Spilled(word).lane); }
PINHOLE_INLINE Fields load_fields(const void* records) { return load_at_words(records, records_in_a_row); }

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

PINHOLE_INLINE void store_at_words(void* table, const std::uint32_t* words, const Fields& fields) {
    const Fields records = transposed(fields);
    store_blocks(reals, records.first.v, static_cast<float*>(table), words);
    store_blocks(reals, records.second.v, static_cast<float*>(table), words + 1);
    store_blocks(reals, records.third.v, static_cast<float*>(table), words + 2);
    store_blocks(reals, records.fourth.v, static_cast<float*>(table), words + 3);
}

PINHOLE_INLINE void store_fields(void* table, Int word, const Fields& fields) {
    store_at_words(table, Spilled(word).lane, fields);
}

PINHOLE_INLINE void store_fields(void* records, const Fields& fields) {
    store_at_words(records, records_in_a_row, fields);
}

}  // namespace pinhole::inline PINHOLE_ISA
