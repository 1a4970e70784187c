// A story agrees with the picture, and its own numbers lead to its end.
#include <pinhole/explain.hpp>
#include <sstream>

#include "geometry/vector.hpp"
#include "render/any_scene.hpp"
#include "render/oracle_scenes.hpp"

namespace test {
namespace {

bool is_near(const Color& p, const Color& q, float by) {
    return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)}) <= by;
}

Color color_of(const Pixel& p) {
    const auto part = [](int byte) { return static_cast<float>(byte) / 255; };
    return {part(p.r), part(p.g), part(p.b), part(p.a)};
}

Color weighted(const Color& c) { return {c.r * c.a, c.g * c.a, c.b * c.a, c.a}; }

Color plus(const Color& p, const Color& q, float by) {
    return {p.r + q.r * by, p.g + q.g * by, p.b + q.b * by, p.a + q.a * by};
}

void check_samples(const Explanation& told) {
    Color mean{0, 0, 0, 0};
    for (const SampleStory& sample : told.samples) {
        Color color = weighted(color_of(sample.opaque_color));
        for (const BlendStory& step : sample.blends) {
            CHECK(is_near(plus(weighted(step.color), color, 1 - step.color.a), weighted(step.result), 2.0F / 255));
            color = weighted(step.result);
        }
        CHECK(is_near(color, weighted(color_of(sample.color)), 1.0F / 255));
        mean = plus(mean, weighted(color_of(sample.color)), 1 / static_cast<float>(told.samples.size()));
    }
    CHECK(is_near(mean, weighted(color_of(told.color)), 1.0F / 255));
    if (told.samples.size() == 1) CHECK(told.samples[0].color == told.color);
}

/// color = base * texel * light + highlight
void check_shading(const FaceStory& face, const FillStory& fill) {
    if (face.material.fragment_shader || (face.shading == Shading::gouraud && face.material.specular != 0)) return;
    LightingStory by{.light = {1, 1, 1}};
    if (face.shading != Shading::unlit && face.shading != Shading::gouraud)
        by = fill.lighting ? *fill.lighting : face.lighting.value();
    const Color texel = fill.texel.value_or(Color{});
    CHECK(is_near(
        fill.color,
        {fill.base.r * texel.r * by.light.x + by.highlight.x, fill.base.g * texel.g * by.light.y + by.highlight.y,
         fill.base.b * texel.b * by.light.z + by.highlight.z, fill.color.a},
        1e-3F));
}

void check_face(const Explanation& told, const FaceStory& face) {
    CHECK((face.cause == Cause::none) == (face.fate == Fate::visible || face.fate == Fate::blended));
    for (const FillStory& fill : face.fills) {
        check_shading(face, fill);
        for (const SpanStory& span : fill.spans) CHECK((span.left <= told.x && told.x < span.right));
    }
    if (face.space == Space::screen) return;
    for (const CornerStory& corner : face.corners) {
        CHECK(dot(corner.world - told.eye, told.up) == doctest::Approx(corner.camera.y).epsilon(1e-4));
        if (corner.snapped && told.camera.projection == Projection::perspective)
            CHECK(corner.h == corner.camera.x * (50 / corner.camera.z));
    }
    const double facing = dot(unit(face.cross_product), unit(face.to_eye));
    if (std::abs(facing) > 1e-3) CHECK(((facing > 0) != face.flipped) == face.sees_front);
    if (face.place) CHECK(*face.place < told.faces_painted);
}

void check_text(const Explanation& told) {
    std::istringstream text(to_text(told));
    for (std::string line; std::getline(text, line);) {
        if (line.size() > 76 || line.find("nan") != std::string::npos || line.ends_with('=')) FAIL_CHECK(line);
    }
}

TEST_CASE("in seeded scenes, a story ends in the rendered pixel") {
    Renderer renderer({.threads = 1});
    int faces = 0, blends = 0, shadows = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 80; ++seed) {
        const Scene scene = any_scene(seed);
        const Image& image = renderer.render(scene, 0.5);
        Dice dice(seed);
        for (int i = 0; i < 12; ++i) {
            const int x = image.width() / 4 + dice.below(image.width() / 2), y = dice.below(image.height());
            INFO("seed ", seed, ", pixel ", x, ",", y);
            const Explanation told = explain_pixel(scene, x, y, 0.5);
            CHECK(told.color == image.at(x, y));
            check_samples(told);
            for (const FaceStory& face : told.faces) check_face(told, face);
            check_text(told);
            faces += static_cast<int>(told.faces.size());
            blends += static_cast<int>(told.samples[0].blends.size());
            shadows += static_cast<int>(told.shadows.size());
        }
    }
    CHECK((faces > 500 && blends > 50 && shadows > 0));
}

std::vector<std::pair<std::size_t, std::size_t>> faces_of(const std::vector<Oracle::Hit>& hits) {
    std::vector<std::pair<std::size_t, std::size_t>> faces;
    faces.reserve(hits.size());
    for (const Oracle::Hit& hit : hits) faces.emplace_back(hit.object, hit.face);
    return faces;
}

