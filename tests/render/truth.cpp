// What a frame says of itself, and of what lies at a pixel, agrees with its picture.
#include <stdexcept>

#include "stage.hpp"

namespace test {
namespace {

/// Clear in its left half.
Texture half_clear() {
    Image image(16, 16, white_pixel);
    for (int i = 0; i < 128; ++i) image.at(i % 8, i / 8).a = 0;
    return Texture(image, Wrap::clamp, Wrap::clamp);
}

TEST_CASE("depth, ids and picking go through holes and invisible faces") {
    Scene scene = stage({card(blue, 4, {0, 0, -1}), card(red, 2)});
    Material& front = scene.objects[1].material;
    bool right_half_shows = true;
    SUBCASE("a cut-out") { front.texture = half_clear(), front.alpha_cutoff = 0.5F; }
    SUBCASE("a clear texel") { front.texture = half_clear(); }
    SUBCASE("a discarded fragment") {
        front.fragment_shader = [](const Fragment& fragment) {
            return fragment.pixel.x < 20 ? std::nullopt : std::optional(fragment.color);
        };
    }
    SUBCASE("no opacity") { front.opacity = 0, right_half_shows = false; }
    SUBCASE("an alpha under the cutoff") { front.opacity = 0.3F, front.alpha_cutoff = 0.5F, right_half_shows = false; }
    for (Renderer& renderer : renderers_of_every_path()) {
        INFO(renderer.isa());
        const Survey survey = renderer.survey(scene);
        for (const int x : {14, 25}) {
            CAPTURE(x);
            const bool shows = x > 20 && right_half_shows;
            CHECK(renderer.render(scene).at(x, 20) == (shows ? red_pixel : blue_pixel));
            CHECK(survey.objects[20 * 40 + x] == (shows ? 2 : 1));
            CHECK(survey.depth[20 * 40 + x] == doctest::Approx(shows ? 5 : 6));
            CHECK(renderer.pick(scene, x, 20).value_or(Pick{.object = 9}).object == (shows ? 1 : 0));
        }
    }
}

TEST_CASE("a texture that is drawn opaque keeps its mean color far away, whatever its alpha channel holds") {
    Image image(64, 64, red_pixel);
    for (int i = 0; i < 64 * 64; i += 2) image.pixels()[i] = {0, 0, 255, 0};
    Scene scene = stage({card(white, 0.4)});
    scene.objects[0].material.texture = Texture(image);
    scene.objects[0].material.alpha_cutoff = 0;
    const Pixel far = render(scene).at(20, 20);
    CHECK((std::abs(far.r - 128) <= 1 && far.g == 0 && std::abs(far.b - 128) <= 1 && far.a == 255));
}

TEST_CASE("a floor a million wide takes a projected shadow, and puts none on what stands on it") {
    const auto picture = [](double width) {
        Scene scene = stage(
            {card(white, width),
             {.mesh = cube({.size = 2}), .material = unlit(red), .position = {0, 1, 0}, .shadow = Shadow::projected}},
            80, 60);
        scene.objects[0].rotation.x = -90;
        scene.camera.position = Vec3{2, 3, 5};
        scene.lights = {{.direction = Vec3{1, -1, 1}}};
        return render(scene);
    };
    const Image small = picture(20);
    const Pixel shadow{128, 128, 128, 255}, darker{127, 127, 127, 255};
    const auto shadowed = [&](const Image& image) { return count_of(image, shadow) + count_of(image, darker); };
    REQUIRE((count_of(small, red_pixel) > 200 && shadowed(small) > 100));
    for (const double width : {1e5, 1e6}) {
        CAPTURE(width);
        const Image wide = picture(width);
        CHECK(count_of(wide, red_pixel) == count_of(small, red_pixel));
        CHECK(shadowed(wide) == shadowed(small));
    }
}

TEST_CASE("a shader that throws leaves no counts for the next frame") {
    const Scene good = stage({{.mesh = sphere({.radius = 2})}, card(red, 9, {0, 0, 3})}, 300, 100);
    Scene bad = good;
    bad.objects[1].material.fragment_shader = [](const Fragment&) -> Color { throw std::domain_error("pixel"); };
    for (const int threads : {1, 3}) {
        Renderer renderer({.threads = threads, .skip_hidden = false});
        renderer.render(good);
        const FrameStats before = renderer.stats();
        CHECK_THROWS_AS(renderer.render(bad), std::domain_error);
        renderer.render(good);
        CHECK(before.drawn > 2);
        CHECK(renderer.stats().drawn == before.drawn);
        CHECK(renderer.stats().triangles == before.triangles);
    }
}

}  // namespace
}  // namespace test
