// What a picture must show, on scenes that can be worked out by hand.
#include "stage.hpp"

namespace test {
namespace {

/// A sheet of triangles that more than fills the stage. With a `step` of 0.05, corners fall on pixel centres.
Mesh crumpled_sheet(Dice& dice, float step) {
    MeshData data = grid({.width = 6, .height = 6, .segments = 12, .rings = 12}).data();
    for (Vec3f& position : data.positions) {
        position.x += step * std::round(dice.between(-0.1F, 0.1F) / step);
        position.y += step * std::round(dice.between(-0.1F, 0.1F) / step);
    }
    return Mesh(std::move(data));
}

/// A white floor in the plane y = 0, seen from above at 10 pixels a unit, under a light that falls at 45 degrees.
Scene floor_from_above() {
    Object floor = card(white, 10);
    floor.rotation = {-90, 0, 0};
    Scene scene = stage({floor}, 80, 80);
    scene.camera = {.position = Vec3{0, 5, 0}, .up = {0, 0, -1}, .scale = 1, .projection = Projection::orthographic};
    scene.lights = {{.direction = Vec3{1, -1, 0}}};
    return scene;
}

}  // namespace

TEST_CASE("a point lands at h = x * (s / z), times 14.25") {
    Scene scene = stage(
        {{.mesh = mesh_of({{1, 0.5, 4}}, Topology::points), .material = unlit(red), .space = Space::camera}}, 640, 480);
    scene.camera.scale.reset();
    const Image image = render(scene);
    CHECK(image.at(498, 150) == red_pixel);  // 320 + 14.25 * 12.5, and 240 - 14.25 * 6.25
    CHECK(count_of(image, red_pixel) == 1);
}

TEST_CASE("a centre on a top or left edge is covered, and one on a bottom or right edge is not") {
    const Mesh box = mesh_of({{2.5, 3.5, 0}, {7.5, 3.5, 0}, {7.5, 6.5, 0}, {2.5, 6.5, 0}}, Topology::fan);
    const Image image = render(stage({{.mesh = box, .space = Space::screen}}));
    CHECK(count_of(image, white_pixel) == 5 * 3);
    CHECK(image.at(2, 3) == white_pixel);
    CHECK(image.at(6, 5) == white_pixel);
}

TEST_CASE("faces that share edges cover each sample once") {
    Dice dice(first_seed());
    for (const float step : {0.05F, 0.0125F, 0.001F}) {
        for (const Visibility visibility : {Visibility::exact, Visibility::painter}) {
            for (const int samples : {1, 4}) {
                Scene scene = stage({{.mesh = crumpled_sheet(dice, step), .material = unlit(white, 0.4F)}});
                scene.visibility = visibility;
                scene.image.samples = samples;
                CHECK(count_of(render(scene), {102, 102, 102, 255}) == 40 * 40);
                scene.objects[0].material.opacity = 1;
                CHECK(count_of(render(scene), white_pixel) == 40 * 40);
            }
        }
    }
}

TEST_CASE("a closed mesh seen from inside has no crack where the near plane cuts it") {
    Scene scene = stage({{.mesh = sphere({.radius = 3}), .material = unlit(white, 0.4F), .position = {1, 2, 4}}});
    scene.objects[0].material.cull = Cull::none;
    scene.camera.scale = 0.1;
    scene.camera.near = 0.01;
    CHECK(count_of(render(scene), {102, 102, 102, 255}) == 40 * 40);
}

TEST_CASE("at equal depth the later face is on top") {
    for (const Visibility visibility : {Visibility::exact, Visibility::painter}) {
        Scene scene = stage({card(red), card(blue), card(green)});
        scene.visibility = visibility;
        for (Object& object : scene.objects) object.rotation = {20, 30, 0};
        const Image opaque = render(scene);
        CHECK(count_of(opaque, green_pixel) > 250);
        CHECK(count_of(opaque, green_pixel) + count_of(opaque, black_pixel) == 40 * 40);

        scene.objects[0].material.opacity = scene.objects[2].material.opacity = 0.4F;
        CHECK(count_of(render(scene), {0, 102, 153, 255}) == count_of(opaque, green_pixel));
    }
}

TEST_CASE("four samples are averaged by their alpha") {
    Scene scene = stage({card(red, 2, {0.05, 0, 0})});
    scene.image.samples = 4;
    CHECK(render(scene).at(10, 20) == Pixel{128, 0, 0, 255});
    scene.image.background = {0, 0, 0, 0};
    CHECK(render(scene).at(10, 20) == Pixel{255, 0, 0, 128});
}

TEST_CASE("a line shows on the face where it lies, and not behind one") {
    const Mesh lines = mesh_of({{-0.8F, -0.6F, 0}, {0.7F, 0.8F, 0}, {-0.8F, 0.5, 0}, {0.8F, 0.3F, 0}}, Topology::lines);
    for (const Vec3& rotation : {Vec3{0, 0, 0}, Vec3{50, 0, 0}, Vec3{20, -60, 10}}) {
        Scene scene = stage({{.mesh = lines, .material = unlit(red), .rotation = rotation}});
        const int whole = count_of(render(scene), red_pixel);
        REQUIRE(whole > 15);
        scene.objects.push_back(card(white, 3));
        scene.objects[1].rotation = rotation;
        CHECK(count_of(render(scene), red_pixel) == whole);
        scene.objects[1].position.z = 0.7;
        scene.objects[1].scale = {2, 2, 2};
        CHECK(count_of(render(scene), red_pixel) == 0);
    }
}

TEST_CASE("a quad's wire has no diagonal, and strokes are as wide as asked") {
    Scene scene = stage({{.mesh = cube({.size = 2}), .material = {.draw = Draw::wire}}});
    CHECK(render(scene).at(20, 20) == black_pixel);
    CHECK(count_of(render(scene), white_pixel) > 80);
    scene.objects = {{.mesh = mesh_of({{0, 0, 0}}, Topology::points), .material = {.point_size = 6}}};
    CHECK(count_of(render(scene), white_pixel) == 6 * 6);
    scene.objects = {{.mesh = mesh_of({{-9, 0, 0}, {9, 0, 0}}, Topology::lines), .material = {.line_width = 4}}};
    CHECK(count_of(render(scene), white_pixel) == 40 * 4);
}

TEST_CASE("shadows halve the floor's brightness once, however many overlap") {
    Scene scene = floor_from_above();
    for (const double height : {2.0, 2.5}) {
        scene.objects.push_back(card(red, 1, {-2, height, 0}));
        scene.objects.back().rotation = {-90, 0, 0};
        scene.objects.back().shadow = Shadow::projected;
    }
    const Image image = render(scene);
    const Pixel shade = image.at(42, 40);
    CHECK(std::abs(shade.g - 127.5) < 1);
    CHECK(count_of(image, shade) == 15 * 10);
    CHECK(count_of(image, white_pixel) == 80 * 80 - 15 * 10 - 10 * 10);

    scene.lights[0].direction = Vec3{1, 1, 0};
    CHECK(count_of(render(scene), white_pixel) == 80 * 80 - 10 * 10);
}

TEST_CASE("a texture has v = 0 at the bottom, and far away fades to its mean") {
    Image texels(2, 2, white_pixel);
    texels.at(0, 0) = red_pixel, texels.at(0, 1) = blue_pixel, texels.at(1, 1) = green_pixel;
    Scene scene = stage({card(white)});
    scene.objects[0].material.texture = Texture(texels);
    scene.objects[0].material.filter = Filter::nearest;
    const Image image = render(scene);
    CHECK(image.at(12, 12) == red_pixel);
    CHECK(image.at(12, 27) == blue_pixel);
    CHECK(count_of(image, green_pixel) == 10 * 10);

    Image checks(128, 128, black_pixel);
    for (int y = 0; y < 128; ++y) {
        for (int x = y % 2; x < 128; x += 2) checks.at(x, y) = {200, 200, 200, 255};
    }
    scene.objects[0].material = {.texture = Texture(checks), .shading = Shading::unlit};
    CHECK(count_of(render(scene), {100, 100, 100, 255}) == 20 * 20);
}

TEST_CASE("screen-space objects are painted last, inside their clip rectangle") {
    Object panel = card(red, 100, {20, 20, 0});
    panel.space = Space::screen;
    panel.clip = Rect{5, 10, 25, 13};
    const Image image = render(stage({panel, card(white, 9, {0, 0, 4})}));
    CHECK(count_of(image, red_pixel) == 20 * 3);
    CHECK(image.at(5, 10) == red_pixel);
}

TEST_CASE("stop_after paints the first faces of the painter's order that are not culled") {
    const Mesh face = mesh_of({{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}});
    Scene scene = stage({{.mesh = face, .material = unlit(red), .position = {0, 0, 1}},
                         {.mesh = face, .material = {.cull = Cull::front}, .position = {0, 0, -2}},
                         {.mesh = face, .material = unlit(green), .position = {0, 0, -1}},
                         {.mesh = face, .material = unlit(blue)}});
    std::size_t faces = 0;
    for (const Pixel& expected : {black_pixel, green_pixel, blue_pixel, red_pixel, red_pixel}) {
        scene.stop_after = faces++;
        CHECK(render(scene).at(20, 20) == expected);
    }
}

TEST_CASE("a survey gives the depth and the object at each pixel's centre") {
    const Survey survey = Renderer().survey(stage({card(red, 1, {0, 0, 1}), {}, card(green, 3)}, 48, 40));
    REQUIRE(survey.depth.size() == 48 * 40);
    const int middle = 20 * 48 + 24;
    CHECK(survey.objects[middle] == 1);
    CHECK(survey.depth[middle] == doctest::Approx(4));
    CHECK(survey.objects[middle + 12] == 3);
    CHECK(survey.depth[middle + 12] == doctest::Approx(5));
    CHECK(survey.objects[0] == 0);
    CHECK(survey.depth[0] > 3e38);
}

}  // namespace test
