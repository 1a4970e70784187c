#include "geometry/angle.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace pinhole {
namespace {

constexpr auto inverse_factorials = [] {
    std::array<double, 18> values{1};
    for (int n = 1; n < 18; ++n) values[n] = values[n - 1] / n;
    return values;
}();

/// Taylor's series, which within 45 degrees has converged by its 17th power.
SineCosine near_zero(double radians) {
    const double square = radians * radians;
    double sine = 0;
    double cosine = 0;
    for (int power = 16; power >= 0; power -= 2) {
        sine = inverse_factorials[power + 1] - square * sine;
        cosine = inverse_factorials[power] - square * cosine;
    }
    return {sine * radians, cosine};
}

}  // namespace

SineCosine sine_cosine(double angle_degrees) {
    if (angle_degrees == 0) return {0, 1};
    if (!std::isfinite(angle_degrees)) return {NAN, NAN};
    // fmod is exact, but slow enough to show among 10,000 objects.
    const double turn = std::abs(angle_degrees) < 1e6 ? angle_degrees : std::fmod(angle_degrees, 360.0);
    const int quarters = static_cast<int>(turn / 90 + std::copysign(0.5, turn));
    const auto [sine, cosine] = near_zero((turn - 90.0 * quarters) * (std::numbers::pi / 180));
    const std::array<double, 4> sines{sine, cosine, -sine, -cosine};
    return {sines[quarters & 3], sines[(quarters + 1) & 3]};
}

}  // namespace pinhole
