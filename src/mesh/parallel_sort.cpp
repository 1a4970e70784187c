#include "mesh/parallel_sort.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "geometry/buffer.hpp"
#include "geometry/parallel.hpp"

namespace pinhole {

// Runs of the entries are dealt by their highest byte, each into its own part of the piles. A pile then fits in cache.
void sort_on_all_cores(std::span<Keyed> entries) {
    constexpr std::size_t run_length = 1 << 15;
    const std::size_t runs = (entries.size() + run_length - 1) / run_length;
    if (runs <= 1) {
        std::vector<Keyed> scratch;
        return sort_by_key(entries, scratch);
    }
    const auto for_each_entry = [&](const auto& visit) {
        for_each_index(runs, 1, [&](std::size_t run) {
            for (std::size_t i = run * run_length; i < std::min(entries.size(), (run + 1) * run_length); ++i) {
                visit(run, key_of(entries[i]) >> 24, entries[i]);
            }
        });
    };
    std::vector<std::array<std::size_t, 256>> next_place(runs);
    for_each_entry([&](std::size_t run, std::uint32_t pile, Keyed /*entry*/) { ++next_place[run][pile]; });
    std::size_t placed = 0;
    for (int pile = 0; pile < 256; ++pile) {
        for (auto& of_run : next_place) {
            const std::size_t count = std::exchange(of_run[pile], placed);
            placed += count;
        }
    }
    Buffer<Keyed> piles;
    piles.reserve(entries.size());
    for_each_entry([&](std::size_t run, std::uint32_t pile, Keyed entry) { piles[next_place[run][pile]++] = entry; });

    const auto& ends = next_place.back();
    for_each_run(256, 1, [&](std::size_t first, std::size_t end) {
        std::vector<Keyed> scratch;
        for (std::size_t pile = first; pile < end; ++pile) {
            const std::size_t start = pile == 0 ? 0 : ends[pile - 1];
            const std::span dealt(&piles[start], ends[pile] - start);
            sort_by_key(dealt, scratch);
            std::ranges::copy(dealt, entries.subspan(start).begin());
        }
    });
}

}  // namespace pinhole
