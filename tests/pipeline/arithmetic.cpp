// Pinhole's own logarithms, powers and sines keep to their stated distance from the C library's.
#include <algorithm>
#include <numbers>

#include "geometry/angle.hpp"
#include "near.hpp"
#include "simd/powers.hpp"

TEST_CASE("log2 is within 4e-5, besides a float's own rounding") {
    double worst = 0;
    for (float x = 1e-30F; x < 1e30F; x *= 1.003F) {
        const double exact = std::log2(double{x});
        worst = std::max(worst, std::abs(pinhole::log2(x) - exact) - std::abs(exact) * 0x1p-23);
    }
    CHECK(worst < 4e-5);
    CHECK(pinhole::log2(1024.0F) == 10);
}

TEST_CASE("exp2 is within 6e-5 of its size") {
    double worst = 0;
    for (float x = -60; x <= 0; x += 0.003F)
        worst = std::max(worst, std::abs(pinhole::exp2(x) / std::exp2(double{x}) - 1));
    CHECK(worst < 6e-5);
    CHECK(pinhole::exp2(0.0F) == 1);
}

TEST_CASE("an inverse square root is within 1e-6 of its size") {
    double worst = 0;
    for (float x = 1e-30F; x < 1e30F; x *= 1.003F) {
        worst = std::max(worst, std::abs(pinhole::inverse_root(x) * std::sqrt(double{x}) - 1));
    }
    CHECK(worst < 1e-6);
}

TEST_CASE("a power is within a tenth of a color level, however high the exponent") {
    for (const float exponent : {0.5F, 1.0F, 7.5F, 32.0F, 1000.0F, 20000.0F}) {
        CAPTURE(exponent);
        double worst = 0;
        for (int step = 0; step <= 4096; ++step) {
            for (const float base : {static_cast<float>(step) / 4096, 1 - static_cast<float>(step) * 1e-6F}) {
                worst = std::max(worst, std::abs(pinhole::power(base, exponent) - std::pow(double{base}, exponent)));
            }
        }
        CHECK(worst < 0.1 / 255);
    }
}

TEST_CASE("sine and cosine are exact at right angles, and good to the last places elsewhere") {
    double worst = 0;
    for (double degrees = -720; degrees < 720; degrees += 0.37) {
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        const pinhole::SineCosine ours = pinhole::sine_cosine(degrees);
        worst = std::max({worst, std::abs(ours.sine - static_cast<double>(std::sin(radians))),
                          std::abs(ours.cosine - static_cast<double>(std::cos(radians)))});
    }
    CHECK(worst < 1e-15);
    CHECK(pinhole::sine_cosine(-90).sine == -1);
    CHECK(pinhole::sine_cosine(270).cosine == 0);
    CHECK(pinhole::sine_cosine(360e9 + 30).sine == pinhole::sine_cosine(30).sine);
}
