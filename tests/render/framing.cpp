// The camera that a scene gets when it gives none, and the reasons given for an empty picture.
#include "stage.hpp"

namespace test {
namespace {

Scene fitted(const Object& object, int width = 96, int height = 64) {
    Scene scene = stage({object}, width, height);
    scene.camera = {};
    return scene;
}

bool is_whole(const Image& image) {
    const Rect box = painted_bounds(image);
    return box.left > 0 && box.top > 0 && box.right < image.width() && box.bottom < image.height();
}

/// The larger of the shares of the width and of the height that the objects take.
double share_filled(const Image& image) {
    const Rect box = painted_bounds(image);
    return std::max(1.0 * (box.right - box.left) / image.width(), 1.0 * (box.bottom - box.top) / image.height());
}

bool reason_holds(const Scene& scene, const char* words) {
    REQUIRE(count_of(render(scene), black_pixel) == 40 * 40);
    return why_nothing_shows(scene).find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("a fitted camera shows all of a model and fills the picture, at any size and from any side") {
    for (const View view : {View::three_quarter, View::front, View::left, View::top, View::bottom, View::iso}) {
        for (const double size : {1e-5, 1.0, 1e6}) {
            for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
                INFO("view ", static_cast<int>(view), ", size ", size, ", projection ", static_cast<int>(projection));
                const Object ring{.mesh = torus(),
                                  .position = {9 * size, 0, 0},
                                  .rotation = {30, 0, 20},
                                  .scale = {size, size, size}};
                Scene scene = fitted(ring, size == 1 ? 48 : 96);
                scene.camera = {.projection = projection, .view = view};
                const Image image = render(scene);
                CHECK(is_whole(image));
                CHECK(share_filled(image) > 0.75);
            }
        }
    }
}

TEST_CASE("a flat model is never seen edge-on") {
    for (int turn = 0; turn < 180; turn += 15) {
        CAPTURE(turn);
        const Image image =
            render(fitted({.mesh = circle(), .material = unlit(white), .rotation = {0, 1.0 * turn, 0}}));
        CHECK(count_of(image, white_pixel) > 400);
    }
}

TEST_CASE("a model far from the origin looks as it does at the origin") {
    const Image expected = render(fitted({.mesh = torus()}));
    const Vec3 far{4e8, -7e8, 2e8};
    CHECK(mismatch(expected, render(fitted({.mesh = torus(), .position = far})), {.levels = 1, .pixels = 3}) == "");
    MeshData data = torus().data();
    data.origin = far;
    CHECK(mismatch(expected, render(fitted({.mesh = Mesh(data)})), {.levels = 1, .pixels = 3}) == "");
}

TEST_CASE("the fit does not change with time, and holds a model that spins or is orbited") {
    const Object plank{.mesh = cube(), .scale = {4, 0.5, 0.5}};
    Scene spinning = fitted(plank), orbited = fitted(plank);
    spinning.objects[0].spin = {0, 20, 45};
    orbited.camera.orbit = 45;
    for (const Scene& scene : {spinning, orbited}) {
        Scene settled = scene;
        settled.camera = settle_camera(scene);
        for (int second = 0; second < 8; ++second) {
            const Image image = render(scene, second);
            CHECK(is_whole(image));
            CHECK(mismatch(render(settled, second), image) == "");
        }
    }
}

TEST_CASE("an empty picture is given its cause") {
    CHECK(reason_holds(stage(), "no geometry"));
    CHECK(reason_holds(stage({card(red, 1, {0, 0, 9})}), "behind the camera"));
    CHECK(reason_holds(stage({card(red, 1, {0, 0, 4.95})}), "near plane"));
    CHECK(reason_holds(stage({card(red, 1, {30, 0, 0})}), "off screen"));
    CHECK(reason_holds(stage({card(red, 0.001)}), "too small"));
    CHECK(reason_holds(stage({{.mesh = sphere({.radius = 20})}}), "culled"));

    Scene scene = stage({card(red)});
    scene.objects[0].material.texture = Texture(Image(1, 1, {255, 0, 0, 0}));
    CHECK(reason_holds(scene, "transparent"));
    scene.objects[0].material = {.opacity = 0};
    CHECK(reason_holds(scene, "transparent"));
    scene.objects[0].material = {.color = {0, 0, 0}};
    CHECK(reason_holds(scene, "background's color"));
    CHECK(reason_holds(stage({{.parts = {{.mesh = cube(), .visible = false}}}}), "hidden"));
}

}  // namespace test
