// The sort behind the painter's order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pinhole {

/// A key in the high half and what it belongs to in the low half, so that one integer carries both through a sort.
using Keyed = std::uint64_t;

constexpr Keyed keyed(std::uint32_t key, std::uint32_t item) { return Keyed{key} << 32 | item; }
constexpr std::uint32_t key_of(Keyed entry) { return static_cast<std::uint32_t>(entry >> 32); }
constexpr std::uint32_t item_of(Keyed entry) { return static_cast<std::uint32_t>(entry); }

/// A key that sorts greater floats first.
constexpr std::uint32_t descending(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value + 0.0F);  // makes -0 into 0
    return (bits >> 31) != 0 ? bits : ~bits & 0x7fffffffU;
}

/// Sorts by key in linear time. The items must come in rising order, and equal keys keep it.
void sort_by_key(std::span<Keyed> entries, std::vector<Keyed>& scratch);

}  // namespace pinhole
