// How much of the environment a point can see. The environment is cut into a few dozen patches, each of which casts
// shadows as a faint sun does. A point gets the share of their light that no face takes from it.
#pragma once

#include "light/shadow.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Openness {
    Rgb matte;      ///< Around the normal.
    Real mirrored;  ///< Around the mirror's direction.
};

[[gnu::noinline]] inline Openness openness_of(const SurfacePoint& point, const Point& mirror,
                                              const Lighting& lighting) {
    UNTRACED;
    // Where no patch counts, all is open.
    Rgb matte_all = gray(1e-12F), matte_seen = matte_all;
    Real mirrored_all = 1e-12F, mirrored_seen = mirrored_all;
    for (const SkyPatch& patch : lighting.sky) {
        const Real cosine = dot(point.normal, patch.toward);
        const Mask is_above = cosine > 0.0F;
        if (!any(is_above)) continue;
        const Real seen = patch.is_sharp ? share_lit_sharply(point, patch.maps, to_point(patch.toward), 1.0F)
                                         : share_lit<false>(point, patch.maps, 1.0F, 1.1F, is_above);
        const Rgb matte = to_rgb(patch.light) * only_where(is_above, cosine);
        matte_all = matte_all + matte;
        matte_seen = matte_seen + matte * seen;

        // A lobe about as wide as the patches are far apart: the cosine to the eighth.
        const Real near = max(dot(mirror, patch.toward), 0.0F), squared = near * near, fourth = squared * squared;
        const Real mirrored = only_where(is_above, fourth * fourth) * patch.light.g;
        mirrored_all = mirrored_all + mirrored;
        mirrored_seen = mirrored_seen + mirrored * seen;
    }
    return {matte_seen / matte_all, mirrored_seen / mirrored_all};
}

/// What blocks the light is lit too, and sends some of it on. It is taken to have the surface's own color.
PINHOLE_INLINE Rgb with_bounce(const Rgb& open, const Rgb& base) {
    OPERANDS(open, base);
    LET(with_bounced, open + (1.0F - open) * base * 0.5F);
    return with_bounced;
}

}  // namespace pinhole::inline PINHOLE_ISA
