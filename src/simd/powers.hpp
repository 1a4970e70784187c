// Logarithms and powers as short polynomials. The C library's and Highway's differ between machines in the last bit.
#pragma once

#include "simd/lanes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// For x > 0, within 2e-6. It is far closer near x = 1, where a high power would magnify an error.
PINHOLE_INLINE Real log2(Real x) {
    constexpr int bits_of_root_half = 0x3f3504f3;
    const Int exponent = (bits_of(x) - bits_of_root_half) >> 23;
    const Real mantissa = from_bits(bits_of(x) - (exponent << 23));  // from 0.71 to 1.41
    // log(m) = 2 (t + t^3 / 3 + t^5 / 5 + ...)
    const Real t = (mantissa - 1.0F) / (mantissa + 1.0F);
    const Real square = t * t;
    return to_real(exponent) + t * (2.8853901F + square * (0.9617967F + square * 0.5770780F));
}

/// 2^x for x <= 0, within 6e-5 of its size. It stops at 2^-60, so that no product of it is a slow denormal.
PINHOLE_INLINE Real exp2(Real x) {
    const Real kept = clamp(x, -60.0F, 0.0F);
    const Int whole = round_small(kept);
    const Real f = kept - to_real(whole);
    const Real of_fraction = 1.0F + f * (0.6931472F + f * (0.2402265F + f * (0.0555041F + f * 0.0096181F)));
    return from_bits(bits_of(of_fraction) + (whole << 23));
}

/// For a base from 0 to 1.
PINHOLE_INLINE Real power(Real base, float exponent) { return exp2(log2(base) * exponent); }

}  // namespace pinhole::inline PINHOLE_ISA
