#include <doctest/doctest.h>

#include <random>

#include "geometry/measure.hpp"
#include "pinhole/shapes.hpp"
#include "shapes/triangle_limit.hpp"

using namespace pinhole;
using namespace pinhole::test;
using doctest::Approx;

namespace {

MeshData subdivided(MeshData data, int rounds) { return subdivide(Mesh(std::move(data)), rounds).data(); }

}  // namespace

TEST_CASE("a round cuts off a cube's corners and edges") {
    const Mesh once = subdivide(cube({.size = 2}), 1);
    CHECK(once.counts().vertices == 24);
    CHECK(once.counts().faces == 26);
    CHECK(once.data().closed);
    for (const Vec3f& p : once.data().positions) {
        std::array sizes{std::abs(p.x), std::abs(p.y), std::abs(p.z)};
        std::ranges::sort(sizes);
        CHECK(sizes == std::array{0.5F, 0.5F, 1.0F});
    }
    CHECK(subdivide(cube(), 2).counts().vertices == 96);
    CHECK(subdivide(cube(), 2).counts().faces == 98);
}

TEST_CASE("a triangle's new corners weigh 2/3, 1/6 and 1/6, and so do its colors") {
    const MeshData once =
        subdivided({.positions = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}}, .colors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, 1);
    CHECK(once.positions[1].x == Approx(4));
    CHECK(once.positions[1].y == Approx(1));
    CHECK(once.colors[1].g == Approx(2.0 / 3));
    CHECK(once.colors[1].r == Approx(1.0 / 6));
}

TEST_CASE("solids stay whole, and the count is known beforehand") {
    const ShapeSizes coarse{.segments = 5, .rings = 4};
    for (const Mesh& solid : {tetrahedron(), sphere(coarse), torus(coarse), cone(coarse), cylinder(coarse)}) {
        const Mesh smooth = subdivide(solid, 2);
        CHECK(open_edges(smooth.data()) == 0);
        CHECK(volume(smooth.data()) > 0.2 * volume(solid.data()));
        CHECK(volume(smooth.data()) < volume(solid.data()));
        CHECK(subdivided_triangles(solid, 2) == smooth.counts().triangles);
    }
}

TEST_CASE("an untidy mesh comes out like its clean twin") {
    const Mesh clean = sphere({.segments = 6, .rings = 5});
    const MeshData wanted = subdivide(clean, 2).data();
    const MeshData soup = unshared(clean.data());
    for (const MeshData& untidy : {soup, two_sided(soup), with_every_third_face_turned(soup)}) {
        const MeshData got = subdivided(untidy, 2);
        CHECK(got.face_sizes.size() == wanted.face_sizes.size());
        CHECK(open_edges(got) == 0);
        CHECK(volume(got) == Approx(volume(wanted)));
    }
}

TEST_CASE("an open sheet keeps its reach, and its rim tends to a quadratic spline") {
    const Mesh sheet = subdivide(rectangle({.width = 2, .height = 2}), 4);
    double area = 0;
    for (const Indices& face : faces_of(sheet.data())) {
        CHECK(vector_area(sheet.data(), face).z > 0);
        area += vector_area(sheet.data(), face).z;
    }
    CHECK(area == Approx(4 * 5.0 / 6).epsilon(0.002));
    CHECK(open_edges(sheet.data()) == 4 * 16);
    CHECK(subdivided_triangles(rectangle(), 4) == sheet.counts().triangles);
}

TEST_CASE("no face is smeared across a seam of the texture") {
    const auto widest_face = [](const MeshData& mesh) {
        float widest = 0;
        for (const Indices& face : faces_of(mesh)) {
            for (const std::uint32_t corner : face) {
                const Vec2f a = uv_at(mesh, corner);
                const Vec2f b = uv_at(mesh, face[0]);
                widest = std::max({widest, std::abs(a.x - b.x), std::abs(a.y - b.y)});
            }
        }
        return widest;
    };
    CHECK(widest_face(subdivide(torus({.segments = 8, .rings = 8}), 2).data()) == Approx(1.0 / 32));
    CHECK(widest_face(subdivide(cube(), 1).data()) <= 0.5);
}

TEST_CASE("any heap of faces gives a valid mesh, no larger than foretold") {
    std::mt19937 random(4);
    for (int i = 0; i < 200; ++i) {
        MeshData heap{.topology = Topology::polygons};
        for (int vertex = 0; vertex < 3 + i % 7; ++vertex) {
            heap.positions.push_back(to_float({1.0 * (random() % 3), 1.0 * (random() % 3), 1.0 * (random() % 2)}));
            heap.uvs.push_back({heap.positions.back().x, static_cast<float>(vertex)});
        }
        for (int face = 0; face < 1 + i % 9; ++face) {
            heap.face_sizes.push_back(3 + random() % 3);
            for (std::uint32_t k = 0; k < heap.face_sizes.back(); ++k)
                heap.indices.push_back(random() % heap.positions.size());
        }
        const Mesh mesh(heap);
        const Mesh smooth = subdivide(mesh, 2);
        CHECK((smooth == mesh || smooth.counts().triangles <= subdivided_triangles(mesh, 2)));
    }
}

TEST_CASE("the limit on triangles is exact, and is met before any round") {
    CHECK(subdivide(cube(), 1, 44).counts().triangles == 44);
    CHECK_THROWS_WITH_AS(subdivide(cube(), 1, 43), doctest::Contains("limit of 43"), Error);
    CHECK_THROWS_AS(subdivide(cube(), 2'000'000'000), Error);
    CHECK_THROWS_AS(subdivide(cube(), -1), Error);
}
