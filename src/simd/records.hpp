// Structs of Reals and Ints, moved between lanes and memory.
#pragma once

#include "simd/lanes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Each lane reads its own record of four 32-bit fields.
template <class Record>
PINHOLE_INLINE Record load_record(const void* table, Int index) {
    return __builtin_bit_cast(Record, load_fields(table, index << 2));
}

/// Lane k reads the k-th record.
template <class Record>
PINHOLE_INLINE Record load_records(const void* first) {
    return __builtin_bit_cast(Record, load_fields(first));
}

/// All lanes read the same record.
template <class Record>
PINHOLE_INLINE Record load_one_record(const void* record) {
    const auto* words = static_cast<const std::int32_t*>(record);
    return __builtin_bit_cast(Record, Fields{from_bits(load_one(words)), from_bits(load_one(words + 1)),
                                             from_bits(load_one(words + 2)), from_bits(load_one(words + 3))});
}

template <class Record>
PINHOLE_INLINE void store_record(void* table, Int index, const Record& record) {
    store_fields(table, index << 2, __builtin_bit_cast(Fields, record));
}

/// Lane k writes the k-th record.
template <class Record>
PINHOLE_INLINE void store_records(void* first, const Record& record) {
    store_fields(first, __builtin_bit_cast(Fields, record));
}

/// A struct seen as an array of its fields.
template <class Struct>
struct FieldsOf {
    static constexpr int count = sizeof(Struct) / sizeof(Real);
    Real field[count];
};

/// `select` for a whole struct.
template <class Struct>
PINHOLE_INLINE Struct select_all(Mask mask, const Struct& yes, const Struct& no) {
    auto chosen = __builtin_bit_cast(FieldsOf<Struct>, yes);
    const auto others = __builtin_bit_cast(FieldsOf<Struct>, no);
#pragma GCC unroll 16
    for (int i = 0; i < chosen.count; ++i) chosen.field[i] = select(mask, chosen.field[i], others.field[i]);
    return __builtin_bit_cast(Struct, chosen);
}

/// Each field's bits and these.
template <class Struct>
PINHOLE_INLINE Struct and_all(const Struct& values, Int bits) {
    auto kept = __builtin_bit_cast(FieldsOf<Struct>, values);
#pragma GCC unroll 16
    for (Real& field : kept.field) field = from_bits(bits_of(field) & bits);
    return __builtin_bit_cast(Struct, kept);
}

template <class Struct>
PINHOLE_INLINE Struct all_zero() {
    FieldsOf<Struct> zeros;
#pragma GCC unroll 16
    for (Real& field : zeros.field) field = 0.0F;
    return __builtin_bit_cast(Struct, zeros);
}

template <class Struct>
PINHOLE_INLINE void swap_where(Mask mask, Struct& a, Struct& b) {
    const Struct old_a = a;
    a = select_all(mask, b, a);
    b = select_all(mask, old_a, b);
}

/// One lane's values, in every lane.
template <class Struct>
PINHOLE_INLINE Struct spread_all(const Struct& all_lanes, int lane) {
    Struct one;
#pragma GCC unroll 16
    for (int i = 0; i < FieldsOf<Struct>::count; ++i) {
        store(reinterpret_cast<float*>(&one) + i * lanes,
              from_bits(load_one(reinterpret_cast<const std::int32_t*>(&all_lanes) + i * lanes + lane)));
    }
    return one;
}

}  // namespace pinhole::inline PINHOLE_ISA
