#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace pinhole {

/// `array.reserve(count)`, asking for huge pages. Touching fresh memory 4 KiB at a time takes longer than reading a
/// file into it.
template <class Array>
void reserve_big(Array& array, std::size_t count) {
    array.reserve(count);
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t size = count * sizeof(array[0]);
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(array.data()) % huge_page;
    if (size < lead + huge_page) return;
    ::madvise(reinterpret_cast<char*>(array.data()) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
}

template <class Array>
void resize_big(Array& array, std::size_t count) {
    reserve_big(array, count);
    array.resize(count);
}

}  // namespace pinhole
