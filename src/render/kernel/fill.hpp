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

/// Where a face is in front of the faces `others`. At equal depth, the one given later is.
PINHOLE_INLINE Mask in_front(const Frame& frame, const Tile& tile, const std::int32_t& face, Real nearness,
                             const std::int32_t* others, Real their_nearness, Mask covered) {
    const Mask nearer = covered && nearness > their_nearness;
    const unsigned tied = lane_bits(covered && nearness == their_nearness);
    if (tied == 0) [[likely]]
        return nearer;
    return nearer || wins_ties(frame, tile, face, others, tied);
}

/// How far each lane's sample lies right of the first, in subpixels.
PINHOLE_INLINE Real lane_offsets() { return to_real(lane_numbers() << subpixel_bits); }

/// Which groups of lanes of a span are filled. A processor cannot guess how long the next span is, so where the order
/// is free, all spans' first groups are filled in one loop, and then the few others.
enum class SpanPart { whole, first_group, other_groups };

template <Fill fill, SpanPart part>
PINHOLE_INLINE void fill_spans(const Frame& frame, const Tile& tile, const Surface& surface) {
    const SpanQueue& spans = tile.spans;
    constexpr int skipped = part == SpanPart::other_groups ? lanes : 0;
    const std::span slots = part == SpanPart::other_groups ? std::span(spans.to_go_on.data(), spans.counts.to_go_on)
                                                           : std::span(spans.to_fill.data(), spans.counts.to_fill);
    std::int32_t* const faces = surface.face.data();
    float* const nearnesses = surface.nearness.data();
    for (const std::ptrdiff_t slot : slots) {
        Int along = lane_numbers() + skipped;
        Real right_of_top = spans.right_of_top[slot] + to_real(along << subpixel_bits);
        std::ptrdiff_t at = spans.at[slot] + std::ptrdiff_t{skipped};
        while (true) {
            Mask covered = along < load_one(&spans.end[slot]);
            if (part == SpanPart::first_group) covered = covered && along > load_one(&spans.before[slot]);
            const Real nearness =
                nearness_along(spans.below_top[slot], spans.per_x[slot], right_of_top, spans.nearest[slot]);
            const Real before = load(nearnesses + at);
            const Mask painted = fill == Fill::nearest
                                     ? in_front(frame, tile, spans.face[slot], nearness, faces + at, before, covered)
                                     : covered;
            store(faces + at, select(painted, load_one(&spans.face[slot]), load(faces + at)));
            if (fill != Fill::any) store(nearnesses + at, select(painted, nearness, before));
            at += lanes;
            if (part == SpanPart::first_group || at >= spans.at[slot] + spans.end[slot]) break;
            right_of_top = right_of_top + float{lanes * subpixels};
            along = along + lanes;
        }
    }
}

template <Fill fill>
PINHOLE_INLINE void fill_in_any_order(const Frame& frame, const Tile& tile, const Surface& surface) {
    fill_spans<fill, SpanPart::first_group>(frame, tile, surface);
    fill_spans<fill, SpanPart::other_groups>(frame, tile, surface);
}

inline void list_for_later(const SpanQueue& spans, std::vector<Span>* scanlines) {
    for (const int slot : std::span(spans.to_fill.data(), spans.counts.to_fill)) {
        if (spans.end[slot] <= 0) continue;
        scanlines[static_cast<unsigned>(spans.at[slot]) / Surface::stride].push_back(
            {spans.face[slot], spans.at[slot], spans.end[slot], spans.right_of_top[slot], spans.below_top[slot]});
    }
}

/// Fills the tile's queued spans, and empties the queue.
[[gnu::noinline]] inline void fill_queued_spans(const Frame& frame, const Canvas& canvas, Tile& tile) {
    if (canvas.fill == Fill::nearest) {
        fill_in_any_order<Fill::nearest>(frame, tile, *canvas.surface);
    } else if (canvas.fill == Fill::any) {
        fill_in_any_order<Fill::any>(frame, tile, *canvas.surface);
    } else if (canvas.fill == Fill::for_later) {
        list_for_later(tile.spans, canvas.scanlines);
    } else if (tile.needs_nearness) {
        fill_spans<Fill::latest, SpanPart::whole>(frame, tile, *canvas.surface);
    } else {  // The painter has no use for nearness; only strokes, shadows and a survey have.
        fill_spans<Fill::any, SpanPart::whole>(frame, tile, *canvas.surface);
    }
    tile.spans.counts = {};
}

}  // namespace pinhole::inline PINHOLE_ISA
