// Which samples a triangle covers, and what it has at each.
#include <algorithm>
#include <random>

#include "near.hpp"
#include "pipeline/interpolate.hpp"
#include "pipeline/small_edge.hpp"
#include "pipeline/stroke.hpp"

namespace pinhole {
namespace {

Corner corner_at(int x, int y, float shrink = 1) { return {.at = {x, y}, .nearness = shrink, .shrink = shrink}; }

/// The top-left rule in 64 bits: it is as if the sample lay a hair to the right, and far less than that lower.
bool covers(const Triangle& triangle, const Subpixel& sample) {
    const auto side_of = [&](const Subpixel& from, const Subpixel& to) {
        const std::int64_t across = to.x - from.x, down = to.y - from.y;
        const std::int64_t side = across * (sample.y - from.y) - down * (sample.x - from.x);
        return (side != 0 ? side : down != 0 ? -down : across) > 0;
    };
    const Subpixel &a = triangle.top.at, &b = triangle.middle.at, &c = triangle.bottom.at;
    return side_of(a, b) == side_of(b, c) && side_of(b, c) == side_of(c, a);
}

/// Half of the time the corners lie on a coarse grid, so that edges pass through samples.
Triangle any_triangle(std::mt19937& random, int reach) {
    const int step = random() % 2 == 0 ? 128 : 1;
    const auto any_place = [&] { return (static_cast<int>(random() % (2 * reach)) - reach) / step * step; };
    const auto any_corner = [&] { return Corner{{any_place(), any_place()}, 1, 1}; };
    const Corner a = any_corner(), b = any_corner(), c = any_corner();
    return twice_area(a.at, b.at, c.at) == 0 ? any_triangle(random, reach) : from_the_top(a, b, c);
}

Weights weights_of(const Vec2f& pixel, const Corner& a, const Corner& b, const Corner& c) {
    return weights_at(pixel, weight_planes_of(a, b, c), true);
}

}  // namespace

TEST_CASE("fill: four samples lie at (3/8, 1/8), (7/8, 3/8), (1/8, 5/8) and (5/8, 7/8)") {
    int row = 4;
    for (const Subpixel& eighths : {Subpixel{3, 1}, Subpixel{7, 3}, Subpixel{1, 5}, Subpixel{5, 7}}) {
        const Subpixel start = scanline_start(row++, SampleGrid::of(4));
        CHECK(start.x == 32 * eighths.x);
        CHECK(start.y == 256 + 32 * eighths.y);
    }
}

TEST_CASE("fill: a span ends exactly where the top-left rule says, for triangles as large as the guard band") {
    std::mt19937 random(1);
    int wrong = 0, spans = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        const Triangle triangle =
            any_triangle(random, trial % 3 == 0 ? static_cast<int>(guard_band) * subpixels : 2048);
        const SampleGrid grid = SampleGrid::of(trial % 5 == 0 ? 4 : 1);
        const int first = first_row_from(triangle.top.at.y, grid), end = first_row_from(triangle.bottom.at.y, grid);
        for (int row = first; row < end; row += 1 + (end - first) / 12, ++spans) {
            const Subpixel start = scanline_start(row, grid);
            const Columns span = span_of(outline_of(triangle), start);
            const int left = truncate(span.left), right = truncate(span.right);
            for (const int column : {left - 1, left, right - 1, right}) {
                const bool in_span = column >= left && column < right;
                if (in_span != covers(triangle, {start.x + column * subpixels, start.y})) ++wrong;
            }
        }
    }
    CHECK(spans > 30000);
    CHECK(wrong == 0);
}

TEST_CASE("fill: a small face's spans, found in floats, are those that integers find") {
    std::mt19937 random(2);
    int wrong = 0, spans = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const SampleGrid grid = SampleGrid::of(trial % 2 == 0 ? 4 : 1);
        const Triangle triangle = any_triangle(random, trial % 3 == 0 ? small_size(grid) / 2 : 1024);
        const int first = first_row_from(triangle.top.at.y, grid), end = first_row_from(triangle.bottom.at.y, grid);
        const int column = std::min({triangle.top.at.x, triangle.middle.at.x, triangle.bottom.at.x}) >> subpixel_bits;
        const Outline<SmallEdge> outline = small_outline_of(triangle, column, first, grid);
        for (int row = first; row < end; ++row, ++spans) {
            const Subpixel start = scanline_start(row, grid);
            const Columns exact = span_of(outline_of(triangle), start);
            const float shift = to_real(start.x - grid.least_x) / 64;
            const Columns quick = grid.samples == 1 ? span_of(outline, SmallScanline<1>{to_real(row - first), shift})
                                                    : span_of(outline, SmallScanline<4>{to_real(row - first), shift});
            if (quick.left != exact.left - to_real(column) || quick.right != exact.right - to_real(column)) ++wrong;
        }
    }
    CHECK(spans > 30000);
    CHECK(wrong == 0);
}

TEST_CASE("fill: nearness changes evenly across the screen") {
    const DepthPlane plane =
        depth_plane_of(from_the_top(corner_at(0, 1000, 3), corner_at(0, 0, 1), corner_at(500, 0, 5)));
    CHECK(near(plane.at_top, 1));
    CHECK(near(plane.per_x * 500, 4));
    CHECK(near(plane.per_y * 1000, 2));
}

TEST_CASE("interpolate: half way across the screen is a quarter of the way to a corner three times as far") {
    const Corner a = corner_at(0, 0, 3), b = corner_at(2560, 0, 1), c = corner_at(0, 2560, 3);
    for (const bool turned : {false, true}) {
        const Weights weights = turned ? weights_of({5, 0}, a, c, b) : weights_of({5, 0}, a, b, c);
        CHECK(near(turned ? weights.at.c : weights.at.b, 0.25));
    }
    const Weights weights = weights_of({5, 0}, a, b, c);
    CHECK(near(interpolate(weights.at, gradient_of(10, 50, 99)), 20));
    // The share is t / (3 - 2t), whose slope at t = 1/2 is 3/4, and a pixel is a tenth of t.
    CHECK(near(weights.per_x.b, 0.075));
    CHECK(near(weights.per_y.c, 0.15));
}

TEST_CASE("interpolate: outside the triangle, values stay within those of its corners") {
    const Barycentric shares = weights_of({3.5, -1.5}, corner_at(0, 0), corner_at(256, 0), corner_at(0, 256)).at;
    CHECK(shares.b >= 0);
    CHECK(shares.c >= 0);
    CHECK(shares.b + shares.c <= 1.000001);
}

TEST_CASE("stroke: a thin line is widened along an axis, and a thick one square to itself") {
    CHECK(widen_point(3).onward.x == 384);
    const Widening thin = widen_line({0, 0}, {4000, 3000}, 1);
    CHECK(thin.sideways.x == 0);
    CHECK(thin.sideways.y == 128);
    const Widening thick = widen_line({0, 0}, {4000, 3000}, 5);
    CHECK(thick.sideways.x == -384);
    CHECK(thick.sideways.y == 512);
}

}  // namespace pinhole
