// From a model's vertex to a place in the painter's order, on plain floats, against numbers worked on paper.
#include <algorithm>
#include <random>

#include "mesh/parallel_sort.hpp"
#include "near.hpp"
#include "pipeline/clip.hpp"
#include "pipeline/cull.hpp"
#include "pipeline/face.hpp"
#include "pipeline/order.hpp"

namespace pinhole {
namespace {

constexpr Lens default_lens{.centre = {320, 240}, .middle = {320, 240}, .near = 1};

Vec3 placed(const Object& object, const Vec3& point, double time = 0) {
    return transform_point(place(object, time), point);
}

}  // namespace

TEST_CASE("place: a turn is counter-clockwise seen from the positive end of its axis") {
    CHECK(near(placed({.rotation = {90, 0, 0}}, {0, 1, 0}), {0, 0, 1}));
    CHECK(near(placed({.rotation = {0, 90, 0}}, {0, 0, 1}), {1, 0, 0}));
    CHECK(near(placed({.rotation = {0, 0, 30}}, {2, 0, 0}), {1.7320508, 1, 0}));
    CHECK(near(placed({.rotation = {0, 0, 30}, .spin = {0, 0, 20}}, {1, 0, 0}, 3), {0, 1, 0}));
}

TEST_CASE("place: scale comes first, then the turns about x, y and z, then the position") {
    // (1, 1, 1), (2, 3, 4), (2, -4, 3), (3, -4, -2), (4, 3, -2), (14, 23, 28)
    const Object object{.position = {10, 20, 30}, .rotation = {90, 90, 90}, .scale = {2, 3, 4}};
    CHECK(near(placed(object, {1, 1, 1}), {14, 23, 28}));
}

TEST_CASE("look: camera space has x right, y up and z forward") {
    const Viewpoint front = viewpoint_of({.position = Vec3{0, 0, 5}, .target = Vec3{}}, 0);
    CHECK(near(to_camera(in_floats(look(front, {}), {}), {1, 2, 3}), {1, 2, 2}));
    const Viewpoint orbited = viewpoint_of({.position = Vec3{0, 0, 5}, .target = Vec3{}, .orbit = 45}, 2);
    CHECK(near(orbited.position, {5, 0, 0}));
    CHECK(near(to_camera(in_floats(look(orbited, {}), {}), {1, 2, 3}), {-3, 2, 4}));
}

TEST_CASE("look: another axis stands in for an up that lies along the view") {
    const Viewpoint down = viewpoint_along({}, {0, -1, 0}, {0, 1, 0});
    CHECK(near(length(down.right), 1));
    CHECK(near(cross(down.right, down.forward), down.up));
}

TEST_CASE("look: large numbers cancel before they are rounded to floats") {
    const Viewpoint from = viewpoint_along({1e9, 0, 5}, {0, 0, -1}, {0, 1, 0});
    CHECK(near(to_camera(in_floats(look(from, {}), {1e9 + 0.25, 0, 0}), {0.5, 0, 0}), {0.75, 0, 5}));
}

TEST_CASE("clip: a face that crosses the near plane is cut") {
    const auto left_of = [](std::vector<Vec3> corners) { return clip(corners, default_lens); };
    CHECK(left_of({{0, 0, 2}, {1, 0, 2}, {0, 1, 2}}).count == 3);
    CHECK(left_of({{0, 0, 0}, {1, 0, -2}, {0, 1, 0.5}}).count == 0);
    CHECK(left_of({{0, 0, 2}, {4, 0, -2}, {0, 4, 0}}).count == 3);

    const Clipped quad = left_of({{0, 0, 2}, {4, 0, -2}, {0, 4, 4}});
    REQUIRE(quad.count == 4);
    CHECK(near(quad.corners[1].in_camera, {1, 0, 1}));
    CHECK(near(quad.corners[1].share, {0.75, 0.25, 0}));
    CHECK(near(quad.corners[2].in_camera, {2, 2, 1}));
    CHECK(near(quad.corners[2].share, {0, 0.5, 0.5}));

    const Clipped line = left_of({{0, 0, 2}, {1e6, 0, 2}});
    REQUIRE(line.count == 2);
    CHECK(near(line.corners[1].in_camera.x * 14.25 * 50 / 2, guard_band));
}

TEST_CASE("project: h = x * (s / z), and the screen is 14.25 times the film") {
    const Film film = project({1, -0.5, 4}, default_lens);
    CHECK(film.h == 12.5);
    CHECK(film.v == -6.25);
    CHECK(to_screen(film, default_lens).x == 498.125);
    CHECK(to_screen(film, default_lens).y == 329.0625);
    CHECK(camera_z_of(nearness_of({1, -0.5, 4}, film, default_lens), default_lens) == 4);
    CHECK(near(toward_eye({498.125, 329.0625}, default_lens) * (4 / 712.5F), {-1, 0.5, -4}));
    CHECK(project({1, -0.5, 4}, {.perspective = false, .target_distance = 10}).h == 5);
}

TEST_CASE("snap: to the nearest 256th of a pixel") {
    CHECK(snap({1.001F, 1.003F}).x == 256);
    CHECK(snap({1.001F, 1.003F}).y == 257);
    CHECK(snap({-0.003F, 0}).x == -1);
}

TEST_CASE("cull: the front is the side from which the corners run counter-clockwise") {
    const std::vector<Vec3f> dart{{0, 0, 2}, {2, 1, 2}, {4, 0, 2}, {2, 3, 2}};
    const std::vector<std::uint32_t> corners{0, 1, 2, 3};
    CHECK(near(cross_product_of(dart.data(), corners), {0, 0, 8}));
    const FacePlane plane = plane_of(dart.data(), corners);
    CHECK(near(plane.middle, {2, 1, 2}));
    CHECK(facing(plane.normal, plane.offset, {{9, 9, 5}, 1}));
    CHECK_FALSE(facing(plane.normal, plane.offset, {{9, 9, 1}, 1}));
    CHECK_FALSE(facing(plane.normal, plane.offset, {{9, 9, 2}, 1}));  // edge on
    CHECK(facing(plane.normal, plane.offset, {{9, 9, 2.001F}, 1}));
    CHECK(facing(plane.normal, plane.offset, {{0, 0, 1}, 0}));
}

TEST_CASE("cull: the area's sign is exact for a sliver and for a huge face") {
    CHECK(twice_area({0, 0}, {4, 0}, {0, 3}) == 12);
    CHECK(twice_area({0, 0}, {3'000'001, 3'000'000}, {3'000'002, 3'000'001}) == 1);
    CHECK(near(twice_area({0, 0}, {0, 3'000'000}, {3'000'000, 0}), -9e12));
}

TEST_CASE("order: far faces come first, and equal keys keep the order given") {
    CHECK(painters_key(to_camera({.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, .origin = {0, 0, 5}}, {7, 8, 2})) == 3);
    std::mt19937 random(1);
    for (const std::uint32_t count : {0, 1, 20, 300, 5000}) {
        std::vector<float> depths;
        std::vector<Keyed> entries, scratch;
        for (std::uint32_t face = 0; face < count; ++face) {
            depths.push_back((static_cast<float>(random() % 200) - 50) * (random() % 2 == 0 ? 0.37F : -1e-3F));
            entries.push_back(keyed(descending(depths.back()), face));
        }
        std::vector<Keyed> expected = entries;
        std::stable_sort(expected.begin(), expected.end(),
                         [&](Keyed a, Keyed b) { return depths[item_of(a)] > depths[item_of(b)]; });
        sort_by_key(entries, scratch);
        CHECK(entries == expected);
    }
}

TEST_CASE("order: the sort on all cores keeps equal keys in order too") {
    std::mt19937 random(5);
    for (const std::uint32_t varying : {0xffffffffU, 0x81000300U, 0x0000000fU}) {
        std::vector<Keyed> entries(70'001);
        for (std::uint32_t i = 0; i < entries.size(); ++i) entries[i] = keyed(random() & varying, i);
        std::vector<Keyed> expected = entries;
        std::ranges::sort(expected);
        sort_on_all_cores(entries);
        CHECK(entries == expected);
    }
}

}  // namespace pinhole
