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
            start_stacks();
            lay_spans<Order::by_depth>(tile_.translucent[row_], has_shadow);
            blend_stacks(left, right);
        } else {
            lay_spans<Order::as_sorted>(tile_.translucent[row_], has_shadow);
        }
        lay_spans<Order::over_all>(tile_.overlay[row_], false);
        for (int x = left; x < right; x += lanes) {
            store(&bytes[x], finished_bytes(paint_at(x), load(&bytes[x]), opaque));
        }
    }

private:
    enum class Order { by_depth, as_sorted, over_all };
    static constexpr int groups = TileGrid::widest / lanes;

    int left_of(const Span& span) const { return span.start - row_ * Surface::stride; }
    PINHOLE_INLINE Paint& paint_at(int x) { return paints_[static_cast<unsigned>(x) / lanes]; }

    /// Gives each group of samples room for as many fragments as there are spans over it. It is filled from the top.
    void start_stacks() {
        std::array<int, groups + 1> change{};
        for (const Span& span : tile_.translucent[row_]) {
            ++change[left_of(span) / lanes];
            --change[(left_of(span) + span.length - 1) / lanes + 1];
        }
        std::array<std::size_t, groups + 1> first{};
        for (int group = 0, height = 0; group < groups; ++group) {
            height += change[group];
            first[group + 1] = first[group] + height + 1;
        }
        const std::size_t bytes = (first[groups] + tile_.translucent[row_].size()) * sizeof(Fragments);
        auto* room = reinterpret_cast<Fragments*>(tile_.stacks.reserve(bytes));
        for (int group = 0; group < groups; ++group) {
            tops_[group] = bottoms_[group] = room + first[group + 1] - 1;
            tops_[group]->nearness = std::numeric_limits<float>::infinity();
            covered_at_[group] = -std::numeric_limits<float>::infinity();
        }
        sorting_room_ = &room[first[groups]].nearness;
    }

    void blend_stacks(int left, int right) {
        for (int group = left / lanes; group * lanes < right; ++group) {
            sort_far_to_near(bottoms_[group], static_cast<int>(tops_[group] - bottoms_[group]), sorting_room_);
            Paint paint = paints_[group];
            for (const Fragments* face = bottoms_[group]; face < tops_[group]; ++face)
                paint = blend_or_cover(face->paint, paint);
            paints_[group] = paint;
        }
    }

    template <Order order>
    PINHOLE_INLINE void lay(int x, Mask shows, Real nearness, const Paint& paint) {
        if (order == Order::by_depth) {
            // A lane that is not covered takes the depth of the fragment above, so that it has no need to move.
            Fragments* bottom = --bottoms_[static_cast<unsigned>(x) / lanes];
            bottom->nearness = select(shows, nearness, bottom[1].nearness);
            bottom->paint = only_where(shows, paint);
        } else {
            Paint& behind = paint_at(x);
            const Paint blended = blend(paint, behind);
            behind.red_blue = select(shows, blended.red_blue, behind.red_blue);
            behind.green_alpha = select(shows, blended.green_alpha, behind.green_alpha);
        }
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

    /// Lays the part of a span from `left` to `right`. One that `is_simple` is plain, and neither hidden nor shadowed.
    template <Order order, bool is_simple>
    PINHOLE_INLINE void lay_span(const Span& span, int left, int right, int look, bool has_shadow) {
        const Faces& faces = tile_.faces;
        const bool is_plain = is_simple || look == Faces::plain;
        const Paint paint =
            is_plain ? Paint{load_one(&faces.bytes[span.face]), load_one(&faces.more_bytes[span.face])} : Paint{0, 0};
        const FaceDepth& depth = faces.depth[span.face];
        const Int before_left = left - 1;
        const Int end = right;
        int x = left & -lanes;
        Int columns = lane_numbers() + x;
        Real right_of_top = (span.right_of_top + static_cast<float>((x - left_of(span)) * subpixels)) + lane_offsets();
        for (; x < right;
             x += lanes, columns = columns + lanes, right_of_top = right_of_top + float{lanes * subpixels}) {
            const Real nearness = nearness_along(span.below_top, depth.per_x, right_of_top, depth.nearest);
            Mask shows = columns > before_left && columns < end;
            if (!is_simple && order != Order::over_all && !tile_.surface.is_blank()) {
                shows = shows_over_opaque(frame_, tile_, span.face, nearness, row_ * Surface::stride + x, shows);
            }
            if (order == Order::by_depth && !is_plain) shows = shows && !(nearness < covered_at_[x / lanes]);
            if (is_plain) {
                lay<order>(x, shows, nearness,
                           !is_simple && has_shadow ? shadowed(paint, x, nearness, depth.reach) : paint);
            } else if (any(shows)) {
                if (batch_.count == PixelBatch::capacity) lay_shaded_pixels<order>(has_shadow);
                Pixels& pixels = batch_.add(span.face);
                pixels.wanted = shows;
                pixels.x = x;
                pixels.nearness = nearness;
                pixels.centre_x = load(&tile_.column_centres[x]);
            }
        }
    }

    template <Order order>
    [[gnu::noinline]] void lay_spans(const std::vector<Span>& spans, bool has_shadow) {
        const bool nothing_in_the_way = !has_shadow && (order == Order::over_all || tile_.surface.is_blank());
        for (std::size_t i = 0; i < spans.size(); ++i) {
            // Stacks are filled from near to far, so that what lies behind a solid fragment need not be shaded.
            const Span& span = spans[order == Order::by_depth ? spans.size() - 1 - i : i];
            int left = left_of(span);
            int right = left + span.length;
            if (order == Order::over_all && !trim_to_clip(span.face, left, right)) continue;
            const int look = tile_.faces.look[span.face];
            if (batch_.count > 0 && look != batch_.look) lay_shaded_pixels<order>(has_shadow);
            if (nothing_in_the_way && look == Faces::plain) {
                lay_span<order, true>(span, left, right, look, false);
            } else {
                batch_.look = look;
                lay_span<order, false>(span, left, right, look, has_shadow);
            }
        }
        if (batch_.count > 0) lay_shaded_pixels<order>(has_shadow);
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
    std::array<Fragments*, groups> bottoms_, tops_;
    std::array<Real, groups> covered_at_;  ///< The nearness of the nearest fragment so far that has an alpha of 1.
    Real* sorting_room_ = nullptr;
};

}  // namespace pinhole::inline PINHOLE_ISA
