// What the renderer asks of the system. It only gains speed by it, so a system that cannot answer need not.
#pragma once

#include <cstddef>
#include <cstdint>

#if __has_include(<sys/mman.h>) && __has_include(<unistd.h>)
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace pinhole::os {

/// Touching fresh memory 4 KiB at a time takes longer than filling it.
inline void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE) && defined(__linux__)
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
    if (size < lead + huge_page) return;
    ::madvise(static_cast<char*>(memory) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

/// Of one core. 0 or less where it is not known.
inline long second_level_cache_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
    return ::sysconf(_SC_LEVEL2_CACHE_SIZE);
#else
    return 0;
#endif
}

}  // namespace pinhole::os