/// `beside` is the same face a fiftieth of a pixel away, which shows how much snapping may matter.
void check_against_hit(const FaceStory& face, const Oracle::Hit& hit, const std::vector<Oracle::Hit>& beside) {
    double depth_slack = 1e-4, color_slack = 1e-3;
    for (const Oracle::Hit& other : beside) {
        depth_slack += std::abs(other.depth - hit.depth);
        color_slack += length(other.color - hit.color);
    }
    CHECK(std::abs(face.depth - hit.depth) <= depth_slack);
    CHECK(face.key == doctest::Approx(hit.key).epsilon(1e-4));
    for (int k = 0; k < 3; ++k) CHECK(length(face.corners.at(k).world - hit.corners[k]) < 1e-5);
    const Color told = face.fills.at(0).color;
    const Vec3 shown{std::min(told.r, 1.0F), std::min(told.g, 1.0F), std::min(told.b, 1.0F)};
    CHECK(length(shown - hit.color) <= color_slack);
    CHECK(told.a == doctest::Approx(hit.alpha));
}

TEST_CASE("a story has the faces, depths, keys, corners and colors that a ray caster finds") {
    int faces = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 40; ++seed) {
        const Scene scene = triangle_scene(seed);
        const Oracle oracle(scene, 0.7);
        Dice dice(seed);
        for (int i = 0; i < 8; ++i) {
            const int x = dice.below(scene.image.width), y = dice.below(scene.image.height);
            INFO("seed ", seed, ", pixel ", x, ",", y);
            const auto hits_at = [&](double dx, double dy) {
                return oracle.hits_at({x + 0.5 + dx, y + 0.5 + dy}, {x + 0.5 + dx, y + 0.5 + dy});
            };
            const std::vector<Oracle::Hit> hits = hits_at(0, 0);
            const std::array around{hits_at(0.02, 0), hits_at(-0.02, 0), hits_at(0, 0.02), hits_at(0, -0.02)};
            if (std::ranges::any_of(around, [&](const auto& near) { return faces_of(near) != faces_of(hits); }))
                continue;  // on an edge

            const Explanation told = explain_pixel(scene, x, y, 0.7);
            CHECK(told.faces.size() - std::ranges::count(told.faces, Fate::culled, &FaceStory::fate) == hits.size());
            bool is_covered = false;
            for (std::size_t k = hits.size(); k-- > 0; ++faces) {
                const Oracle::Hit& hit = hits[k];
                const auto face = std::ranges::find_if(
                    told.faces, [&](const FaceStory& any) { return any.object == hit.object && any.face == hit.face; });
                REQUIRE(face != told.faces.end());
                CHECK(face->fate == (is_covered ? Fate::hidden : hit.alpha < 1 ? Fate::blended : Fate::visible));
                check_against_hit(*face, hit, {around[0][k], around[1][k], around[2][k], around[3][k]});
                is_covered = is_covered || hit.alpha == 1;
            }
        }
    }
    CHECK(faces > 100);
}

TEST_CASE("a pixel in a shadow names the face that casts it") {
    // The light comes from the right, past a card that is beside the line of sight. The first card shadows nothing.
    Scene scene = stage({card(white, 4), card(blue, 0.5, {-1, 0, 1}), card(red, 0.5, {1, 0, 1})});
    Light light{.direction = Vec3{-1, 0, -1}, .shadows = true};
    Material& wall = scene.objects[0].material;
    wall.shading = Shading::flat;
    scene.objects[2].name = "card";
    SUBCASE("a sun") {}
    SUBCASE("a lamp") { light.direction.reset(), light.position = Vec3{2, 0, 2}; }
    SUBCASE("a lamp with a face behind it") {
        light.direction.reset(), light.position = Vec3{2, 0, 2};
        scene.objects[1].position = {3, 0, 3};
    }
    SUBCASE("through a hole") {
        scene.objects[1].position = {2, 0, 2};
        scene.objects[1].material.texture = Texture(Image(2, 2, Pixel{0, 0, 0, 0}));
        scene.objects[1].material.alpha_cutoff = 0.5F;
    }
    SUBCASE("gouraud") { wall.shading = Shading::gouraud; }
    SUBCASE("physical") { wall.shading = Shading::physical, scene.environment_strength = 0; }
    scene.lights = {Light{}, light};
    const Explanation told = explain_pixel(scene, 20, 20);
    const std::vector<Blocker>& blockers = told.faces.at(0).blockers;
    REQUIRE(blockers.size() == 1);
    CHECK((blockers[0].light == 1 && blockers[0].object == 2 && blockers[0].face == 0 && blockers[0].unshadowed == 0));
    CHECK(blockers[0].distance == doctest::Approx(std::sqrt(2)).epsilon(0.02));
    CHECK(to_chapters(told, 200)[0].text.find("in the shadow of object 2 \"card\", face 0") != std::string::npos);
    CHECK(explain_pixel(scene, 20, 5).faces.at(0).blockers.empty());
}

