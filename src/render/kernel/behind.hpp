// What lies in front of what, where translucent faces, strokes and projected shadows meet the opaque faces.
#pragma once

#include "pipeline/stroke.hpp"
#include "render/kernel/fill_samples.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE FaceDepth depth_of(const Tile& tile, Int face) {
    return load_record<FaceDepth>(tile.faces.depth.data(), face);
}

/// Lays the nearest strokes over the faces, except where a face that they do not lie on hides them.
inline void merge_strokes(int samples, Tile& tile) {
    const Rect area = tile.strokes.touched();
    tile.opaque.touch(area, samples);
    for (int row = area.top * samples; row < area.bottom * samples; ++row) {
        const int start = row * VisibilityBuffer::stride;
        for (int at = start + area.left; at < start + area.right; at += lanes) {
            const Int stroke = load(&tile.strokes.face[at]);
            if (!any(stroke > 0)) continue;
            const Int face = load(&tile.opaque.face[at]);
            const Real face_nearness = load(&tile.opaque.nearness[at]);
            const Real stroke_nearness = load(&tile.strokes.nearness[at]);
            const Real limit =
                pushed_back(face_nearness, depth_of(tile, face).change_per_pixel, depth_of(tile, stroke).reach);
            const Mask shows = stroke > 0 && stroke_nearness >= limit;
            store(&tile.opaque.face[at], select(shows, stroke, face));
            store(&tile.opaque.nearness[at], select(shows, max(stroke_nearness, face_nearness), face_nearness));
        }
    }
}

/// Where a translucent face or stroke is in front of the opaque ones, whose samples start at `at`. Under the painter's
/// order two faces go by their keys, but a stroke still goes by its depth.
PINHOLE_INLINE Mask shows_over_opaque(const Frame& frame, const Tile& tile, int face, Real nearness, int at,
                                      Mask covered) {
    const std::int32_t* others = &tile.opaque.face[at];
    Real mine = nearness;
    Real theirs = load(&tile.opaque.nearness[at]);
    Mask by_depth(frame.visibility == Visibility::exact);
    if (tile.has_strokes) {
        const auto& own = tile.faces.depth[face];
        const FaceDepth other = depth_of(tile, load(others));
        mine = pushed_back(mine, own.change_per_pixel, other.reach);
        theirs = select(load(others) > 0, pushed_back(theirs, other.change_per_pixel, own.reach), theirs);
        by_depth = by_depth || other.reach + own.reach > 0.0F;
    }
    if (frame.visibility != Visibility::exact) {
        const bool keyed = frame.visibility == Visibility::painter;
        mine = select(by_depth, mine, Real(keyed ? -tile.faces.key[face] : 0.0F));
        theirs = select(by_depth, theirs, keyed ? -gather(tile.faces.key.data(), load(others)) : Real(0.0F));
    }
    HEADING("face", face);
    return in_front(frame, tile, face, select(covered, mine, Real(not_covered)), others, theirs);
}

/// Where a projected shadow lies on or in front of something with this nearness, which may stray by `reach` pixels.
PINHOLE_INLINE Mask under_shadow(const Frame& frame, const Tile& tile, int row, int x, Real nearness, Real reach) {
    const GroundPlane& ground = frame.ground;
    const Subpixel scanline = scanline_start(tile.rect.top * frame.grid.samples + row, frame.grid);
    const Vector2<Real> at =
        in_pixels({((lane_numbers() + (tile.rect.left + x)) << subpixel_bits) + scanline.x, scanline.y});
    const Real ground_nearness = ground.at_origin + ground.per_x * at.x + ground.per_y * at.y;
    const Real change_per_pixel = abs(Real(ground.per_x)) + abs(Real(ground.per_y));
    constexpr float snapping = 1.0F / 16;
    const Real lifted = ground_nearness + change_per_pixel * (reach + snapping) + abs(ground_nearness) * ground.slack;
    return load(&tile.shadow.face[row * VisibilityBuffer::stride + x]) > 0 && lifted >= nearness;
}

PINHOLE_INLINE Mask opaque_under_shadow(const Frame& frame, const Tile& tile, int row, int x) {
    if (tile.opaque.is_blank()) return under_shadow(frame, tile, row, x, infinitely_far, 0.0F);
    const int at = row * VisibilityBuffer::stride + x;
    const Real reach = tile.has_strokes ? depth_of(tile, load(&tile.opaque.face[at])).reach : Real(0.0F);
    return under_shadow(frame, tile, row, x, load(&tile.opaque.nearness[at]), reach);
}

}  // namespace pinhole::inline PINHOLE_ISA
