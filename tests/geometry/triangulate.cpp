#include "geometry/triangulate.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "geometry/angle.hpp"
#include "geometry/measure.hpp"

using namespace pinhole;
using test::Indices;

namespace {

using Outline = std::vector<Vec3f>;

Indices triangles_of(const Outline& outline) {
    Indices polygon(outline.size());
    std::iota(polygon.begin(), polygon.end(), 0U);
    Indices triangles(3 * (outline.size() - 2), ~0U);
    triangulate(outline, polygon, triangles);
    REQUIRE(*std::ranges::max_element(triangles) < outline.size());
    return triangles;
}

/// If the triangles' areas sum to the outline's and none is turned over, none overlaps another or sticks out.
bool is_covered_once(const Outline& outline) {
    const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
        return cross(to_double(outline[b]) - to_double(outline[a]), to_double(outline[c]) - to_double(outline[a]));
    };
    Vec3 whole{};
    for (std::size_t i = 1; i + 1 < outline.size(); ++i) whole = whole + area(0, i, i + 1);
    const Indices triangles = triangles_of(outline);
    double sum = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3)
        sum += length(area(triangles[i], triangles[i + 1], triangles[i + 2]));
    return std::abs(sum - length(whole)) <= 1e-9 * sum;
}

/// From every first corner, both ways round, and in each plane of the axes.
bool is_always_covered_once(Outline outline) {
    for (int way = 0; way < 2; ++way) {
        for (std::size_t start = 0; start < outline.size(); ++start) {
            if (!is_covered_once(outline)) return false;
            std::rotate(outline.begin(), outline.begin() + 1, outline.end());
            for (Vec3f& p : outline) p = {p.y, p.z, p.x};
        }
        std::ranges::reverse(outline);
    }
    return true;
}

Vec3f polar(double radius, double degrees) {
    const auto [sine, cosine] = sine_cosine(degrees);
    return to_float({radius * cosine, radius * sine, 0});
}

/// The outline of a random tree of squares. It is full of straight corners, and of slits that touch themselves.
Outline maze(std::mt19937& random, int cells) {
    Outline outline{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    std::map<std::pair<float, float>, bool> taken{{{1, 1}, true}};
    while (static_cast<int>(taken.size()) < cells) {
        const auto edge = static_cast<int>(random() % outline.size());
        const Vec3f a = outline[edge];
        const Vec3f b = outline[(edge + 1) % outline.size()];
        const Vec3f out{b.y - a.y, a.x - b.x, 0};
        const Vec3f twice_centre = a + b + out;
        if (!taken.emplace(std::pair(twice_centre.x, twice_centre.y), true).second) continue;
        outline.insert(outline.begin() + edge + 1, {a + out, b + out});
    }
    return outline;
}

}  // namespace

TEST_CASE("a convex polygon becomes a fan") {
    CHECK(triangles_of({{0, 0, 0}, {2, 0, 0}, {3, 1, 0}, {1, 3, 0}, {-1, 1, 0}}) == Indices{0, 1, 2, 0, 2, 3, 0, 3, 4});
}

TEST_CASE("awkward outlines are covered once") {
    Outline outline;
    SUBCASE("a dart") { outline = {{0, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 1, 0}}; }
    SUBCASE("a notch whose corner lies on a diagonal") {
        outline = {{1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}};
    }
    SUBCASE("repeated corners") {
        outline = {{1, 0, 0},  {0, 0, 0},   {0, 0, 0},  {0, 1, 0}, {-1, 1, 0},
                   {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 0, 0}};
    }
    SUBCASE("a keyhole") {
        outline = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {0, 0, 0},
                   {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
    }
    SUBCASE("two squares that touch at a corner") {
        outline = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {2, 1, 0}, {2, 2, 0}, {1, 2, 0}, {1, 1, 0}, {0, 1, 0}};
    }
    SUBCASE("two triangles joined by a bent line") {
        outline = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {3, 1, 0}, {3, 3, 0},
                   {4, 3, 0}, {4, 4, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
    }
    SUBCASE("no area at all") { outline = {{0, 0, 0}, {1, 1, 1}, {3, 3, 3}, {2, 2, 2}, {0, 0, 0}}; }
    CHECK(is_always_covered_once(outline));
}

TEST_CASE("random mazes are covered once") {
    std::mt19937 random(1);
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        Outline outline = maze(random, 2 + i % 40);
        for (int repeats = i % 4; repeats > 0; --repeats) {
            const auto at = static_cast<int>(random() % outline.size());
            outline.insert(outline.begin() + at, Vec3f(outline[at]));
        }
        CHECK(is_covered_once(outline));
    }
}

TEST_CASE("large stars, spirals and combs are covered once") {
    constexpr int n = 3000;
    std::mt19937 random(2);
    Outline outline;
    SUBCASE("star") {
        for (int i = 0; i < n; ++i) outline.push_back(polar(1.0 + random() % 1000, 360.0 * i / n));
    }
    SUBCASE("spiral") {
        for (int i = 0; i < n / 2; ++i) outline.push_back(polar(2 + i / 36.0, i * 10));
        for (int i = n / 2; i-- > 0;) outline.push_back(polar(1.5 + i / 36.0, i * 10));
    }
    SUBCASE("comb") {
        for (int i = 0; i < n; ++i)
            outline.push_back(to_float({-std::floor(i / 2.0), (i + 1) % 4 < 2 ? 1.0 : 50.0, 0}));
        outline.insert(outline.end(), {{outline.back().x, 0, 0}, {0, 0, 0}});
    }
    CHECK(is_covered_once(outline));
}

TEST_CASE("a tangle in space still gives triangles that join up to its outline") {
    std::mt19937 random(3);
    for (std::uint32_t n = 4; n < 100; ++n) {
        Outline outline(n);
        for (Vec3f& p : outline) p = to_float({1.0 * (random() % 9), 1.0 * (random() % 9), 1.0 * (random() % 3)});
        MeshData mesh{.positions = outline, .topology = Topology::polygons, .indices = triangles_of(outline)};
        mesh.face_sizes.assign(n - 2, 3);
        for (std::uint32_t corner = n; corner-- > 0;) mesh.indices.push_back(corner);
        mesh.face_sizes.push_back(n);
        CHECK(test::open_edges(mesh) == 0);
    }
}
