// Blends over one scanline's opaque colors: the shadow, then translucent faces, then screen space.
#pragma once

#include "render/kernel/behind.hpp"
#include "render/kernel/opaque.hpp"
#include "render/kernel/stack.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A sample that nothing has changed keeps its bytes, which a faint alpha would not bring back from paint.
PINHOLE_INLINE Int finished_bytes(const Paint& paint, Int before, bool opaque) {
    if (opaque) return paint_to_bytes(paint, true);
    const Paint unchanged = bytes_to_paint(before, false);
    return select(paint.red_blue == unchanged.red_blue && paint.green_alpha == unchanged.green_alpha, before,
                  paint_to_bytes(paint, false));
}

class BlendedScanline {
public:
    /// `row` counts the tile's scanlines.
    BlendedScanline(const Frame& frame, Tile& tile, int row, PixelBatch& batch)
        : frame_(frame), tile_(tile), row_(row), batch_(batch) {}

    void blend_over(ScanlineBytes& bytes) {
        const Rect& shadow = tile_.shadow.touched();
        const int y = row_ / frame_.grid.samples;
        const bool has_shadow = shadow.top <= y && y < shadow.bottom;
        int left = has_shadow ? shadow.left : TileGrid::widest;
        int right = has_shadow ? shadow.right : 0;
        for (const std::vector<Span>* spans : {&tile_.translucent[row_], &tile_.overlay[row_]}) {
            for (const Span& span : *spans) {
                left = std::min(left, left_of(span) & -lanes);
                right = std::max(right, left_of(span) + span.length);
            }
        }

        const bool opaque = frame_.background.a >= 1;
        for (int x = left; x < right; x += lanes) paint_at(x) = bytes_to_paint(load(&bytes[x]), opaque);
        for (int x = shadow.left; has_shadow && x < shadow.right; x += lanes) {
            paint_at(x) = blend(only_where(opaque_in_shadow(frame_, tile_, row_, x), shadow_film()), paint_at(x));
        }
        if (frame_.visibility == Visibility::exact && !tile_.translucent[row_].empty()) {
            stacks_.start(tile_.translucent[row_], row_, tile_.stacks);
            for (Real& nearness : covered_at_) nearness = infinitely_far;
            lay_spans<Order::by_depth>(tile_.translucent[row_], has_shadow);
            for (int x = left; x < right; x += lanes) paint_at(x) = stacks_.blended_over(paint_at(x), x / lanes);
        } else {
            lay_spans<Order::as_sorted>(tile_.translucent[row_], has_shadow);
        }
        lay_overlay();
        for (int x = left; x < right; x += lanes) {
            store(&bytes[x], finished_bytes(paint_at(x), load(&bytes[x]), opaque));
        }
    }

private:
    enum class Order { by_depth, as_sorted, over_all };
    static constexpr int groups = TileGrid::widest / lanes;

    int left_of(const Span& span) const { return span.start - row_ * Surface::stride; }
    PINHOLE_INLINE Paint& paint_at(int x) { return paints_[static_cast<unsigned>(x) / lanes]; }

    template <Order order>
    PINHOLE_INLINE void lay(int x, Mask shows, Real nearness, const Paint& paint) {
        if (order == Order::by_depth) return stacks_.add(static_cast<unsigned>(x) / lanes, shows, nearness, paint);
        paint_at(x) = blend(only_where(shows, paint), paint_at(x));
    }

    PINHOLE_INLINE Paint shadowed(const Paint& paint, int x, Real nearness, float reach) const {
        const Mask is_dark = in_shadow(frame_, tile_, row_, x, nearness, reach);
        const Paint dark = halved(paint);
        return {select(is_dark, dark.red_blue, paint.red_blue), select(is_dark, dark.green_alpha, paint.green_alpha)};
    }

    template <Order order>
    void lay_shaded_pixels(bool has_shadow) {
        shade_pixels(frame_, tile_, batch_);
        const float reach = frame_.drawing(batch_.look).reach();
        for (const Pixels& pixels : batch_) {
            const Paint paint = to_paint(pixels.color);
            if (order == Order::by_depth) {
                Real& covered_at = covered_at_[pixels.x / lanes];
                covered_at = select(pixels.wanted && covers(paint), max(covered_at, pixels.nearness), covered_at);
            }
            lay<order>(pixels.x, pixels.wanted, pixels.nearness,
                       has_shadow ? shadowed(paint, pixels.x, pixels.nearness, reach) : paint);
        }
        batch_.clear();
    }

