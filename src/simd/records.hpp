// Structs of Reals and Ints, moved between lanes and memory.
#pragma once

#include "simd/lanes.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE void assign_bits(Real& field, Real bits) { field = bits; }
PINHOLE_INLINE void assign_bits(Int& field, Real bits) { field = bits_of(bits); }
PINHOLE_INLINE Real as_bits(Real field) { return field; }
PINHOLE_INLINE Real as_bits(Int field) { return from_bits(field); }

/// A record is a struct of four Reals or Ints. Going field by field keeps them in registers, where a bit_cast does not.
template <class Record>
PINHOLE_INLINE Record record_of(const Fields& fields) {
    Record record;
    auto& [first, second, third, fourth] = record;
    assign_bits(first, fields.first), assign_bits(second, fields.second);
    assign_bits(third, fields.third), assign_bits(fourth, fields.fourth);
    return record;
}

template <class Record>
PINHOLE_INLINE Fields fields_of(const Record& record) {
    const auto& [first, second, third, fourth] = record;
    return {as_bits(first), as_bits(second), as_bits(third), as_bits(fourth)};
}

/// Each lane reads its own record.
template <class Record>
PINHOLE_INLINE Record load_record(const void* table, Int index) {
    return record_of<Record>(load_fields(table, index << 2));
}

/// Lane k reads the k-th record.
template <class Record>
PINHOLE_INLINE Record load_records(const void* first) {
    return record_of<Record>(load_fields(first));
}

/// All lanes read the same record.
template <class Record>
PINHOLE_INLINE Record load_one_record(const void* record) {
    const auto* words = static_cast<const std::int32_t*>(record);
    return record_of<Record>({from_bits(load_one(words)), from_bits(load_one(words + 1)),
                              from_bits(load_one(words + 2)), from_bits(load_one(words + 3))});
}

template <class Record>
PINHOLE_INLINE void store_record(void* table, Int index, const Record& record) {
    store_fields(table, index << 2, fields_of(record));
}

/// Lane k writes the k-th record.
template <class Record>
PINHOLE_INLINE void store_records(void* first, const Record& record) {
    store_fields(first, fields_of(record));
}

/// A struct seen as an array of its fields.
template <class Struct>
struct FieldsOf {
    static constexpr int count = sizeof(Struct) / sizeof(Real);
    Real field[count];
};

/// For any type that has a `select`.
template <class Value>
PINHOLE_INLINE void swap_where(Mask mask, Value& a, Value& b) {
    const Value old_a = a;
    a = select(mask, b, a);
    b = select(mask, old_a, b);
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
