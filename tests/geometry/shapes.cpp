#include "pinhole/shapes.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "geometry/measure.hpp"
#include "geometry/normals.hpp"
#include "shapes/triangle_limit.hpp"

using namespace pinhole;
using namespace pinhole::test;
using doctest::Approx;
using doctest::Contains;

namespace {

constexpr std::array all_shapes{Shape::rectangle, Shape::circle, Shape::cube,  Shape::sphere, Shape::tetrahedron,
                                Shape::cylinder,  Shape::cone,   Shape::torus, Shape::grid};

std::size_t count_of(const Indices& groups) { return *std::ranges::max_element(groups) + 1; }

/// The least agreement between a corner's computed normal and its face's.
double worst_normal(const MeshData& mesh) {
    const Indices groups = group_normals(mesh);
    const std::vector<Vec3f> normals = average_normals(mesh, groups, count_of(groups));
    double worst = 1;
    for (const Indices& face : faces_of(mesh)) {
        for (const std::uint32_t corner : face) {
            worst = std::min(worst, dot(unit(vector_area(mesh, face)), normals[groups[corner]]));
        }
    }
    return worst;
}

}  // namespace

TEST_CASE("shapes share their vertices") {
    const auto counts = [](const Mesh& mesh) { return std::array{mesh.counts().vertices, mesh.counts().triangles}; };
    using Counts = std::array<std::size_t, 2>;
    CHECK(counts(rectangle()) == Counts{4, 2});
    CHECK(counts(cube()) == Counts{8, 12});
    CHECK(cube().counts().faces == 6);
    CHECK(counts(sphere()) == Counts{289, 512});
    CHECK(counts(sphere({.segments = 5, .rings = 2})) == Counts{18, 20});
    CHECK(counts(cylinder({.segments = 5})) == Counts{10, 16});
}

TEST_CASE("solids have no crack, and normals and uvs lie the way their faces look") {
    for (const Shape shape : all_shapes) {
        CAPTURE(shape);
        const ShapeSizes sizes{.radius = 1.3, .segments = 7, .rings = 9};
        const Mesh mesh = make_shape(shape, sizes);
        const MeshData& data = mesh.data();
        CHECK(data.closed == (open_edges(data) == 0));
        CHECK(shape_triangles(shape, sizes) == mesh.counts().triangles);
        for (const Indices& face : faces_of(data)) {
            double uv_area = 0;
            for (std::size_t i = 0; i < face.size(); ++i) {
                const Vec3f normal =
                    data.normals[(data.normal_indices.empty() ? data.indices : data.normal_indices)[face[i]]];
                CHECK(dot(unit(vector_area(data, face)), normal) > 0.8);
                CHECK(dot(normal, normal) == Approx(1));
                const Vec2f a = uv_at(data, face[i]);
                const Vec2f b = uv_at(data, face[(i + 1) % face.size()]);
                uv_area += a.x * b.y - a.y * b.x;
            }
            CHECK(uv_area > 0);
        }
    }
}

TEST_CASE("solids have the volumes of their sizes") {
    using std::numbers::pi;
    const ShapeSizes sizes{.height = 3, .size = 2, .radius = 2, .tube = 0.5, .segments = 90, .rings = 60};
    const auto near = [](double value) { return Approx(value).epsilon(0.005); };
    CHECK(volume(cube(sizes).data()) == near(8));
    CHECK(volume(sphere(sizes).data()) == near(pi * 32 / 3));
    CHECK(volume(tetrahedron(sizes).data()) == near(64 / (9 * std::sqrt(3))));
    CHECK(volume(cylinder(sizes).data()) == near(pi * 12));
    CHECK(volume(cone(sizes).data()) == near(pi * 4));
    CHECK(volume(torus(sizes).data()) == near(pi * pi));
}

TEST_CASE("bad sizes are refused before anything is made") {
    CHECK_THROWS_WITH_AS(sphere({.segments = 2'000'000'000, .rings = 2'000'000'000}), Contains("100000000"), Error);
    CHECK_THROWS_WITH_AS(sphere({.rings = 1}), Contains("2 or more rings"), Error);
    CHECK_THROWS_WITH_AS(circle({.segments = -4}), Contains("3 or more segments"), Error);
    CHECK_THROWS_WITH_AS(cube({.size = NAN}), Contains("size"), Error);
    CHECK_THROWS_WITH_AS(make_shape(Shape::cube, {}, 11), Contains("limit of 11"), Error);
}

TEST_CASE("random colors follow the seed, and hide a seam") {
    const std::vector<Color> colors = with_random_colors(sphere(), 5).data().colors;
    CHECK(colors == with_random_colors(sphere(), 5).data().colors);
    CHECK(colors != with_random_colors(sphere(), 6).data().colors);
    CHECK(colors[17] == colors[33]);
    CHECK(colors[17] != colors[18]);
}

TEST_CASE("computed normals keep creases") {
    CHECK(count_of(group_normals(cube().data())) == 24);
    CHECK(worst_normal(cube().data()) == Approx(1));
    CHECK(worst_normal(tetrahedron().data()) == Approx(1));
    // At each vertex one normal for the cap, and one for both sides or for each.
    CHECK(count_of(group_normals(cylinder({.segments = 8}).data())) == 16 * 2);
    CHECK(count_of(group_normals(cylinder({.segments = 6}).data())) == 12 * 3);
    CHECK(count_of(group_normals(cone({.segments = 5000}).data())) == 5000 * 2 + 1);
}

TEST_CASE("computed normals show no seam") {
    MeshData ball = unshared(sphere().data());
    for (std::size_t i = 0; i < ball.positions.size(); i += 2) {
        if (ball.positions[i].x == 0) ball.positions[i].x = -2.4e-16F;
    }
    const Indices groups = group_normals(ball);
    REQUIRE(count_of(groups) == 15 * 16 + 2);
    const std::vector<Vec3f> normals = average_normals(ball, groups, count_of(groups));
    for (std::uint32_t corner = 0; corner < groups.size(); ++corner) {
        CHECK(dot(point_at(ball, corner), normals[groups[corner]]) > 0.99);
    }
}

TEST_CASE("faces wound both ways do not cancel") {
    const MeshData ball = unshared(sphere().data());
    CHECK(worst_normal(with_every_third_face_turned(ball)) > 0.95);
    CHECK(worst_normal(two_sided(ball)) > 0.95);
    CHECK(count_of(group_normals(two_sided(ball))) == 2 * count_of(group_normals(ball)));
}
