// Physical shading, against glTF's formulas in doubles and against what light must do.
#include <functional>
#include <numbers>

#include "geometry/vector.hpp"
#include "stage.hpp"

namespace test {
namespace {

double to_linear(double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); }

/// For a gray: the tone map, sRGB and a byte's scale.
double to_level(double radiance) {
    double x = radiance - (radiance < 0.08 ? radiance - 6.25 * radiance * radiance : 0.04);
    if (x > 0.76) x = 1 - 0.24 * 0.24 / (x - 0.52);
    return 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055);
}

/// A wall that faces the eye, with no light on it yet. The middle pixel looks at the origin.
Scene physical_wall(Material material, int side = 5) {
    material.shading = Shading::physical;
    Scene scene = stage({{.mesh = rectangle({.width = 4, .height = 4}), .material = std::move(material)}}, side, side);
    scene.lights.clear();
    scene.environment = Environment::none();
    return scene;
}

Pixel middle_of(const Scene& scene) { return render(scene).at(scene.image.width / 2, scene.image.height / 2); }

Environment panorama_of(const std::function<Vec3f(const Vec3&)>& radiance, int width = 64) {
    std::vector<Vec3f> pixels;
    for (int y = 0; y < width / 2; ++y) {
        for (int x = 0; x < width; ++x) {
            const double down = 2 * std::numbers::pi * (y + 0.5) / width,
                         round = 2 * std::numbers::pi * ((x + 0.5) / width - 0.5);
            pixels.push_back(
                radiance({std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round)}));
        }
    }
    return {pixels, width, width / 2};
}

Scene any_lit_scene(unsigned seed) {
    Dice dice(seed);
    Image noise(8, 8);
    for (Pixel& texel : noise.pixels()) {
        const auto byte = [&] { return static_cast<std::uint8_t>(90 + dice.below(166)); };
        texel = {byte(), byte(), byte(), byte()};
    }
    const Texture map(noise);
    Scene scene = stage({}, 37, 29);
    for (int i = 0; i < 5; ++i) {
        Material material{
            .color = dice.color(),
            .texture = dice.one_in(3) ? map : Texture(),
            .shading =
                dice.among({Shading::physical, Shading::physical, Shading::flat, Shading::gouraud, Shading::toon}),
            .specular = dice.between(0, 1),
            .emission = dice.one_in(3) ? dice.color() : Color{0, 0, 0},
            .normal_texture = dice.one_in(2) ? map.with_mapping({.u_axis = {0, 2}, .v_axis = {-3, 0}}) : Texture(),
            .metallic = dice.between(0, 1),
            .roughness = dice.between(0, 1),
            .metallic_roughness_texture = dice.one_in(2) ? map : Texture(),
            .clearcoat = dice.among({0.0F, 1.0F}),
            .sheen = dice.among({0.0F, 1.0F}),
            .transmission = dice.among({0.0F, 0.0F, 0.9F})};
        scene.objects.push_back({.mesh = torus({.segments = 8, .rings = 5}),
                                 .material = material,
                                 .position = dice.place(1),
                                 .rotation = dice.place(180)});
    }
    scene.image.samples = dice.among({1, 4});
    scene.lights = {{.direction = dice.place(1), .shadows = true},
                    {.strength = 3, .position = dice.place(3), .range = 5.0}};
    scene.occlusion = true;
    scene.fog = Fog{4, 9};
    return scene;
}

}  // namespace

TEST_CASE("under a light, a physical surface follows glTF's BRDF") {
    Dice dice(first_seed());
    Renderer renderer;
    for (int trial = 0; trial < 40; ++trial) {
        const float gray = dice.between(0.1F, 1), metal = dice.between(0, 1), roughness = dice.between(0.2F, 1);
        const Vec3 l = unit({dice.between(-2, 2), dice.between(-2, 2), 1}), h = unit(l + Vec3{0, 0, 1});
        Scene scene = physical_wall({.color = {gray, gray, gray}, .metallic = metal, .roughness = roughness});
        scene.lights = {{.direction = -l, .color = white}};
        scene.image.exposure = dice.between(0.5F, 2);

        const double a2 = std::pow(roughness, 4), base = to_linear(gray), grazing = std::pow(1 - h.z, 5);
        const double gloss =
            a2 / std::pow(h.z * h.z * (a2 - 1) + 1, 2) / 2 / (l.z + std::sqrt(l.z * l.z * (1 - a2) + a2));
        const double paint = std::lerp(base, gloss, 0.04 + 0.96 * grazing),
                     of_metal = std::lerp(base, 1.0, grazing) * gloss;
        const double expected = to_level(scene.image.exposure * l.z * std::lerp(paint, of_metal, double{metal}));
        CHECK(std::abs(renderer.render(scene).at(2, 2).g - expected) < 1);
    }
}

