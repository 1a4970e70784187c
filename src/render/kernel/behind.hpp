// What lies in front of what, where translucent faces, strokes and shadows meet the opaque faces.
#pragma once

#include "pipeline/interpolate.hpp"
#include "pipeline/stroke.hpp"
#include "render/kernel/fill.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Where a translucent face or stroke is in front of the opaque ones, whose samples start at `at`.
PINHOLE_INLINE Mask shows_over_opaque(const Frame& frame, const Tile& tile, int face, Real nearness, int at,
                                      Mask covered) {
    const std::int32_t* others = &tile.surface.face[at];
    Real mine = nearness;
    Real theirs = load(&tile.surface.nearness[at]);
    Mask by_depth(frame.visibility == Visibility::exact);
    if (tile.has_strokes) {
        const FaceDepth& own = tile.faces.depth[face];
        const Fields other = load_fields(tile.faces.depth.data(), load(others) << 2);
        mine = pushed_back(mine, own.change_per_pixel, other.fourth);
        theirs = select(load(others) > 0, pushed_back(theirs, other.third, own.reach), theirs);
        by_depth = by_depth || other.fourth + own.reach > 0.0F;
    }
    if (frame.visibility != Visibility::exact) {
        const bool keyed = frame.visibility == Visibility::painter;
        mine = select(by_depth, mine, Real(keyed ? -tile.faces.key[face] : 0.0F));
        theirs = select(by_depth, theirs, keyed ? -gather(tile.faces.key.data(), load(others)) : Real(0.0F));
    }
    return in_front(frame, tile, face, select(covered, mine, Real(not_covered)), others, theirs);
}

/// Where a shadow lies on or in front of something with this nearness, which may stray by `reach` pixels.
PINHOLE_INLINE Mask in_shadow(const Frame& frame, const Tile& tile, int row, int x, Real nearness, Real reach) {
    const GroundPlane& ground = frame.ground;
    const Subpixel scanline = scanline_start(tile.rect.top * frame.grid.samples + row, frame.grid);
    const Vector2<Real> at =
        in_pixels({((lane_numbers() + (tile.rect.left + x)) << subpixel_bits) + scanline.x, scanline.y});
    const Real ground_nearness = ground.at_origin + ground.per_x * at.x + ground.per_y * at.y;
    const Real change_per_pixel = abs(Real(ground.per_x)) + abs(Real(ground.per_y));
    constexpr float snapping = 1.0F / 16;
    const Real lifted = ground_nearness + change_per_pixel * (reach + snapping) + abs(ground_nearness) * ground.slack;
    return load(&tile.shadow.face[row * Surface::stride + x]) > 0 && lifted >= nearness;
}

PINHOLE_INLINE Mask opaque_in_shadow(const Frame& frame, const Tile& tile, int row, int x) {
    if (tile.surface.is_blank()) return in_shadow(frame, tile, row, x, infinitely_far, 0.0F);
    const int at = row * Surface::stride + x;
    Real reach = 0.0F;
    if (tile.has_strokes) reach = load_fields(tile.faces.depth.data(), load(&tile.surface.face[at]) << 2).fourth;
    return in_shadow(frame, tile, row, x, load(&tile.surface.nearness[at]), reach);
}

}  // namespace pinhole::inline PINHOLE_ISA
