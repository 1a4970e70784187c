#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace pinhole {

/// Touching fresh memory 4 KiB at a time takes longer than filling it.
inline void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
    if (size < lead + huge_page) return;
    ::madvise(static_cast<char*>(memory) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

template <class Array>
void reserve_big(Array& array, std::size_t count) {
    array.reserve(count);
    ask_for_huge_pages(array.data(), count * sizeof(array[0]));
}

template <class Array>
void resize_big(Array& array, std::size_t count) {
    reserve_big(array, count);
    array.resize(count);
}

}  // namespace pinhole
