#include <doctest/doctest.h>

#include "geometry/vector.hpp"
#include "pinhole/shapes.hpp"

using namespace pinhole;
using doctest::Approx;
using doctest::Contains;

namespace {

using Numbers = std::vector<float>;

/// x and y of each control point.
Numbers controls(std::string_view path) {
    const Mesh mesh = svg_path(path);
    Numbers numbers;
    for (const Vec3f& p : mesh.data().positions) numbers.insert(numbers.end(), {p.x, p.y});
    return numbers;
}

/// The middle of each curve.
std::vector<Vec3> middles(std::string_view path) {
    const std::vector<Vec3f> p = svg_path(path).data().positions;
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < p.size(); i += 4)
        points.push_back(to_double(p[i] + (p[i + 1] + p[i + 2]) * 3.0F + p[i + 3]) * 0.125);
    return points;
}

}  // namespace

TEST_CASE("lines and quadratics become the same curves as cubics") {
    CHECK(controls("M 1 2 L 3 4") == Numbers{1, 2, 1, 2, 3, 4, 3, 4});
    CHECK(controls("M 0 0 Q 3 3 6 0") == Numbers{0, 0, 2, 2, 4, 2, 6, 0});
    CHECK(controls("M 0 1 C 2 3 4 5 6 7") == Numbers{0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE("every spelling of a path draws the same") {
    const Numbers square = controls("M 1 1 L 2 1 L 2 2 L 1 2 L 1 1");
    for (const char* path :
         {"M1,1 2,1 2,2 1,2Z", "m1 1 1 0 0 1-1 0z", "M1 1H2V2H1z", "\tM+1e0 .1E1\r\nh1v1h-1.v-1 Z "}) {
        CAPTURE(path);
        CHECK(controls(path) == square);
    }
    CHECK(controls("M1.5.5-2-.25") == controls("M 1.5 0.5 L -2 -0.25"));
    CHECK(controls("M1 1h1zl0 1") == controls("M1 1L2 1L1 1L1 2"));
    CHECK(controls("M1 1c0 1 1 1 1 0s1-1 1 0") == controls("M1 1C1 2 2 2 2 1 2 0 3 0 3 1"));
    CHECK(controls("M0 0q3 3 6 0t6 0") == controls("M0 0Q3 3 6 0 9 -3 12 0"));
    CHECK(controls("M0 0L1 1S2 2 3 1") == controls("M0 0L1 1C1 1 2 2 3 1"));
    CHECK(controls("M0 0a1 1 0 011 1") == controls("M0 0A1,1,0,0,1,1,1"));
    CHECK(controls("M0 0A0 1 0 0 0 1 1") == controls("M0 0L1 1"));
}

TEST_CASE("an arc's flags choose among its four ways") {
    const auto lies_round = [](std::string_view path, Vec3 centre, std::size_t curves) {
        CAPTURE(path);
        CHECK(middles(path).size() == curves);
        for (const Vec3& p : middles(path)) CHECK(length(p - centre) == Approx(1));
    };
    lies_round("M1 0A1 1 0 0 1 0 1", {0, 0, 0}, 2);
    lies_round("M1 0A1 1 0 1 0 0 1", {0, 0, 0}, 8);
    lies_round("M1 0A1 1 0 0 0 0 1", {1, 1, 0}, 2);
    lies_round("M1 0A1 1 0 1 1 0 1", {1, 1, 0}, 8);
    lies_round("M1 0A.1 .1 0 0 1 -1 0", {0, 0, 0}, 4);
    for (const Vec3& p : middles("M0 2A2 1 90 0 1 0 -2")) {
        CHECK(p.x < 0);
        CHECK(p.x * p.x + p.y * p.y / 4 == Approx(1));
    }
}

TEST_CASE("a mistake in a path is named with its place") {
    CHECK_THROWS_WITH_AS(svg_path(" "), Contains("empty"), Error);
    CHECK_THROWS_WITH_AS(svg_path("L 1 1"), Contains("expected M at character 1"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 X 1"), Contains("character 7"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 L 1"), Contains("where the path ends"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 L -inf 1"), Contains("number at character 9"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 L 1e99 1"), Contains("out of range at character 9"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 Z 1 1"), Contains("character 9"), Error);
    CHECK_THROWS_WITH_AS(svg_path("M 0 0 A 1 1 0 2 0 1 1"), Contains("flag"), Error);
}
