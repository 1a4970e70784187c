// Built with -ffast-math and no inlining, this offers the linker copies of inline functions that Pinhole uses too.
#include <algorithm>
#include <cmath>

template <class Real>
Real use_inline_functions(Real a, Real b) {
    if (std::isnan(a) || std::isinf(a) || !std::isfinite(b)) return std::abs(a);
    return std::clamp(std::lerp(a, b, b), std::min(a, b), std::max(std::sqrt(a), std::floor(b)));
}

template float use_inline_functions(float, float);
template double use_inline_functions(double, double);