TEST_CASE("every pixel that a shadow darkens, its edge too, names a blocker") {
    Scene scene = stage(
        {{.mesh = rectangle({.width = 9, .height = 9})}, {.mesh = sphere({.radius = 0.4}), .position = {1.5, 0, 1}}},
        16, 16);
    scene.lights = {{.direction = Vec3{-1.5, 0, -1}, .shadows = true}};
    const Image image = render(scene);
    int dark = 0;
    for (int i = 0; i < 16 * 16; i += 3) {
        if (image.pixels()[i] == image.at(0, 0)) continue;
        CAPTURE(i);
        const Explanation told = explain_pixel(scene, i % 16, i / 16);
        CHECK((told.faces.at(0).blockers.size() == 1 && told.faces[0].blockers[0].object == 1));
        ++dark;
    }
    CHECK(dark > 10);
}

/// What becomes of the first object's face over the middle of the stage.
std::pair<Fate, Cause> fate_in(const Scene& scene) {
    const Explanation told = explain_pixel(scene, 21, 22);
    for (const auto* faces : {&told.faces, &told.misses}) {
        const auto face = std::ranges::find(*faces, 0U, &FaceStory::object);
        if (face != faces->end()) return {face->fate, face->cause};
    }
    FAIL("the object is in no story");
    return {};
}

TEST_CASE("each way of losing a face has its fate and cause") {
    Scene scene = stage({card(red)});
    Object& object = scene.objects[0];
    std::pair expected{Fate::visible, Cause::none};
    SUBCASE("as it is") {}
    SUBCASE("glass") { object.material.opacity = 0.5F, expected = {Fate::blended, Cause::none}; }
    SUBCASE("no alpha") { object.material.opacity = 0, expected = {Fate::hidden, Cause::transparent}; }
    SUBCASE("fronts culled") { object.material.cull = Cull::front, expected = {Fate::culled, Cause::faces_eye}; }
    SUBCASE("turned round") {
        object.material.cull = Cull::back, object.rotation.y = 180, expected = {Fate::culled, Cause::faces_away};
    }
    SUBCASE("covered") { scene.objects.push_back(card(blue, 2, {0, 0, 1})), expected = {Fate::hidden, Cause::covered}; }
    SUBCASE("stopped") { scene.stop_after = 0, expected = {Fate::hidden, Cause::not_yet_painted}; }
    SUBCASE("too near") { object.position.z = 4.95, expected = {Fate::missed, Cause::before_near_plane}; }
    SUBCASE("behind") { object.position.z = 6, expected = {Fate::missed, Cause::behind_eye}; }
    SUBCASE("aside") { object.position.x = 9, expected = {Fate::missed, Cause::beside}; }
    SUBCASE("clipped") {
        object.space = Space::screen, object.scale = {30, 30, 1}, object.clip = Rect{0, 0, 10, 10};
        expected = {Fate::hidden, Cause::outside_clip};
    }
    CHECK(fate_in(scene) == expected);
}

TEST_CASE("a face shows once stop_after passes its place") {
    Scene scene = stage({{.mesh = sphere(), .rotation = {20, 30, 0}}});
    const Explanation told = explain_pixel(scene, 21, 22);
    CHECK(told.faces_painted == faces_to_paint(scene));
    scene.stop_after = told.faces.at(0).place.value();
    CHECK(render(scene).at(21, 22) == black_pixel);
    ++*scene.stop_after;
    CHECK(render(scene).at(21, 22) == told.color);
    CHECK(debug_pixel(scene, 21, 22).value().face == told.faces[0].face);
}

TEST_CASE("in seeded scenes, a face's place is the count at which the painter has just not reached it") {
    int tried = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 30; ++seed) {
        CAPTURE(seed);
        Scene scene = any_scene(seed);
        scene.stop_after.reset();
        const int x = scene.image.width / 2, y = scene.image.height / 2;
        const Explanation told = explain_pixel(scene, x, y);
        const auto face =
            std::ranges::find_if(told.faces, [](const FaceStory& any) { return any.place && any.corner_count == 3; });
        if (face == told.faces.end()) continue;
        const auto is_waiting = [&](std::size_t stop_after) {
            scene.stop_after = stop_after;
            return std::ranges::any_of(explain_pixel(scene, x, y).faces, [&](const FaceStory& later) {
                return later.place == face->place && later.cause == Cause::not_yet_painted;
            });
        };
        CHECK(is_waiting(face->place.value_or(0)));
        CHECK_FALSE(is_waiting(face->place.value_or(0) + 1));
        ++tried;
    }
    CHECK(tried > 5);
}

TEST_CASE("a thousand layers make a short story") {
    Scene scene = stage({card(white, 2, {0, 0, -1})});
    scene.image.samples = 4;
    for (int i = 0; i < 1000; ++i) {
        scene.objects.push_back(card(red, 2, {0, 0, i / 1000.0}));
        scene.objects.back().material.opacity = 0.01F;
    }
    const Explanation told = explain_pixel(scene, 21, 22);
    CHECK(told.faces.size() == 1001);
    const std::string text = to_text(told);
    CHECK(std::ranges::count(text, '\n') < 600);
    CHECK(text.find("object 0, face 0: visible") != std::string::npos);
}

}  // namespace
}  // namespace test
