// Khronos's PBR Neutral tone map fits any amount of light into a screen's range. It leaves a lit surface its own color,
// and compresses only what is nearly white.
#pragma once

#include "light/srgb.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Rgb tone_mapped(const Rgb& radiance, float exposure) {
    OPERANDS(radiance, exposure);
    LET(exposed, radiance * exposure);
    // It takes off the 4% that any surface mirrors, though never more than is there.
    LET(least, min(smallest(exposed), 0.08F));
    LET(color, exposed - gray(least - 6.25F * least * least));
    if (!any(largest(color) > 0.76F)) return color;
    LET(peak, clamp(largest(color), 0.76F, 1e18F));
    LET(fitted, 1.0F - 0.0576F / (peak - 0.52F));
    // What is far too bright goes toward white.
    LET(hue_kept, 1.0F / (0.15F * (peak - fitted) + 1.0F));
    LET(toned, mix(gray(fitted), color * (fitted / peak), hue_kept));
    return select(largest(color) > 0.76F, toned, color);
}

PINHOLE_INLINE Rgb for_display(const Rgb& toned) {
    OPERANDS(toned);
    LET(encoded, encode_srgb(toned));
    return encoded;
}

}  // namespace pinhole::inline PINHOLE_ISA