TEST_CASE("white in an even environment is as bright as it, whatever its roughness and metal") {
    const Environment even(Color{0.6F, 0.6F, 0.6F});
    for (const float metallic : {0.0F, 0.5F, 1.0F}) {
        for (const float roughness : {0.0F, 0.4F, 1.0F}) {
            Scene scene = physical_wall({.metallic = metallic, .roughness = roughness}, 21);
            scene.objects[0].mesh = sphere({.radius = 2});
            scene.environment = even;
            const Image image = render(scene);
            const auto [least, most] = std::ranges::minmax(image.pixels(), {}, &Pixel::g);
            CHECK(least.g >= to_level(to_linear(0.6)) - 1.5);
            CHECK(most.g <= to_level(to_linear(0.6)) + 1.5);
        }
    }
}

TEST_CASE("a mirror shows a panorama's direction where the format has it") {
    Scene scene = physical_wall({.metallic = 1, .roughness = 0});
    scene.environment = panorama_of([](const Vec3& d) {
        return Vec3f{d.x > 0.8 ? 0.5F : 0, d.y > 0.8 ? 0.5F : 0, d.z > 0.8 ? 0.5F : 0};
    });
    const auto bright = static_cast<std::uint8_t>(std::lround(255 * (1.055 * std::pow(0.5, 1 / 2.4) - 0.055)));
    for (const auto& [rotation, channel] :
         {std::pair{Vec3{0, 45, 0}, &Pixel::r}, {{-45, 0, 0}, &Pixel::g}, {{}, &Pixel::b}}) {
        scene.objects[0].rotation = rotation;
        const Pixel seen = middle_of(scene);
        CHECK(std::abs(seen.*channel - bright) <= 1);
        CHECK(seen.r + seen.g + seen.b == seen.*channel);
    }
}

TEST_CASE("a panorama's sun keeps its light, and casts a shadow") {
    const Vec3 sun = unit({1, 0, 1});
    Scene scene = physical_wall({.roughness = 1, .reflectance = 0});
    double light = 0;  // on the wall
    scene.environment = panorama_of(
        [&](const Vec3& d) {
            const float radiance = dot(d, sun) > 0.9993 ? 400 : 0.05F;
            light += radiance * std::max(d.z, 0.0) * std::sqrt(1 - d.y * d.y) * std::pow(2 * std::numbers::pi / 128, 2);
            return Vec3f{radiance, radiance, radiance};
        },
        128);
    CHECK(std::abs(middle_of(scene).g - to_level(light / std::numbers::pi)) < 2);
    scene.objects.push_back({.mesh = sphere({.radius = 0.2}), .position = sun * 2.0});
    scene.occlusion = true;
    CHECK(std::abs(middle_of(scene).g - to_level(0.05)) < 6);
}

TEST_CASE("a disc as wide as it is high hides half of the sky from the point under it") {
    Scene scene = physical_wall({.color = {0.4F, 0.4F, 0.4F}, .roughness = 1, .reflectance = 0});
    scene.camera.position = Vec3{0, 0, 0.9};
    scene.objects.push_back({.mesh = circle(), .position = {0, 0, 1}});
    scene.environment = Environment(white);
    scene.occlusion = true;
    CHECK(middle_of(scene).g > to_level(0.42 * to_linear(0.4)));
    CHECK(middle_of(scene).g < to_level(0.65 * to_linear(0.4)));
}

TEST_CASE("a normal map tilts along +u and up, with the mesh's tangents or without, mirrored and from behind") {
    const Texture tilt(Image(2, 2, {189, 163, 234, 255}));
    const Vec3 tilted = unit({189 / 127.5 - 1, 163 / 127.5 - 1, 234 / 127.5 - 1});
    MeshData with_tangents = rectangle().data();
    with_tangents.tangents.assign(with_tangents.positions.size(), {{1, 0, 0}, 1});
    for (const Mesh& mesh : {rectangle(), Mesh(with_tangents)}) {
        // From behind, the whole normal is the front's, negated.
        for (const auto& [scale, seen] : {std::pair{Vec3{1, 1, 1}, tilted},
                                          {{-1, 1, 1}, {-tilted.x, tilted.y, tilted.z}},
                                          {{-1, 1, -1}, {tilted.x, -tilted.y, tilted.z}}}) {
            Scene scene =
                stage({{.mesh = mesh, .material = {.shading = Shading::phong, .normal_texture = tilt}, .scale = scale}},
                      5, 5);
            scene.ambient = 0;
            const Vec3 l = unit({0.5, 0.7, 1});
            scene.lights = {{.direction = -l, .color = white}};
            CHECK(std::abs(middle_of(scene).r - 255 * dot(seen, l)) < 1.5);
        }
    }
}

