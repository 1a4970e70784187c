// Fills the spans that wait in a tile's queue, a lane for each sample.
#pragma once

#include "render/kernel/fill_samples.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Where the samples of a VisibilityBuffer lie.
struct Samples {
    std::int32_t* faces;
    float* nearnesses;
};

/// Fills one group of lanes of a queued span, `along` samples from its place.
template <Fill fill>
PINHOLE_INLINE void fill_group(const Frame& frame, const Tile& tile, std::ptrdiff_t slot, Int along, Mask covered,
                               std::ptrdiff_t at, const Samples& samples) {
    const SpanQueue& spans = tile.scratch.spans;
    const Real right_of_top = spans.right_of_top[slot] + to_real(along << subpixel_bits);
    const Real nearness = nearness_along(spans.below_top[slot], spans.per_x[slot], right_of_top, spans.nearest[slot]);
    fill_samples<fill>(frame, tile, spans.face[slot], nearness, covered, samples.faces + at, samples.nearnesses + at);
}

/// Fills the first `count` listed spans to their ends, from `first` samples on.
template <Fill fill>
PINHOLE_INLINE void fill_to_the_end(const Frame& frame, const Tile& tile, int count, int first,
                                    const Samples& samples) {
    const SpanQueue& spans = tile.scratch.spans;
    for (const std::ptrdiff_t slot : std::span(spans.to_fill.data(), count)) {
        const std::ptrdiff_t end = spans.at[slot] + spans.end[slot];
        std::ptrdiff_t at = spans.at[slot] + first;
        Int along = lane_numbers() + first;
        do {
            fill_group<fill>(frame, tile, slot, along, along < load_one(&spans.end[slot]), at, samples);
            along = along + lanes;
            at += lanes;
        } while (at < end);
    }
}

/// Fills one group of lanes of each listed span. Those that go on stay listed, and their number is returned.
template <Fill fill>
PINHOLE_INLINE int fill_one_group(const Frame& frame, Tile& tile, int count, int first, const Samples& samples) {
    SpanQueue& spans = tile.scratch.spans;
    const Int along = lane_numbers() + first;
    int going_on = 0;
    for (int i = 0; i < count; ++i) {
        const int slot = spans.to_fill[i];
        Mask covered = along < load_one(&spans.end[slot]);
        if (first == 0) covered = covered && along > load_one(&spans.before[slot]);
        spans.to_fill[going_on] = slot;
        going_on += spans.end[slot] > first + lanes ? 1 : 0;
        fill_group<fill>(frame, tile, slot, along, covered, spans.at[slot] + first, samples);
    }
    return going_on;
}

/// A processor cannot guess how long the next span is. So where the order is free, one loop fills the first group of
/// lanes of every span, and the next loop the second, by when most have ended.
template <Fill fill>
PINHOLE_INLINE void fill_in_any_order(const Frame& frame, Tile& tile, const Samples& samples) {
    constexpr int short_span = 32;
    int count = fill_one_group<fill>(frame, tile, tile.scratch.spans.counts.to_fill, 0, samples);
    for (int first = lanes; first < short_span && count > 0; first += lanes) {
        count = fill_one_group<fill>(frame, tile, count, first, samples);
    }
    fill_to_the_end<fill>(frame, tile, count, short_span, samples);
}

inline void list_for_later(const SpanQueue& spans, std::vector<Span>* scanlines) {
    for (const int slot : std::span(spans.to_fill.data(), spans.counts.to_fill)) {
        if (spans.end[slot] <= 0) continue;
        std::vector<Span>& list = scanlines[static_cast<unsigned>(spans.at[slot]) / VisibilityBuffer::stride];
        __builtin_prefetch(list.data() + list.size() + 4, 1);
        list.push_back(
            {spans.face[slot], spans.at[slot], spans.end[slot], spans.right_of_top[slot], spans.below_top[slot]});
    }
}

/// Fills the tile's queued spans, and empties the queue.
[[gnu::noinline]] inline void drain_spans(const Frame& frame, const FillTarget& target, Tile& tile) {
    const int count = tile.scratch.spans.counts.to_fill;
    if (target.fill == Fill::for_later) {
        list_for_later(tile.scratch.spans, target.scanlines);
    } else if (const Samples samples{target.buffer->face.data(), target.buffer->nearness.data()};
               target.fill == Fill::nearest) {
        fill_in_any_order<Fill::nearest>(frame, tile, samples);
    } else if (target.fill == Fill::any) {
        fill_in_any_order<Fill::any>(frame, tile, samples);
    } else if (tile.needs_nearness) {
        fill_to_the_end<Fill::latest>(frame, tile, count, 0, samples);
    } else {  // The painter has no use for nearness; only strokes, projected shadows and a depth pass have.
        fill_to_the_end<Fill::any>(frame, tile, count, 0, samples);
    }
    tile.scratch.spans.counts = {};
}

}  // namespace pinhole::inline PINHOLE_ISA
