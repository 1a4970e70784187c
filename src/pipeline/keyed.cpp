#include "pipeline/keyed.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "geometry/buffer.hpp"
#include "geometry/parallel.hpp"

namespace pinhole {

// A radix sort: deal the entries into 256 piles by the key's lowest byte, gather the piles, and repeat for each
// higher byte. Dealing keeps the order within a pile, so after the last byte all is sorted.
void sort_by_key(std::span<Keyed> entries, std::vector<Keyed>& scratch) {
    if (entries.size() < 48) return std::sort(entries.begin(), entries.end());
    if (scratch.size() < entries.size()) scratch.resize(entries.size());
    const auto byte_of = [](Keyed entry, int byte) { return (key_of(entry) >> (8 * byte)) & 255; };

    std::array<std::array<std::uint32_t, 256>, 4> piles{};
    for (const Keyed entry : entries) {
        for (int byte = 0; byte < 4; ++byte) ++piles[byte][byte_of(entry, byte)];
    }
    std::span<Keyed> from = entries;
    std::span<Keyed> to(scratch.data(), entries.size());
    for (int byte = 0; byte < 4; ++byte) {
        auto& next_in_pile = piles[byte];
        if (next_in_pile[byte_of(from[0], byte)] == from.size()) continue;
        std::exclusive_scan(next_in_pile.begin(), next_in_pile.end(), next_in_pile.begin(), 0U);
        for (const Keyed entry : from) to[next_in_pile[byte_of(entry, byte)]++] = entry;
        std::swap(from, to);
    }
    if (from.data() != entries.data()) std::copy(from.begin(), from.end(), entries.begin());
}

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
