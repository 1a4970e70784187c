// Fills spans, a lane for each sample. Opaque faces leave only their number and nearness: a sample is shaded later,
// once, when it is known which face it shows.
#pragma once

#include "pipeline/scanline.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

enum class Fill {
    nearest,   ///< A sample keeps the nearest face.
    latest,    ///< It keeps the face painted last: the painter's algorithm.
    any,       ///< It keeps one of the faces that cover it.
    for_later  ///< The span is listed with its scanline, to be blended when what lies behind it is known.
};

/// Where spans go.
struct Canvas {
    Fill fill;
    Surface* surface = nullptr;
    std::vector<Span>* scanlines = nullptr;

    bool keeps_order() const { return fill == Fill::latest || fill == Fill::for_later; }
};

/// Of the lanes that tie with `face`, those whose own face was given before it.
[[gnu::cold, gnu::noinline]] inline Mask wins_ties(const Frame& frame, const Tile& tile, int face,
                                                   const std::int32_t* others, unsigned tied) {
    const auto won = static_cast<int>(given_before(frame, tile, face, others, tied));
    std::array<std::int32_t, lanes> by_lane{};
    for (int lane = 0; lane < lanes; ++lane) by_lane[lane] = won >> lane & 1;
    return load(by_lane.data()) > 0;
}

/// Not a number, so it is neither nearer than anything nor equal to it.
constexpr float not_covered = std::numeric_limits<float>::quiet_NaN();

/// Where a face is in front of the faces `others`. At equal depth, the one given later is.
PINHOLE_INLINE Mask in_front(const Frame& frame, const Tile& tile, const std::int32_t& face, Real nearness,
                             const std::int32_t* others, Real their_nearness) {
    const Mask nearer = nearness > their_nearness;
    const unsigned tied = lane_bits(nearness == their_nearness);
    if (tied == 0) [[likely]]
        return nearer;
    return nearer || wins_ties(frame, tile, face, others, tied);
}

/// Where the samples of a Surface lie.
struct Samples {
    std::int32_t* faces;
    float* nearnesses;
};

/// Fills one group of lanes of a queued span, `along` samples from its place.
template <Fill fill>
PINHOLE_INLINE void fill_group(const Frame& frame, const Tile& tile, std::ptrdiff_t slot, Int along, Mask covered,
                               std::ptrdiff_t at, const Samples& samples) {
    const SpanQueue& spans = tile.spans;
    const Real right_of_top = spans.right_of_top[slot] + to_real(along << subpixel_bits);
    const Real nearness = nearness_along(spans.below_top[slot], spans.per_x[slot], right_of_top, spans.nearest[slot]);
    Mask painted = covered;
    if (fill == Fill::nearest) {
        const Real before = load(samples.nearnesses + at);
        const Real mine = select(covered, nearness, Real(not_covered));
        store(samples.nearnesses + at, max(mine, before));
        painted = in_front(frame, tile, spans.face[slot], mine, samples.faces + at, before);
    } else if (fill == Fill::latest) {
        store_where(covered, samples.nearnesses + at, nearness);
    }
    store_where(painted, samples.faces + at, load_one(&spans.face[slot]));
}

/// Fills the first `count` listed spans to their ends, from `first` samples on.
template <Fill fill>
PINHOLE_INLINE void fill_to_the_end(const Frame& frame, const Tile& tile, int count, int first,
                                    const Samples& samples) {
    const SpanQueue& spans = tile.spans;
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
    SpanQueue& spans = tile.spans;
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
    int count = fill_one_group<fill>(frame, tile, tile.spans.counts.to_fill, 0, samples);
    for (int first = lanes; first < short_span && count > 0; first += lanes) {
        count = fill_one_group<fill>(frame, tile, count, first, samples);
    }
    fill_to_the_end<fill>(frame, tile, count, short_span, samples);
}

inline void list_for_later(const SpanQueue& spans, std::vector<Span>* scanlines) {
    for (const int slot : std::span(spans.to_fill.data(), spans.counts.to_fill)) {
        if (spans.end[slot] <= 0) continue;
        std::vector<Span>& list = scanlines[static_cast<unsigned>(spans.at[slot]) / Surface::stride];
        __builtin_prefetch(list.data() + list.size() + 4, 1);
        list.push_back(
            {spans.face[slot], spans.at[slot], spans.end[slot], spans.right_of_top[slot], spans.below_top[slot]});
    }
}

/// Fills the tile's queued spans, and empties the queue.
[[gnu::noinline]] inline void fill_queued_spans(const Frame& frame, const Canvas& canvas, Tile& tile) {
    const int count = tile.spans.counts.to_fill;
    if (canvas.fill == Fill::for_later) {
        list_for_later(tile.spans, canvas.scanlines);
    } else if (const Samples samples{canvas.surface->face.data(), canvas.surface->nearness.data()};
               canvas.fill == Fill::nearest) {
        fill_in_any_order<Fill::nearest>(frame, tile, samples);
    } else if (canvas.fill == Fill::any) {
        fill_in_any_order<Fill::any>(frame, tile, samples);
    } else if (tile.needs_nearness) {
        fill_to_the_end<Fill::latest>(frame, tile, count, 0, samples);
    } else {  // The painter has no use for nearness; only strokes, shadows and a survey have.
        fill_to_the_end<Fill::any>(frame, tile, count, 0, samples);
    }
    tile.spans.counts = {};
}

}  // namespace pinhole::inline PINHOLE_ISA
