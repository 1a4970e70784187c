// Finds the clusters that nearer faces hide completely, so that they need not even be set up.
#pragma once

#include "render/kernel/fill_samples.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The least nearness in a block of samples, of those that lie in `area`.
PINHOLE_INLINE float farthest_in(const VisibilityBuffer& buffer, int left, int top, const Rect& area) {
    Real farthest = std::numeric_limits<float>::infinity();
    const Real nothing = farthest;
    for (int x = left; x < left + VisibilityBuffer::block; x += lanes) {
        Real column = nothing;
        for (int row = std::max(top, area.top); row < std::min(top + VisibilityBuffer::block, area.bottom); ++row) {
            column = min(column, load(&buffer.nearness[row * VisibilityBuffer::stride + x]));
        }
        farthest = min(farthest, select(lanes_below(x, area.right) && !lanes_below(x, area.left), column, nothing));
    }
    return least_of(farthest);
}

/// Whether every sample that a cluster may cover already shows something nearer.
inline bool is_hidden(const BinnedCluster& binned, const Rect& pixels, int samples, VisibilityBuffer& buffer) {
    const Rect area{pixels.left, pixels.top * samples, pixels.right, pixels.bottom * samples};
    // A cluster that shows mostly does so in the middle.
    const int middle = (area.top + area.bottom) / 2 * VisibilityBuffer::stride + (area.left + area.right) / 2;
    if (!(buffer.nearness[middle] > binned.nearest)) return false;

    constexpr int block = VisibilityBuffer::block;
    const int end = (area.right + block - 1) / block;
    for (int top = area.top & -block; top < area.bottom; top += block) {
        float* known = buffer.at_least_as_near(top / block);
        for (int first = area.left / block; first < end; first += lanes) {
            const Mask in_doubt = lanes_below(first, end) && !(load(known + first) > binned.nearest);
            for (unsigned rest = lane_bits(in_doubt); rest != 0; rest &= rest - 1) {
                const int column = first + std::countr_zero(rest);
                const int left = column * block;
                known[column] = farthest_in(buffer, left, top, {left, top, left + block, top + block});
                if (!(known[column] > binned.nearest || farthest_in(buffer, left, top, area) > binned.nearest))
                    return false;
            }
        }
    }
    return true;
}

}  // namespace pinhole::inline PINHOLE_ISA
