// Point lights, spots, fog and shadows, against numbers worked on paper and rays cast in doubles.
#include "geometry/vector.hpp"
#include "stage.hpp"

namespace test {
namespace {

/// The stage's middle pixel looks at the origin.
Scene lit_wall(const Light& light, Shading shading = Shading::phong) {
    Scene scene = stage({{.mesh = rectangle({.width = 4, .height = 4}), .material = {.shading = shading}}}, 41, 41);
    scene.ambient = 0;
    scene.lights = {light};
    return scene;
}

int red_at(const Scene& scene, int x = 20, int y = 20) { return render(scene).at(x, y).r; }

/// A wall of this width, a ball 1 in front of it, and a light that throws its shadow to the side.
Scene ball_before_wall(Light light, Shading shading, double width = 6) {
    light.shadows = true;
    Scene scene = lit_wall(light, shading);
    scene.ambient = 0.2F;
    scene.objects[0].scale = {width / 4, width / 4, 1};
    scene.objects.push_back({.mesh = sphere({.radius = 0.4, .segments = 32}), .position = {-1, 0, 1}});
    return scene;
}

Scene without_shadows(Scene scene) {
    scene.lights[0].shadows = false;
    return scene;
}

}  // namespace

TEST_CASE("a point light gives color * strength / d^2, within its range and its cone") {
    Light lamp{.color = white, .strength = 2, .position = Vec3{0, 0, 2}};
    CHECK(red_at(lit_wall(lamp)) == doctest::Approx(127.5).epsilon(0.005));
    CHECK(red_at(lit_wall(lamp), 35) == 65);  // 2 / 2.5^2 * 0.8
    lamp.range = 2.5;
    CHECK(red_at(lit_wall(lamp)) == 75);  // 0.5 * (1 - 0.8^4)
    CHECK(red_at(lit_wall(lamp), 36) == 0);
    lamp.range.reset(), lamp.direction = Vec3{0, 0, -1}, lamp.cone = Cone{0, 60};
    CHECK(red_at(lit_wall(lamp), 35) == 24);  // t = (0.8 - 0.5) / 0.5
    lamp.cone = Cone{10, 30};
    CHECK(red_at(lit_wall(lamp), 35) == 0);
}

TEST_CASE("flat shading takes a point light at a face's middle, and Gouraud at its corners") {
    const Light lamp{.color = white, .strength = 0.8F, .position = Vec3{0, 0, 1}};
    CHECK(red_at(lit_wall(lamp, Shading::flat), 5, 30) == 204);
    CHECK(red_at(lit_wall(lamp, Shading::gouraud)) == 8);  // 0.8 / 3^2 / 3
}

TEST_CASE("fog grows evenly with z, on every shading and on lines") {
    for (const Draw draw : {Draw::fill, Draw::wire}) {
        Scene scene = stage({card(white)});
        scene.objects[0].material.draw = draw;
        scene.image.background = blue;
        scene.fog = Fog{4, 8};
        const Image image = render(scene);
        CHECK(count_of(image, {191, 191, 255, 255}) == 1600 - count_of(image, blue_pixel));
        CHECK(count_of(image, blue_pixel) < 1550);
    }
}

TEST_CASE("a shadow takes all of a light where a ray to it is blocked, and changes no other pixel") {
    const Vec3 ball{-1, 0, 1};
    const Light sun{.direction = Vec3{1.3, 0.2, -1}};
    const Light lamp{.strength = 6, .position = Vec3{-3, -0.2, 2.5}};
    const Light near_lamp{.strength = 4, .position = Vec3{-1.8, 0, 1.6}};
    const Light spot{.direction = Vec3{1, 0, -0.8}, .strength = 6, .position = lamp.position, .cone = Cone{20, 40}};
    const std::tuple<Light, Shading, double> cases[]{{sun, Shading::flat, 6},        {sun, Shading::gouraud, 6},
                                                     {sun, Shading::toon, 1e5},      {lamp, Shading::phong, 6},
                                                     {near_lamp, Shading::phong, 4}, {spot, Shading::phong, 40}};
    for (const auto& [light, shading, width] : cases) {
        const Scene scene = ball_before_wall(light, shading, width);
        const Image image = render(scene), open = render(without_shadows(scene));
        const Survey seen = Renderer().survey(scene);
        int dark = 0, wrong = 0;
        for (int i = 0; i < 41 * 41; ++i) {
            const int x = i % 41, y = i / 41;
            const Vec3 point{(x - 20) / 10.0, (20 - y) / 10.0, 0};
            const Vec3 toward = unit(light.position ? *light.position - point : -light.direction.value_or(Vec3{}));
            const double miss = length(cross(ball - point, toward));
            if (seen.objects[i] != 1 || std::abs(miss - 0.4) < 0.03) continue;
            dark += miss < 0.4 ? 1 : 0;
            wrong += std::abs(image.at(x, y).r - (miss < 0.4 ? 51 : open.at(x, y).r)) > 1 ? 1 : 0;
        }
        const double floor_width = width;
        CAPTURE(floor_width);
        CHECK(dark > 40);
        CHECK(wrong == 0);
    }
}

TEST_CASE("a coarse ball does not shadow its own lit side") {
    Scene scene = stage({{.mesh = sphere({.radius = 1.8}), .material = {.shading = Shading::phong}}});
    scene.lights = {{.direction = Vec3{1, -0.4, -0.3}, .shadows = true}};
    CHECK(mismatch(render(without_shadows(scene)), render(scene), {.levels = 3}) == "");
}

TEST_CASE("a shadow starts at the foot of what casts it") {
    Scene scene = lit_wall({.direction = Vec3{1, 0, -1}, .shadows = true});
    scene.camera.scale = 20;  // a pixel is 1/200
    scene.objects.push_back({.mesh = cube(), .position = {-0.5, 0, 0.5}});
    CHECK(red_at(scene, 21) == 0);
    CHECK(red_at(without_shadows(scene), 21) == 144);
}

TEST_CASE("a cut-out casts its holes, and glass casts nothing") {
    Image half_clear(2, 1, white_pixel);
    half_clear.at(1, 0).a = 0;
    Scene scene = lit_wall({.direction = Vec3{0, -1, -1}, .color = white, .shadows = true});
    scene.objects.push_back(
        {.mesh = rectangle({.width = 2}),
         .material = {.texture = Texture(half_clear), .filter = Filter::nearest, .alpha_cutoff = 0.5F},
         .position = {0, 2, 2}});
    CHECK(red_at(scene, 15) == 0);
    CHECK(red_at(scene, 25) == 180);
    scene.objects[1].material = {.shading = Shading::physical, .transmission = 1};
    CHECK(red_at(scene, 15) == 180);
}

TEST_CASE("lights that make no sense, and too many, are refused with their cause") {
    const auto refused = [](const char* words, const std::vector<Light>& lights) {
        Scene scene = stage();
        scene.lights = lights;
        return complains(words, [&] { render(scene); });
    };
    CHECK(refused("needs a position", {{.cone = Cone{}}}));
    CHECK(refused("strength", {{.strength = NAN}}));
    CHECK(refused("range", {{.position = Vec3{}, .range = 0.0}}));
    CHECK(refused("limit of 16", std::vector<Light>(17, {.shadows = true})));
    CHECK(refused("limit of 4096", std::vector<Light>(4097)));
    Scene scene = stage();
    scene.fog = Fog{2, 2};
    CHECK(complains("fog", [&] { render(scene); }));
}

}  // namespace test
