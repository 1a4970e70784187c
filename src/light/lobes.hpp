// The lobes of glTF 2.0's material, from Appendix B of its specification. A rough surface is taken for a great many
// tiny mirrors, and light reaches the eye from those that face half way between the two. Each lobe here is times pi.
#pragma once

#include "pipeline/surface_point.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// Between the normal n, the light l, the eye v, and h half way between those two.
struct Cosines {
    Real n_dot_l, n_dot_v, n_dot_h, v_dot_h;
    Real smith_of_eye;  ///< It is the same for every light.
};

/// GGX's alpha is the square of the roughness. A perfect mirror would never show a point of light, so it stays above 0.
PINHOLE_INLINE Real alpha_squared_of(Real roughness) {
    const Real alpha = max(roughness * roughness, 0.0025F);
    return alpha * alpha;
}

/// Smith's height-correlated masking (Heitz 2014): some mirrors hide others from the light or the eye. This is the term
/// for one of those two directions.
PINHOLE_INLINE Real smith_term(Real cosine, Real a2) { return sqrt(cosine * cosine * (1.0F - a2) + a2); }

PINHOLE_INLINE Real smith_masking(const Cosines& cosines, Real a2) {
    const Real n_dot_l = cosines.n_dot_l, n_dot_v = cosines.n_dot_v, of_eye = cosines.smith_of_eye;
    OPERANDS(n_dot_l, n_dot_v, of_eye, a2);
    LET(masking, n_dot_l * of_eye + n_dot_v * smith_term(n_dot_l, a2));
    return masking;
}

/// GGX (Walter et al. 2007) says how many mirrors face along h.
PINHOLE_INLINE Real specular_lobe(const Cosines& cosines, Real a2) {
    const Real n_dot_h = cosines.n_dot_h;
    const Real masking = smith_masking(cosines, a2);
    OPERANDS(n_dot_h, a2, masking);
    LET(spread, max(1.0F - n_dot_h * n_dot_h * (1.0F - a2), a2));
    LET(gloss, 0.5F * a2 / (spread * spread * masking));
    return gloss;
}

/// Schlick's form of Fresnel's law: toward a grazing angle, every surface turns into a mirror.
PINHOLE_INLINE Real grazing_share(Real cosine) {
    const Real rest = max(1.0F - cosine, 0.0F);
    OPERANDS(rest);
    LET(grazing, (rest * rest) * (rest * rest) * rest);
    return grazing;
}

/// Cloth's fibres stand up from it: the Charlie distribution (Estevez and Kulla 2017), with Ashikhmin's visibility.
PINHOLE_INLINE Real sheen_lobe(const Cosines& cosines, Real roughness) {
    const Real n_dot_l = cosines.n_dot_l, n_dot_v = cosines.n_dot_v;
    const Real per_alpha = 1.0F / max(roughness * roughness, 0.005F);
    const Real sine_squared = max(1.0F - cosines.n_dot_h * cosines.n_dot_h, 1e-6F);
    OPERANDS(n_dot_l, n_dot_v, per_alpha, sine_squared);
    LET(fibres, (1.0F + 0.5F * per_alpha) * exp2(log2(sine_squared) * (0.5F * per_alpha)));
    LET(sheen, fibres / (4.0F * (n_dot_l + n_dot_v - n_dot_l * n_dot_v)));
    return sheen;
}

}  // namespace pinhole::inline PINHOLE_ISA
