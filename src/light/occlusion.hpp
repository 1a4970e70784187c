// How much of the environment a point can see. The environment is cut into a few dozen patches, each of which casts
// shadows as a faint sun does. A point gets the share of their light that no face takes from it.
#pragma once

#include "light/shadow.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The light that arrives, as a share of what would with nothing in the way.
struct Openness {
    Rgb matte;     ///< Around the normal.
    Rgb mirrored;  ///< Around the mirror's direction.
};

/// What blocks a patch is lit too, and sends some of that on. It is taken to have the point's own color, and to get
/// this share of the light that it would in the open.
constexpr float blocker_lit = 0.55F;

[[gnu::noinline]] inline Openness openness_of(const SurfacePoint& point, const Point& mirror,
                                              const Lighting& lighting) {
    UNTRACED;
    // Where no patch counts, all is open.
    Rgb matte_all = gray(1e-12F), matte_seen = matte_all, matte_bounced = gray(0.0F);
    Real mirrored_all = 1e-12F, mirrored_seen = mirrored_all, mirrored_bounced = 0.0F;
    for (const SkyPatch& patch : lighting.sky) {
        const Real cosine = max(dot(point.normal, patch.toward), 0.0F);
        if (!any(cosine > 0.0F)) continue;
        // A normal map can turn the point toward a patch that lies behind its face.
        const Mask is_above = cosine > 0.0F && dot(point.smooth_normal, patch.toward) > 0.0F;
        const Real seen = share_lit<false>(point, patch.maps, query_for(is_above, 1.0F, 1.1F));
        matte_all = matte_all + to_rgb(patch.light) * cosine;
        matte_seen = matte_seen + to_rgb(patch.light) * (cosine * seen);
        matte_bounced = matte_bounced + to_rgb(patch.bounced) * (cosine - cosine * seen);

        // A lobe about as wide as the patches are far apart: the cosine to the eighth.
        const Real near = max(dot(mirror, patch.toward), 0.0F), squared = near * near, fourth = squared * squared;
        const Real mirrored = only_where(cosine > 0.0F, fourth * fourth);
        mirrored_all = mirrored_all + mirrored * patch.light.g;
        mirrored_seen = mirrored_seen + (mirrored * seen) * patch.light.g;
        mirrored_bounced = mirrored_bounced + (mirrored - mirrored * seen) * patch.bounced.g;
    }
    const Rgb blocker = point.layers.base * blocker_lit;
    return {(matte_seen + blocker * matte_bounced) / matte_all,
            (gray(mirrored_seen) + blocker * mirrored_bounced) * (1.0F / mirrored_all)};
}

}  // namespace pinhole::inline PINHOLE_ISA
