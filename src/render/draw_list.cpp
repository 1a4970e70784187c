#include "render/draw_list.hpp"

#include <algorithm>
#include <bit>

namespace pinhole {

void DrawList::start(int thread_count, int tile_count) {
    threads.resize(thread_count);
    thread_bits_ = static_cast<int>(std::bit_width(static_cast<unsigned>(thread_count - 1)));
    for (ThreadList& list : threads) {
        list.calls.clear();
        list.large.clear();
        list.casters.clear();
        list.moved.clear();
        list.meshes.clear();
        list.transforms.clear();
        list.bins.resize(std::max<std::size_t>(list.bins.size(), tile_count));
        for (int tile = 0; tile < tile_count; ++tile) list.bins[tile].clear();
        list.binned = list.triangles = 0;
        list.farthest = 0;
        list.shades_pixels = false;
    }
}

std::vector<std::int32_t> DrawList::numbers() const {
    std::vector<std::int32_t> numbers;
    for (int thread = 0; thread < static_cast<int>(threads.size()); ++thread) {
        for (std::size_t i = 0; i < threads[thread].calls.size(); ++i) numbers.push_back(number_of(thread, i));
    }
    std::ranges::stable_sort(numbers, {}, [&](std::int32_t number) { return (*this)[number].rank(); });
    return numbers;
}

std::size_t DrawList::triangles() const {
    std::size_t sum = 0;
    for (const ThreadList& list : threads) sum += list.triangles;
    return sum;
}

}  // namespace pinhole
