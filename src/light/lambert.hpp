// Lambert's law: a surface tilted away from a light spreads it thinner, by the cosine of the angle.
#pragma once

#include "pipeline/place.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// For the unit normal n and the unit vector l toward the light, that cosine is n . l.
PINHOLE_INLINE Real lambert(const Point& n, const Point& l) {
    OPERANDS(n, l);
    LET(n_dot_l, dot(n, l));
    LET(cosine, max(n_dot_l, 0.0F));
    return cosine;
}

/// Toon shading rounds the cosine up to one of a few bands. With 0 bands it stays smooth.
PINHOLE_INLINE Real in_bands(Real cosine, float bands) {
    if (bands == 0) return cosine;
    OPERANDS(cosine, bands);
    LET(banded, ceil(min(cosine, 1.0F) * bands) / bands);
    return banded;
}

}  // namespace pinhole::inline PINHOLE_ISA