TEST_CASE("emission shows under every shading, and is added after lighting") {
    Scene scene = physical_wall({.color = {0, 0, 0}, .emission = {0.6F, 0, 0}});
    CHECK(middle_of(scene) == Pixel{153, 0, 0, 255});
    scene.objects[0].material.color = white;
    for (const Shading shading : {Shading::flat, Shading::gouraud, Shading::phong, Shading::toon}) {
        scene.objects[0].material.shading = shading;
        CHECK(middle_of(scene) == Pixel{204, 51, 51, 255});
    }
}

TEST_CASE("glass tints what is behind it, and a volume the more the thicker it is") {
    Scene scene = physical_wall({.color = {1, 0.5F, 0}, .roughness = 0, .reflectance = 0, .transmission = 1});
    scene.objects.push_back(card({0.8F, 0.8F, 0.8F}, 2, {0, 0, -1}));
    for (const Visibility visibility : {Visibility::painter, Visibility::exact}) {
        scene.visibility = visibility;
        CHECK(mismatch(Image(5, 5, {204, 102, 0, 255}), render(scene), {.levels = 1}) == "");
    }
    Material& glass = scene.objects[0].material;
    glass.attenuation_color = {0.5F, 1, 1}, glass.attenuation_distance = 0.1F, glass.thickness = 0.1F;
    CHECK(std::abs(middle_of(scene).r - 102) <= 1);
    glass.thickness = 0.2F;
    CHECK(std::abs(middle_of(scene).r - 0.8 * 255 * (1.055 * std::pow(to_linear(0.5), 2 / 2.4) - 0.055)) <= 1);
}

TEST_CASE("lit scenes have the same bytes on every path") {
#ifdef NDEBUG
    constexpr unsigned scenes = 8;
#else
    constexpr unsigned scenes = 1;
#endif
    std::vector<Renderer> renderers = renderers_of_every_path();
    for (unsigned seed = first_seed(); seed < first_seed() + scenes; ++seed) {
        const Scene scene = any_lit_scene(seed);
        const Image expected = Renderer({.threads = 1, .isa = "scalar", .skip_hidden = false}).render(scene);
        CHECK(count_of(expected, black_pixel) < 37 * 29 - 100);
        for (Renderer& renderer : renderers) {
            INFO("seed ", seed, " on ", renderer.isa(), " with ", renderer.threads(), " threads");
            CHECK(mismatch(expected, renderer.render(scene)) == "");
        }
    }
}

TEST_CASE("depth maps that a renderer has kept change no pixel") {
    Scene scene = any_lit_scene(first_seed());
    scene.objects[0].material = {};
    Renderer used;
    used.render(scene);
    const std::function<void()> changes[]{[&] {
                                              scene.camera.position = Vec3{1, 2, 4};
                                          },
                                          [&] { scene.objects[0].rotation.y += 180; },
                                          [&] { scene.objects[0].material.opacity = 0.2F; }};
    for (const auto& change : changes) {
        change();
        CHECK(mismatch(render(scene), used.render(scene)) == "");
    }
}

TEST_CASE("a dense mesh blocks the sky as a sparse one of its shape does, in any renderer") {
    const auto ring_on_wall = [](int segments, const Vec3& position) {
        Scene scene = physical_wall({.roughness = 1}, 24);
        scene.environment = Environment();
        scene.occlusion = true;
        scene.objects.push_back({.mesh = torus({.segments = segments, .rings = segments / 2}),
                                 .material = unlit(red),
                                 .position = position,
                                 .rotation = {90, 0, 0}});
        return scene;
    };
    Renderer used({.threads = 3});
    for (const Vec3& position : {Vec3{0, 0, 0.3}, Vec3{0.5, -0.4, 0.5}}) {
        Scene dense = ring_on_wall(220, position);
        const Image picture = render(dense);
        CHECK(mismatch(render(ring_on_wall(100, position)), picture, {.levels = 3, .pixels = 4}) == "");
        CHECK(mismatch(picture, used.render(dense)) == "");
        dense.occlusion = false;
        CHECK(compare(picture, render(dense)).levels > 20);
    }
}

TEST_CASE("a bad panorama or a physical key out of its range is refused") {
    CHECK(complains("from 0 to", [] { Environment(std::vector<Vec3f>{{1, -1, 1}}, 1, 1); }));
    CHECK(complains("width x height", [] { Environment(std::vector<Vec3f>(3), 2, 1); }));
    CHECK(complains("roughness", [] { render(physical_wall({.roughness = NAN})); }));
}

}  // namespace test
