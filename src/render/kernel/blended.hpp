// Blends over one scanline's opaque colors: the projected shadow, then translucent faces, then screen space.
// `blend_scanline`, at the end, is the table of contents.
#pragma once

#include "render/kernel/stack.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A scanline's colors so far. As a sink for fragments it blends each as it comes, which is the painter's way.
struct BlendedColors {
    static constexpr bool near_to_far = false;
    static constexpr bool takes_glass = true;

    PINHOLE_INLINE Premultiplied& at(int x) { return colors[static_cast<unsigned>(x) / lanes]; }
    PINHOLE_INLINE static Mask unhidden(const Fragments& fragments) { return fragments.shows; }

    template <class Color>
    PINHOLE_INLINE void add(const Fragments& fragments, const Color& color) {
        HEADING("blend face", fragments.shows ? fragments.face : 0);
        at(fragments.x) = blend(only_where(fragments.shows, color), at(fragments.x));
    }

    alignas(64) std::array<Premultiplied, TileGrid::widest / lanes> colors;
};

struct Stretch {
    int left, right;
};

template <class Color>
void blend_by_depth(const ScanlineJob& job, const Stretch& stretch, BlendedColors& colors) {
    const std::vector<Span>& spans = job.tile.translucent[job.row];
    Stacks<Color> stacks(job, spans);
    for_each_fragment(job, spans, stacks);
    for (int x = stretch.left; x < stretch.right; x += lanes) colors.at(x) = stacks.blended_over(colors.at(x), x);
}

/// Cuts the scanline's spans in screen space down to their objects' clip rectangles.
inline void clip_overlay(const ScanlineJob& job) {
    std::vector<Span>& spans = job.tile.overlay[job.row];
    for (Span& span : spans) {
        const Rect* clip = job.frame.calls[job.tile.faces.call[span.face]].clip;
        if (clip == nullptr) continue;
        const int left = job.tile.rect.left + job.left_of(span);
        const Rect kept = overlap(*clip, {left, job.batch.y, left + span.length, job.batch.y + 1});
        span.length = is_empty(kept) ? 0 : kept.right - kept.left;
        span.start += kept.left - left;
        span.right_of_top += static_cast<float>((kept.left - left) * subpixels);
    }
    std::erase_if(spans, [](const Span& span) { return span.length == 0; });
}

/// The samples that anything is blended over, from a whole group of lanes on.
inline Stretch stretch_to_blend(const ScanlineJob& job) {
    const Rect& shadow = job.tile.shadow.touched();
    Stretch stretch = job.has_shadow ? Stretch{shadow.left, shadow.right} : Stretch{TileGrid::widest, 0};
    for (const std::vector<Span>* spans : {&job.tile.translucent[job.row], &job.tile.overlay[job.row]}) {
        for (const Span& span : *spans) {
            stretch.left = std::min(stretch.left, job.left_of(span) & -lanes);
            stretch.right = std::max(stretch.right, job.left_of(span) + span.length);
        }
    }
    return stretch;
}

/// A sample that nothing has changed keeps its bytes, which a faint alpha would not bring back.
PINHOLE_INLINE Int finished_bytes(const Premultiplied& color, Int before, bool opaque) {
    if (opaque) return to_bytes(color, true);
    const Premultiplied unchanged = premultiplied_bytes(before, false);
    return select(color.red_blue == unchanged.red_blue && color.green_alpha == unchanged.green_alpha, before,
                  to_bytes(color, false));
}

/// `row` counts the tile's scanlines.
inline void blend_scanline(const RowJob& of_row, int row, ScanlineBytes& bytes) {
    const Frame& frame = of_row.frame;
    const Tile& tile = of_row.tile;
    const Rect& shadow = tile.shadow.touched();
    const int y = row / frame.grid.samples;
    const ScanlineJob job{of_row, row, !tile.opaque.is_blank(), shadow.top <= y && y < shadow.bottom};
    clip_overlay(job);
    const Stretch stretch = stretch_to_blend(job);
    const bool opaque = frame.output.background.a >= 1;

    BlendedColors colors;
    for (int x = stretch.left; x < stretch.right; x += lanes)
        colors.at(x) = premultiplied_bytes(load(&bytes[x]), opaque);
    for (int x = shadow.left; job.has_shadow && x < shadow.right; x += lanes) {
        const Mask is_dark = opaque_under_shadow(frame, tile, row, x);
        HEADING("blend shadow", is_dark ? 1 : 0);
        colors.at(x) = blend(only_where(is_dark, shadow_film()), colors.at(x));
    }
    if (frame.visibility != Visibility::exact) {
        for_each_fragment(job, tile.translucent[row], colors);
    } else if (!tile.translucent[row].empty()) {
        (tile.has_glass ? blend_by_depth<Tinted> : blend_by_depth<Premultiplied>)(job, stretch, colors);
    }
    for_each_fragment({of_row, row, false, false}, tile.overlay[row], colors);
    for (int x = stretch.left; x < stretch.right; x += lanes)
        store(&bytes[x], finished_bytes(colors.at(x), load(&bytes[x]), opaque));
}

}  // namespace pinhole::inline PINHOLE_ISA
