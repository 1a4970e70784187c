#include "pipeline/keyed.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace pinhole {

namespace {

/// Each entry in turn moves back past those that belong after it.
void sort_few(std::span<Keyed> entries) {
    for (std::size_t next = 1; next < entries.size(); ++next) {
        const Keyed entry = entries[next];
        std::size_t place = next;
        for (; place > 0 && entries[place - 1] > entry; --place) entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

/// A radix sort: deal the entries into 256 piles by the key's lowest byte, gather the piles, and repeat for each
/// higher byte. Dealing keeps the order within a pile, so after the last byte all is sorted.
void sort_many(std::span<Keyed> entries, std::vector<Keyed>& scratch) {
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

}  // namespace

void sort_by_key(std::span<Keyed> entries, std::vector<Keyed>& scratch) {
    entries.size() < 48 ? sort_few(entries) : sort_many(entries, scratch);
}

}  // namespace pinhole
