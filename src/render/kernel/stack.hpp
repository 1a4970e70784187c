// The translucent fragments over a group of samples, kept in order of depth in each lane.
#pragma once

#include "pipeline/blend.hpp"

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

}  // namespace pinhole::inline PINHOLE_ISA