    /// Lays the lanes from `x` on of the part of a span from `left` to `right`. One that `is_simple` is plain, and
    /// neither hidden nor shadowed.
    template <Order order, bool is_simple>
    PINHOLE_INLINE void lay_group(const Span& span, int x, int left, int right, bool has_shadow) {
        const Faces& faces = tile_.faces;
        const FaceDepth& depth = faces.depth[span.face];
        const Int along = lane_numbers() + (x - left_of(span));
        const Real right_of_top = span.right_of_top + to_real(along << subpixel_bits);
        const Real nearness = nearness_along(span.below_top, depth.per_x, right_of_top, depth.nearest);
        Mask shows = along > left - left_of(span) - 1 && along < right - left_of(span);
        if (!is_simple && order != Order::over_all && !tile_.surface.is_blank()) {
            shows = shows_over_opaque(frame_, tile_, span.face, nearness, row_ * Surface::stride + x, shows);
        }

        const int look = is_simple ? Faces::plain : faces.look[span.face];
        if (!is_simple && batch_.count > 0 && (look != batch_.look || batch_.count == PixelBatch::capacity)) {
            lay_shaded_pixels<order>(has_shadow);
        }
        if (look == Faces::plain) {
            const Paint paint{load_one(&faces.bytes[span.face]), load_one(&faces.more_bytes[span.face])};
            return lay<order>(x, shows, nearness,
                              !is_simple && has_shadow ? shadowed(paint, x, nearness, depth.reach) : paint);
        }
        if (order == Order::by_depth) shows = shows && !(nearness < covered_at_[x / lanes]);
        if (!any(shows)) return;
        batch_.look = look;
        Pixels& pixels = batch_.add(span.face);
        pixels.wanted = shows;
        pixels.x = x;
        pixels.nearness = nearness;
        pixels.centre_x = load(&tile_.column_centres[x]);
    }

    /// Appends `number * widest + x` for each group of lanes that a span touches.
    PINHOLE_INLINE void list_groups(const Span& span, int number, std::int32_t* list, int& count) const {
        const int first_x = left_of(span) & -lanes;
        const unsigned samples = left_of(span) + span.length - first_x;
        const int end = count + static_cast<int>((samples + lanes - 1) / lanes);
        Int entries = lane_numbers() * lanes + (number * TileGrid::widest + first_x);
        do {
            store(list + count, entries);
            entries = entries + lanes * lanes;
            count += lanes;
        } while (count < end);
        count = end;
    }

    /// A processor cannot guess how long the next span is, so their groups of lanes are listed, and laid in one loop.
    template <Order order, bool is_simple>
    [[gnu::noinline]] void lay_groups(std::span<const Span> spans, bool has_shadow) {
        // Stacks are filled from near to far, so that what lies behind a solid fragment need not be shaded.
        constexpr std::ptrdiff_t onward = order == Order::by_depth ? -1 : 1;
        constexpr int many = 256;
        std::array<std::int32_t, many + groups + lanes> listed;
        for (std::size_t done = 0; done < spans.size();) {
            const Span* first = &spans[onward < 0 ? spans.size() - 1 - done : done];
            int count = 0;
            for (int i = 0; count < many && done < spans.size(); ++i, ++done) {
                list_groups(first[onward * i], i, listed.data(), count);
            }
            for (const unsigned entry : std::span(listed.data(), count)) {
                const Span& span = first[onward * (entry / TileGrid::widest)];
                lay_group<order, is_simple>(span, static_cast<int>(entry % TileGrid::widest), left_of(span),
                                            left_of(span) + span.length, has_shadow);
            }
        }
        if (batch_.count > 0) lay_shaded_pixels<order>(has_shadow);
    }

    template <Order order>
    void lay_spans(const std::vector<Span>& spans, bool has_shadow) {
        const bool are_simple = !has_shadow && tile_.surface.is_blank() && tile_.looks.empty();
        are_simple ? lay_groups<order, true>(spans, false) : lay_groups<order, false>(spans, has_shadow);
    }

    [[gnu::noinline]] void lay_overlay() {
        for (const Span span : tile_.overlay[row_]) {
            int left = left_of(span);
            int right = left + span.length;
            if (!trim_to_clip(span.face, left, right)) continue;
            for (int x = left & -lanes; x < right; x += lanes)
                lay_group<Order::over_all, false>(span, x, left, right, false);
        }
        if (batch_.count > 0) lay_shaded_pixels<Order::over_all>(false);
    }

    /// Whether anything is left of a span within its object's clip rectangle.
    bool trim_to_clip(int face, int& left, int& right) const {
        const Rect* clip = frame_.drawing(tile_.faces.drawing[face]).clip;
        if (clip == nullptr) return true;
        const Rect kept = overlap(*clip, {tile_.rect.left + left, batch_.y, tile_.rect.left + right, batch_.y + 1});
        left = kept.left - tile_.rect.left;
        right = kept.right - tile_.rect.left;
        return !is_empty(kept);
    }

    const Frame& frame_;
    Tile& tile_;
    int row_;
    PixelBatch& batch_;
    alignas(64) std::array<Paint, groups> paints_;
    Stacks stacks_;
    std::array<Real, groups> covered_at_;  ///< The nearness of the nearest fragment so far that has an alpha of 1.
};

}  // namespace pinhole::inline PINHOLE_ISA
