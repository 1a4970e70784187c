// Logarithms and powers as short polynomials. The C library's and Highway's differ between machines in the last bit.
#pragma once

#include "simd/lanes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// For x > 0, within 2e-6, and within 2e-6 of its own size near x = 1, where a high power magnifies an error.
PINHOLE_INLINE Real log2(Real x) {
    constexpr int bits_of_root_half = 0x3f3504f3;
    const Int exponent = (bits_of(x) - bits_of_root_half) >> 23;
    const Real mantissa = from_bits(bits_of(x) - (exponent << 23));  // from 0.71 to 1.41
    // A least-squares fit, in a form whose parts can be worked out side by side.
    const Real f = mantissa - 1.0F;
    const Real square = f * f;
    const Real low_terms = (1.44269653F - 0.72135970F * f) + square * (0.48061111F - 0.35954603F * f);
    const Real high_terms = (0.29618059F - 0.26777379F * f) + square * 0.16769671F;
    return to_real(exponent) + f * (low_terms + (square * square) * high_terms);
}

/// Within 0.09: a float's bits are its exponent, and then a straight line to the next.
PINHOLE_INLINE Real rough_log2(Real x) { return to_real(bits_of(x) - (127 << 23)) * 0x1p-23F; }

/// 2^x for x <= 0, within 6e-5 of its size. It stops at 2^-60, so that no product of it is a slow denormal.
PINHOLE_INLINE Real exp2(Real x) {
    const Real kept = clamp(x, -60.0F, 0.0F);
    const Int whole = round_small(kept);
    const Real f = kept - ((kept + rounder) - rounder);
    const Real square = f * f;
    const Real of_fraction = (1.0F + 0.6931472F * f) + square * ((0.2402265F + 0.0555041F * f) + 0.0096181F * square);
    return from_bits(bits_of(of_fraction) + (whole << 23));
}

/// 1 / sqrt(x) for x > 0, within 1e-6 of its size, at a third of the cost. Halving the exponent's bits gives a first
/// guess, and two steps of Newton's method, the first with constants that centre the error, make it good.
PINHOLE_INLINE Real inverse_root(Real x) {
    const Real guess = from_bits(0x5f1ffff9 - (bits_of(x) >> 1));
    const Real better = (guess * 0.703952253F) * (2.38924456F - (x * guess) * guess);
    return (better * 0.5F) * (3.0F - (x * better) * better);
}

/// For a base from 0 to 1.
PINHOLE_INLINE Real power(Real base, float exponent) { return exp2(log2(base) * exponent); }

}  // namespace pinhole::inline PINHOLE_ISA
