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
void fill_spans(const Frame& frame, const Tile& tile, const Surface& surface) {
    const SpanQueue& spans = tile.spans;
    const FaceDepth* depths = tile.faces.depth.data();
    std::int32_t* const faces = surface.face.data();
    float* const nearnesses = surface.nearness.data();
    for (int i = 0, count = spans.count; i < count; ++i) {
        const int face = spans.face[i];
        const Real per_x = depths[face].per_x;
        const Real nearest = depths[face].nearest;
        const Real below_top = spans.below_top[i];
        Real right_of_top = spans.right_of_top[i] + lane_offsets();
        Int to_go = spans.length[i];
        std::ptrdiff_t at = spans.start[i];
        const std::ptrdiff_t end = at + spans.length[i];
        do {
            const Mask covered = lane_numbers() < to_go;
            const Real nearness = nearness_along(below_top, per_x, right_of_top, nearest);
            const Real before = load(nearnesses + at);
            const Mask painted =
                fill == Fill::latest ? covered : in_front(frame, tile, face, nearness, faces + at, before, covered);
            store(faces + at, select(painted, Int(spans.face[i]), load(faces + at)));
            store(nearnesses + at, select(painted, nearness, before));
            right_of_top = right_of_top + float{lanes * subpixels};
            to_go = to_go - lanes;
            at += lanes;
        } while (at < end);
    }
}

/// Empties the tile's queue of spans onto the canvas.
inline void fill_queued_spans(const Frame& frame, const Canvas& canvas, Tile& tile) {
    SpanQueue& spans = tile.spans;
    if (canvas.fill == Fill::nearest) fill_spans<Fill::nearest>(frame, tile, *canvas.surface);
    if (canvas.fill == Fill::latest || canvas.fill == Fill::any) fill_spans<Fill::latest>(frame, tile, *canvas.surface);
    for (int i = 0; canvas.fill == Fill::for_later && i < spans.count; ++i) {
        canvas.scanlines[static_cast<unsigned>(spans.start[i]) / Surface::stride].push_back(
            {spans.face[i], spans.start[i], spans.length[i], spans.right_of_top[i], spans.below_top[i]});
    }
    spans.count = 0;
}

}  // namespace pinhole::inline PINHOLE_ISA
