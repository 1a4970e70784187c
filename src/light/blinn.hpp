// Blinn's highlight is brightest where the normal n lies half way between the light l and the eye e.
#pragma once

#include "pipeline/color.hpp"
#include "simd/powers.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct Gloss {
    float specular, shininess;
};

/// The square of n . half, which with half = (l + e) / |l + e| needs no root. It is 0 where n is turned from the light.
PINHOLE_INLINE Real blinn_squared(const Point& n, const Point& l, const Point& e) {
    OPERANDS(n, l, e);
    LET(sum, l + e);
    LET(n_dot_sum, only_where(dot(n, l) > 0.0F, max(dot(n, sum), 0.0F)));
    LET(n_dot_half_squared, n_dot_sum * n_dot_sum / max(dot(sum, sum), 1e-30F));
    return n_dot_half_squared;
}

/// Away from the highlight the power is under 1/4096, which no byte can show, since x^k <= e^(k (x - 1)).
PINHOLE_INLINE Mask shows_highlight(Real n_dot_half_squared, const Gloss& gloss) {
    return n_dot_half_squared > max(Real(1 - 16.7F / gloss.shininess), 0.0F);
}

PINHOLE_INLINE Real highlight_of(Real n_dot_half_squared, const Gloss& gloss) {
    const float specular = gloss.specular, shininess = gloss.shininess;
    OPERANDS(specular, n_dot_half_squared, shininess);
    LET(shine, specular * power(n_dot_half_squared, shininess / 2));
    return only_where(shows_highlight(n_dot_half_squared, gloss), shine);
}

/// A highlight has the light's color, not the surface's.
PINHOLE_INLINE Rgb with_highlight(const Rgb& so_far, const Color& of_light, Real shine) {
    const Rgb lamp_color = to_rgb(of_light);
    OPERANDS(so_far, lamp_color, shine);
    LET(highlighted, so_far + lamp_color * shine);
    return highlighted;
}

}  // namespace pinhole::inline PINHOLE_ISA
