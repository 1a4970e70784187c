// Seeded scenes, held pixel by pixel to the ray caster in oracle.cpp.
#include "oracle_scenes.hpp"

namespace test {
namespace {

/// Empty when every pixel is right.
std::string first_wrong_pixel(const Scene& scene, double time, const Image& image,
                              const std::vector<KnownTexture>& textures = {}) {
    const Oracle oracle(scene, time, textures);
    // A blend may round to a byte at each layer.
    const auto is_opaque = [](const Object& object) { return object.material.opacity == 1; };
    double levels = std::all_of(scene.objects.begin(), scene.objects.end(), is_opaque) ? 0.75 : 2;
    // So is each sample before they are averaged, and each mip level.
    levels += (scene.image.samples > 1 ? 0.5 : 0) + (textures.empty() ? 0 : 1.5);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (oracle.allows(x, y, image.at(x, y), levels)) continue;
            using std::to_string;
            const Vec3 color = oracle.color_of(x, y);
            return to_string(x) + "," + to_string(y) + " is " + toString(image.at(x, y)).c_str() + ", not " +
                   to_string(color.x) + ", " + to_string(color.y) + ", " + to_string(color.z);
        }
    }
    return "";
}

}  // namespace

TEST_CASE("random triangles look as a ray caster sees them") {
    Renderer renderer({.threads = 1});
    std::vector<Renderer> others = renderers_of_every_path();
    std::size_t drawn = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + 60; ++seed) {
        CAPTURE(seed);
        const Scene scene = triangle_scene(seed);
        const double time = seed % 3 * 0.7;
        const Image& image = renderer.render(scene, time);
        CHECK(first_wrong_pixel(scene, time, image) == "");
        for (Renderer& other : others) {
            INFO(other.isa(), " with ", other.threads(), " threads");
            CHECK(mismatch(image, other.render(scene, time)) == "");
        }
        drawn += renderer.stats().drawn;
    }
    CHECK(drawn > 300);
}

TEST_CASE("four samples, textures, lines and points look as a ray caster sees them") {
    Renderer renderer({.threads = 1});
    for (unsigned seed = first_seed(); seed < first_seed() + 16; ++seed) {
        CAPTURE(seed);
        std::vector<KnownTexture> textures;
        const Scene sampled = sampled_scene(seed), textured = textured_scene(seed, textures),
                    strokes = stroke_scene(seed);
        CHECK(first_wrong_pixel(sampled, 0, renderer.render(sampled)) == "");
        CHECK(first_wrong_pixel(textured, 0, renderer.render(textured), textures) == "");
        CHECK(first_wrong_pixel(strokes, 0, renderer.render(strokes)) == "");
    }
}

TEST_CASE("the ray caster notices a sample too few, another filter and a wider line") {
    const auto notices = [](const Scene& scene, const std::vector<KnownTexture>& textures, const auto& change) {
        Scene changed = scene;
        for (Object& object : changed.objects) change(changed, object.material);
        return !first_wrong_pixel(scene, 0, render(changed), textures).empty();
    };
    std::vector<KnownTexture> textures;
    const Scene textured = textured_scene(1, textures);
    CHECK(notices(sampled_scene(1), {}, [](Scene& scene, Material&) { scene.image.samples = 1; }));
    CHECK(notices(textured, textures, [](Scene&, Material& material) { material.filter = Filter::nearest; }));
    CHECK(notices(stroke_scene(1), {}, [](Scene&, Material& material) { material.line_width += 0.25F; }));
}

TEST_CASE("hundreds of translucent layers that cut through each other blend in each pixel's own order") {
    Dice dice(1);
    Scene scene = stage({}, 10, 6);
    scene.camera.target = Vec3{};
    scene.lights.clear();
    const Mesh sheet({.positions = {{-3, -2, 0}, {3, -2, 0}, {0, 4, 0}}, .normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}});
    for (int layer = 0; layer < 300; ++layer) {
        scene.objects.push_back({.mesh = sheet,
                                 .material = unlit(dice.color(), 0.3F),
                                 .position = dice.place(0.05F),
                                 .rotation = dice.place(40)});
    }
    CHECK(first_wrong_pixel(scene, 0, render(scene)) == "");

    Scene by_whole_faces = scene;
    by_whole_faces.visibility = Visibility::painter;
    CHECK(first_wrong_pixel(scene, 0, render(by_whole_faces)) != "");
}

}  // namespace test
