// Small scenes whose pictures can be worked out by hand, and ways to look at a picture.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ostream>
#include <pinhole/compare.hpp>
#include <pinhole/render.hpp>
#include <pinhole/shapes.hpp>
#include <random>

namespace pinhole {

inline doctest::String toString(const Pixel& p) {  // NOLINT(readability-identifier-naming): doctest's name.
    using std::to_string;
    return ("(" + to_string(p.r) + ", " + to_string(p.g) + ", " + to_string(p.b) + ", " + to_string(p.a) + ")").c_str();
}

}  // namespace pinhole

namespace test {

using namespace pinhole;

inline constexpr Color red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1}, white{1, 1, 1};
inline constexpr Pixel red_pixel{255, 0, 0, 255}, green_pixel{0, 255, 0, 255}, blue_pixel{0, 0, 255, 255};
inline constexpr Pixel white_pixel{255, 255, 255, 255}, black_pixel{0, 0, 0, 255};

/// Setting PINHOLE_TEST_SEED gives the seeded tests other scenes.
inline unsigned first_seed() {
    const char* seed = std::getenv("PINHOLE_TEST_SEED");
    return seed ? std::stoul(seed) : 1;
}

/// The same numbers from a seed with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : bits_(seed) {}

    int below(int count) { return static_cast<int>(bits_() % count); }
    bool one_in(int count) { return below(count) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(65536)) / 65536; }
    Vec3f point(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Vec3 place(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Color color() { return {between(0.2F, 1), between(0.2F, 1), between(0.2F, 1)}; }

    template <class Choice>
    Choice among(std::initializer_list<Choice> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

private:
    std::mt19937 bits_;
};

/// Black, and seen from 5 up the z axis. In the plane z = 0 one unit is 10 pixels.
inline Scene stage(std::vector<Object> objects = {}, int width = 40, int height = 40) {
    return {.image = {.width = width, .height = height, .background = {0, 0, 0}},
            .camera = {.position = Vec3{0, 0, 5}, .scale = 1, .near = 0.1},
            .objects = std::move(objects)};
}

inline Material unlit(const Color& color, float opacity = 1) {
    return {.color = color, .opacity = opacity, .shading = Shading::unlit};
}

/// An unlit square that faces the stage's camera.
inline Object card(const Color& color, double side = 2, const Vec3& position = {}) {
    return {.mesh = rectangle({.width = side, .height = side}), .material = unlit(color), .position = position};
}

inline Mesh mesh_of(std::vector<Vec3f> positions, Topology topology = Topology::triangles) {
    return Mesh({.positions = std::move(positions), .topology = topology});
}

inline int count_of(const Image& image, const Pixel& pixel) {
    return static_cast<int>(std::count(image.pixels().begin(), image.pixels().end(), pixel));
}

/// Around the pixels that are not black.
inline Rect painted_bounds(const Image& image) {
    return compare(Image(image.width(), image.height(), black_pixel), image).bounds;
}

/// Empty for pictures that match, so that a failed check prints how they differ.
inline std::string mismatch(const Image& expected, const Image& actual, const Tolerance& tolerance = {}) {
    const Difference difference = compare(expected, actual, tolerance);
    return difference.matches ? "" : describe(difference);
}

/// Each instruction set on one thread, and the best on 2 and 7.
inline std::vector<Renderer> renderers_of_every_path() {
    std::vector<Renderer> renderers;
    for (const std::string& isa : instruction_sets()) renderers.emplace_back(RendererOptions{.threads = 1, .isa = isa});
    for (const int threads : {2, 7}) renderers.emplace_back(RendererOptions{.threads = threads});
    return renderers;
}

/// Whether the call throws an Error that holds these words.
template <class Call>
bool complains(const char* words, const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string(error.what()).find(words) != std::string::npos) return true;
        MESSAGE("the message was: ", std::string(error.what()));
    }
    return false;
}

}  // namespace test
