// Exact translucency: the fragments over each sample are stacked, sorted by depth, and blended from far to near.
#pragma once

#include "render/kernel/fragments.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A fragment in each lane. `Color` is Premultiplied, or Tinted in a tile that has glass.
template <class Color>
struct Stacked {
    Real nearness;
    Color color;  ///< A lane that the face does not cover holds nothing but zeros.
#ifdef PINHOLE_TRACE
    Int face = 0;
#endif
};

template <class Color>
PINHOLE_INLINE void swap_where(Mask mask, Stacked<Color>& a, Stacked<Color>& b) {
    swap_where(mask, a.nearness, b.nearness);
    swap_where(mask, a.color, b.color);
#ifdef PINHOLE_TRACE
    swap_where(mask, a.face, b.face);
#endif
}

/// Batcher's merge exchange: the same comparisons serve every lane, and there are about n log^2 n of them however
/// tangled the faces are. `arrival` is room for n numbers, which keep equal depths in the order in which they came.
template <class Level>
[[gnu::cold]] void sort_tangled(Level* stack, int count, Real* arrival) {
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
template <class Level>
PINHOLE_INLINE void sort_stack(Level* stack, int count, Real* room) {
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

/// The stacks of one scanline. Each is filled from the top, near to far, so that what lies behind a solid fragment need
/// not be shaded.
template <class Color>
class Stacks {
public:
    static constexpr bool near_to_far = true;
    static constexpr bool takes_glass = std::is_same_v<Color, Tinted>;

    /// Gives each group of samples room for as many fragments as there are spans over it.
    Stacks(const ScanlineJob& job, const std::vector<Span>& spans) {
        std::array<int, groups + 1> change{};
        for (const Span& span : spans) {
            const auto left = static_cast<unsigned>(job.left_of(span));
            ++change[left / lanes];
            --change[(left + span.length - 1) / lanes + 1];
        }
        std::array<std::size_t, groups + 1> first{};
        for (int group = 0, height = 0; group < groups; ++group) {
            height += change[group];
            first[group + 1] = first[group] + height + 1;
        }
        std::byte* memory = job.tile.scratch.stacks.reserve((first[groups] + spans.size()) * sizeof(Level));
        auto* room = reinterpret_cast<Level*>(memory);
        for (int group = 0; group < groups; ++group) {
            tops_[group] = bottoms_[group] = room + first[group + 1] - 1;
            *tops_[group] = {.nearness = std::numeric_limits<float>::infinity(), .color = Color{}};
            taken_[group] = ~0U;
            solid_at_[group] = infinitely_far;
        }
        sorting_room_ = &room[first[groups]].nearness;
    }

    PINHOLE_INLINE Mask unhidden(const Fragments& at) const {
        return at.shows && !(at.nearness < solid_at_[at.x / lanes]);
    }

    PINHOLE_INLINE void note_shaded(const Fragments& at, const Premultiplied& color) {
        Real& solid_at = solid_at_[at.x / lanes];
        solid_at = select(at.shows && is_opaque(color), max(solid_at, at.nearness), solid_at);
    }

    /// Neighbouring faces cover different lanes, and then share a level, which leaves fewer to sort. A lane that is not
    /// covered takes the depth of the level above, so that it has no need to move.
    PINHOLE_INLINE void add(const Fragments& at, const Color& color) {
        const unsigned group = static_cast<unsigned>(at.x) / lanes;
        const unsigned bits = lane_bits(at.shows);
        const Level lowest = *bottoms_[group];
        const int shares_level = (bits & taken_[group]) == 0 ? -1 : 0;
        taken_[group] = (taken_[group] & shares_level) | bits;
        bottoms_[group] -= 1 + shares_level;
        Level level{.nearness = select(at.shows, at.nearness, lowest.nearness),
                    .color = select(at.shows, color, lowest.color & shares_level)};
#ifdef PINHOLE_TRACE
        level.face = at.shows ? at.face : shares_level != 0 ? lowest.face : 0;
#endif
        *bottoms_[group] = level;
    }

    PINHOLE_INLINE void add(const Fragments& at, const Premultiplied& color) requires takes_glass {
        add(at, untinted(color));
    }

    PINHOLE_INLINE Premultiplied blended_over(Premultiplied behind, int x) {
        const int group = x / lanes;
        sort_stack(bottoms_[group], static_cast<int>(tops_[group] - bottoms_[group]), sorting_room_);
        for (const Level* level = bottoms_[group]; level < tops_[group]; ++level) {
            HEADING("blend face", level->face);
            behind = blend_or_cover(level->color, behind);
        }
        return behind;
    }

private:
    using Level = Stacked<Color>;
    static constexpr int groups = TileGrid::widest / lanes;

    std::array<Real, groups> solid_at_;  ///< The nearness of the nearest fragment so far that has an alpha of 1.
    std::array<Level*, groups> bottoms_, tops_;
    std::array<unsigned, groups> taken_;  ///< The lanes of the lowest level that hold a fragment, as bits.
    Real* sorting_room_;
};

}  // namespace pinhole::inline PINHOLE_ISA
