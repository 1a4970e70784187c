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
PINHOLE_INLINE Mask in_front(const Frame& frame, const Tile& tile, int face, Real nearness, const std::int32_t* others,
                             Real their_nearness, Mask covered) {
    const Mask nearer = covered && nearness > their_nearness;
    const unsigned tied = lane_bits(covered && nearness == their_nearness);
    if (tied == 0) [[likely]]
        return nearer;
    return nearer || wins_ties(frame, tile, face, others, tied);
}

/// How far each lane's sample lies right of the first, in subpixels.
PINHOLE_INLINE Real lane_offsets() { return to_real(lane_numbers() << subpixel_bits); }

template <Fill fill>
PINHOLE_INLINE void fill_spans(const Frame& frame, const Tile& tile, int count, const Surface& surface) {
    const SpanQueue& spans = tile.spans;
    std::int32_t* const faces = surface.face.data();
    float* const nearnesses = surface.nearness.data();
    for (int i = 0; i < count; ++i) {
        const auto slot = static_cast<unsigned>(spans.to_fill[i]);
        const unsigned lane = slot % lanes;
        const Int face = load_one(&spans.face[lane]);
        Real right_of_top = spans.right_of_top[slot] + lane_offsets();
        Int to_go = load_one(&spans.length[slot]);
        std::ptrdiff_t at = spans.start[slot];
        const std::ptrdiff_t end = at + spans.length[slot];
        while (true) {
            const Mask covered = lane_numbers() < to_go;
            const Real nearness =
                nearness_along(spans.below_top[slot], spans.per_x[lane], right_of_top, spans.nearest[lane]);
            const Real before = load(nearnesses + at);
            const Mask painted = fill == Fill::nearest
                                     ? in_front(frame, tile, spans.face[lane], nearness, faces + at, before, covered)
                                     : covered;
            store(faces + at, select(painted, face, load(faces + at)));
            if (fill != Fill::any) store(nearnesses + at, select(painted, nearness, before));
            at += lanes;
            if (at >= end) break;
            right_of_top = right_of_top + float{lanes * subpixels};
            to_go = to_go - lanes;
        }
    }
}

/// Fills the first `count` of the tile's queued spans.
[[gnu::noinline]] inline void fill_queued_spans(const Frame& frame, const Canvas& canvas, int count, Tile& tile) {
    if (canvas.fill == Fill::nearest) return fill_spans<Fill::nearest>(frame, tile, count, *canvas.surface);
    // The painter has no use for nearness, but strokes, shadows and a survey have.
    if (canvas.fill == Fill::latest && tile.needs_nearness)
        return fill_spans<Fill::latest>(frame, tile, count, *canvas.surface);
    if (canvas.fill != Fill::for_later) return fill_spans<Fill::any>(frame, tile, count, *canvas.surface);
    const SpanQueue& spans = tile.spans;
    for (int i = 0; i < count; ++i) {
        const auto slot = static_cast<unsigned>(spans.to_fill[i]);
        if (spans.length[slot] <= 0) continue;
        canvas.scanlines[static_cast<unsigned>(spans.start[slot]) / Surface::stride].push_back(
            {spans.face[slot % lanes], spans.start[slot], spans.length[slot], spans.right_of_top[slot],
             spans.below_top[slot]});
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
