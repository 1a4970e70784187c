// The translucent fragments over a group of samples, kept in order of depth in each lane.
#pragma once

#include "pipeline/blend.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Fragments {
    Real nearness;
    Paint paint;  ///< A lane that the face does not cover holds nothing but zeros.
};

template <class Lanes>
PINHOLE_INLINE void swap_where(Mask mask, Lanes& a, Lanes& b) {
    const Lanes old_a = a;
    a = select(mask, b, a);
    b = select(mask, old_a, b);
}

PINHOLE_INLINE void swap_where(Mask mask, Fragments& a, Fragments& b) {
    swap_where(mask, a.nearness, b.nearness);
    swap_where(mask, a.paint.red_blue, b.paint.red_blue);
    swap_where(mask, a.paint.green_alpha, b.paint.green_alpha);
}

/// Batcher's merge exchange: the same comparisons serve every lane, and there are about n log^2 n of them however
/// tangled the faces are. `arrival` is room for n numbers, which keep equal depths in the order in which they came.
[[gnu::cold]] inline void sort_tangled(Fragments* stack, int count, Real* arrival) {
    for (int i = 0; i < count; ++i) arrival[i] = static_cast<float>(i);
    const int top_bit = static_cast<int>(std::bit_floor(static_cast<unsigned>(count - 1)));
    for (int bit = top_bit; bit > 0; bit /= 2) {
        for (int span = top_bit, gap = bit, wanted = 0; gap > 0; gap = span - bit, span /= 2, wanted = bit) {
            for (int i = 0; i + gap < count; ++i) {
                if ((i & bit) != wanted) continue;
                const Real lower = stack[i].nearness;
                const Real upper = stack[i + gap].nearness;
                const Mask swapped = upper < lower || (upper == lower && arrival[i + gap] < arrival[i]);
                swap_where(swapped, stack[i], stack[i + gap]);
                swap_where(swapped, arrival[i], arrival[i + gap]);
            }
        }
    }
}

/// Far to near. Fragments come in the painter's order, which is nearly right, so each has only a few steps to sink.
inline void sort_far_to_near(Fragments* stack, int count, Real* room) {
    int steps_left = 16 * count + 512;
    for (int i = 1; i < count; ++i) {
        for (int j = i; j > 0; --j) {
            const Mask too_far = stack[j].nearness < stack[j - 1].nearness;
            if (!any(too_far)) break;
            swap_where(too_far, stack[j], stack[j - 1]);
            --steps_left;
        }
        if (steps_left < 0) return sort_tangled(stack, count, room);
    }
}

/// The stacks of one scanline. Each is filled from the top, with fragments that come from near to far.
class Stacks {
public:
    /// Gives each group of samples room for as many fragments as there are spans over it.
    void start(const std::vector<Span>& spans, int row, Buffer<std::byte>& memory) {
        std::array<int, groups + 1> change{};
        for (const Span& span : spans) {
            const auto left = static_cast<unsigned>(span.start - row * Surface::stride);
            ++change[left / lanes];
            --change[(left + span.length - 1) / lanes + 1];
        }
        std::array<std::size_t, groups + 1> first{};
        for (int group = 0, height = 0; group < groups; ++group) {
            height += change[group];
            first[group + 1] = first[group] + height + 1;
        }
        auto* room = reinterpret_cast<Fragments*>(memory.reserve((first[groups] + spans.size()) * sizeof(Fragments)));
        for (int group = 0; group < groups; ++group) {
            tops_[group] = bottoms_[group] = room + first[group + 1] - 1;
            *tops_[group] = {std::numeric_limits<float>::infinity(), {0, 0}};
            taken_[group] = ~0U;
        }
        sorting_room_ = &room[first[groups]].nearness;
    }

    /// Neighbouring faces cover different lanes, and then share a level, which leaves fewer to sort. A lane that is not
    /// covered takes the depth of the level above, so that it has no need to move.
    PINHOLE_INLINE void add(unsigned group, Mask covered, Real nearness, const Paint& paint) {
        const unsigned bits = lane_bits(covered);
        const Fragments lowest = *bottoms_[group];
        const int shares_level = (bits & taken_[group]) == 0 ? -1 : 0;
        taken_[group] = (taken_[group] & shares_level) | bits;
        bottoms_[group] -= 1 + shares_level;
        *bottoms_[group] = {select(covered, nearness, lowest.nearness),
                            {select(covered, paint.red_blue, lowest.paint.red_blue & shares_level),
                             select(covered, paint.green_alpha, lowest.paint.green_alpha & shares_level)}};
    }

    PINHOLE_INLINE Paint blended_over(Paint behind, int group) {
        sort_far_to_near(bottoms_[group], static_cast<int>(tops_[group] - bottoms_[group]), sorting_room_);
        for (const Fragments* level = bottoms_[group]; level < tops_[group]; ++level) {
            behind = blend_or_cover(level->paint, behind);
        }
        return behind;
    }

private:
    static constexpr int groups = TileGrid::widest / lanes;

    std::array<Fragments*, groups> bottoms_, tops_;
    std::array<unsigned, groups> taken_;  ///< The lanes of the lowest level that hold a fragment, as bits.
    Real* sorting_room_ = nullptr;
};

}  // namespace pinhole::inline PINHOLE_ISA
