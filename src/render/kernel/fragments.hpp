// Turns one scanline's translucent spans into fragments: for each span, for each of its samples that no opaque face
// hides, a color. They go to a sink, which blends them, stacks them by depth, or keeps only their depth. A sink has:
//
//     near_to_far          whether it wants the spans last first
//     takes_glass          whether `add` takes a Tinted as well as a Premultiplied
//     unhidden(at)         the lanes that it has any use for
//     add(at, color)
//     note_shaded(at, color), if it would hear first of the fragments that were costly to shade
#pragma once

#include "render/kernel/behind.hpp"
#include "render/kernel/opaque.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A group of lanes of one span.
struct Fragments {
    int face;
    int x;  ///< Within the tile.
    Mask shows;
    Real nearness;
};

struct ScanlineJob : RowJob {
    int row;            ///< It counts the tile's scanlines.
    bool tests_opaque;  ///< Whether opaque faces may hide the spans.
    bool has_shadow;    ///< Whether a projected shadow may darken them.

    PINHOLE_INLINE int left_of(const Span& span) const { return span.start - row * VisibilityBuffer::stride; }
};

PINHOLE_INLINE Premultiplied darkened(const ScanlineJob& job, const Fragments& at, const Premultiplied& color) {
    if (!job.has_shadow) return color;
    const float reach = job.tile.faces.depth[at.face].reach;
    return select(under_shadow(job.frame, job.tile, job.row, at.x, at.nearness, reach), halved(color), color);
}

/// What glass reflects is laid on like a screen's light, since sums of encoded colors would overshoot.
PINHOLE_INLINE Tinted as_glass(const Rgba& color, const Rgb& see_through) {
    const Rgba own = clamped(color);
    const Rgb alpha = (1.0F - see_through * (1.0F - to_rgb(own))) * own.a;
    const Rgb added = to_rgb(own) * own.a;
    const Real overall = clamp((alpha.r + alpha.g + alpha.b) / 3.0F, largest(added), 1.0F);
    return {packed(to_rgba(added, overall)), packed(to_rgba(alpha, overall))};
}

/// Shades the fragments that wait in the batch, and hands them on.
template <class Sink>
[[gnu::noinline]] void flush_fragments(const ScanlineJob& job, Sink& sink) {
    PixelBatch& batch = job.batch;
    shade_pixels(job.frame, job.tile, batch);
    const bool is_glass = job.frame.calls[batch.call].is_glass;
    for (const Pixels& pixels : batch) {
        const Fragments at{batch.face_of_run[pixels.first_run], pixels.x, pixels.wanted, pixels.nearness};
        if constexpr (Sink::takes_glass) {
            if (is_glass) {
                sink.add(at, as_glass(pixels.color, pixels.see_through));
                continue;
            }
        }
        const Premultiplied color = premultiplied(pixels.color);
        if constexpr (requires { sink.note_shaded(at, color); }) sink.note_shaded(at, color);
        sink.add(at, darkened(job, at, color));
    }
    batch.clear();
}

/// The lanes from `x` on of a span. One that `is_simple` is plain, and neither hidden nor shadowed.
template <bool is_simple, class Sink>
PINHOLE_INLINE void add_fragments(const ScanlineJob& job, const Span& span, int x, Sink& sink) {
    const TileFaces& faces = job.tile.faces;
    const auto& depth = faces.depth[span.face];
    const Int along = lane_numbers() + (x - job.left_of(span));
    const Real right_of_top = span.right_of_top + to_real(along << subpixel_bits);
    Fragments at{.face = span.face,
                 .x = x,
                 .shows = along > -1 && along < span.length,
                 .nearness = nearness_along(span.below_top, depth.per_x, right_of_top, depth.nearest)};
    if (!is_simple && job.tests_opaque) {
        const int sample = job.row * VisibilityBuffer::stride + x;
        at.shows = shows_over_opaque(job.frame, job.tile, span.face, at.nearness, sample, at.shows);
    }

    PixelBatch& batch = job.batch;
    const int material = is_simple ? TileFaces::plain : faces.material[span.face];
    if (!is_simple && batch.count > 0 && (material != batch.call || batch.count == PixelBatch::capacity))
        flush_fragments(job, sink);
    if (material == TileFaces::plain) {
        const Premultiplied color{load_one(&faces.color[span.face]), load_one(&faces.more_color[span.face])};
        return sink.add(at, is_simple ? color : darkened(job, at, color));
    }
    at.shows = sink.unhidden(at);
    if (!any(at.shows)) return;
    batch.call = material;
    Pixels& pixels = batch.add(span.face);
    pixels.wanted = at.shows;
    pixels.x = x;
    pixels.nearness = at.nearness;
    pixels.centre_x = load(&job.tile.column_centres[x]);
}

#ifdef PINHOLE_ONE_LANE

template <bool is_simple, class Sink>
void add_spans(const ScanlineJob& job, std::span<const Span> spans, Sink& sink) {
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const Span& span = spans[Sink::near_to_far ? spans.size() - 1 - i : i];
        for (int x = job.left_of(span); x < job.left_of(span) + span.length; ++x)
            add_fragments<is_simple>(job, span, x, sink);
    }
}

#else

/// Appends `number * widest + x` for each group of lanes that a span touches.
PINHOLE_INLINE void list_groups(int left, int length, int number, std::int32_t* list, int& count) {
    const int first_x = left & -lanes;
    const int end = count + static_cast<int>(static_cast<unsigned>(left + length - first_x + lanes - 1) / lanes);
    Int entries = lane_numbers() * lanes + (number * TileGrid::widest + first_x);
    do {
        store(list + count, entries);
        entries = entries + lanes * lanes;
        count += lanes;
    } while (count < end);
    count = end;
}

/// The same two loops as one: a processor cannot guess how long the next span is, so their groups are listed first.
template <bool is_simple, class Sink>
[[gnu::noinline]] void add_spans(const ScanlineJob& given, std::span<const Span> spans, Sink& sink) {
    const ScanlineJob job = given;  // which no store can change
    constexpr std::ptrdiff_t onward = Sink::near_to_far ? -1 : 1;
    constexpr int many = 256;
    std::array<std::int32_t, many + TileGrid::widest / lanes + lanes> listed;
    for (std::size_t done = 0; done < spans.size();) {
        const Span* first = &spans[onward < 0 ? spans.size() - 1 - done : done];
        int count = 0;
        for (int i = 0; count < many && done < spans.size(); ++i, ++done)
            list_groups(job.left_of(first[onward * i]), first[onward * i].length, i, listed.data(), count);
        for (const unsigned entry : std::span(listed.data(), count)) {
            const Span& span = first[onward * (entry / TileGrid::widest)];
            add_fragments<is_simple>(job, span, static_cast<int>(entry % TileGrid::widest), sink);
        }
    }
}

#endif

template <class Sink>
void for_each_fragment(const ScanlineJob& job, std::span<const Span> spans, Sink& sink) {
    if (spans.empty()) return;
    const bool are_simple = !job.has_shadow && !job.tests_opaque && job.tile.materials.empty();
    are_simple ? add_spans<true>(job, spans, sink) : add_spans<false>(job, spans, sink);
    if (job.batch.count > 0) flush_fragments(job, sink);
}

}  // namespace pinhole::inline PINHOLE_ISA
