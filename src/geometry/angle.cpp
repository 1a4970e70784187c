#include "geometry/angle.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace pinhole {
namespace {

constexpr auto inverse_factorials = [] {
    std::array<double, 16> values{1};
    for (int n = 1; n < 16; ++n) values[n] = values[n - 1] / n;
    return values;
}();

/// Taylor's series, which within 45 degrees has converged by its 15th power.
SineCosine near_zero(double radians) {
    const double square = radians * radians;
    const double fourth = square * square;
    // Two terms at a time, which halves the chain of steps that wait for one another.
    const auto series = [&](int first_power) {
        const auto two_terms = [&](int power) {
            return inverse_factorials[power] - square * inverse_factorials[power + 2];
        };
        const int p = first_power;
        return two_terms(p) + fourth * (two_terms(p + 4) + fourth * (two_terms(p + 8) + fourth * two_terms(p + 12)));
    };
    return {series(1) * radians, series(0)};
}

}  // namespace

SineCosine sine_cosine(double angle_degrees) {
    if (angle_degrees == 0) return {0, 1};
    if (!std::isfinite(angle_degrees)) return {NAN, NAN};
    // fmod is exact, but slow enough to show among 10,000 objects.
    const double turn = std::abs(angle_degrees) < 1e6 ? angle_degrees : std::fmod(angle_degrees, 360.0);
    const int quarters = static_cast<int>(turn * (1.0 / 90) + std::copysign(0.5, turn));
    const auto [sine, cosine] = near_zero((turn - 90.0 * quarters) * (std::numbers::pi / 180));
    const std::array<double, 4> sines{sine, cosine, -sine, -cosine};
    return {sines[quarters & 3], sines[(quarters + 1) & 3]};
}

}  // namespace pinhole
