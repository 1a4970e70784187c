// Seeded scenes of every look give the same bytes however they are drawn.
#include <cfenv>
#include <thread>

#include "any_scene.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace test {
namespace {

// A debug build is a hundred times slower. There the scenes are fewer, and the renderers take turns at them.
#ifdef NDEBUG
constexpr unsigned scene_count = 80, renderer_stride = 1;
#else
constexpr unsigned scene_count = 20, renderer_stride = 4;
#endif

/// Rounds toward zero and flushes tiny numbers, as a host built with -ffast-math or an audio library may.
class OddFloatMode {
public:
    OddFloatMode() {
        std::fegetenv(&saved_);
        std::fesetround(FE_TOWARDZERO);
#ifdef __x86_64__
        _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
    }
    ~OddFloatMode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
};

/// Found by arithmetic. On x86-64 `fegetround` reads the x87 unit's mode, which floats do not go by.
bool rounds_toward_zero() {
    const volatile float one = 1, most_of_a_step = 0x1.8p-24F;
    return one + most_of_a_step == one;
}

bool flushes_tiny_numbers() {
    const volatile float least_normal = 0x1p-126F;
    const volatile float half = least_normal / 2;
    return half == 0;
}

}  // namespace

TEST_CASE("every instruction set and thread count draws the same bytes, with hidden clusters skipped or not") {
    Renderer plain({.threads = 1, .isa = "scalar", .skip_hidden = false});
    std::vector<Renderer> others = renderers_of_every_path();
    std::size_t drawn = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + scene_count; ++seed) {
        const Scene scene = any_scene(seed);
        const Image& expected = plain.render(scene, 0.5);
        drawn += plain.stats().drawn;
        for (std::size_t i = seed % renderer_stride; i < others.size(); i += renderer_stride) {
            Renderer& other = others[i];
            INFO("seed ", seed, " on ", other.isa(), " with ", other.threads(), " threads");
            CHECK(mismatch(expected, other.render(scene, 0.5)) == "");
        }
    }
    CHECK(drawn > 100 * scene_count);
}

TEST_CASE("small points cover the samples of their two triangles, which one lane draws") {
    Renderer plain({.threads = 1, .isa = "scalar"});
    std::vector<Renderer> others = renderers_of_every_path();
    for (unsigned seed = first_seed(); seed < first_seed() + scene_count / 4; ++seed) {
        Dice dice(seed);
        MeshData cloud{.topology = Topology::points};
        for (int i = 0; i < 1000; ++i) {
            // On a few planes, so that many tie in depth, and some are behind the eye.
            cloud.positions.push_back(
                {dice.between(-4, 4), dice.between(-2, 2), dice.among({-1.0F, 0.0F, 3.0F, 6.0F})});
            if (seed % 3 != 0) cloud.colors.push_back(dice.color());
        }
        const Material material{.point_size = dice.among({0.4F, 1.0F, 1.7F, 2.0F, 3.0F})};
        Scene scene = stage({{.mesh = Mesh(cloud), .material = material}, card(red, 1, {0, 0, 0})}, 75, 40);
        scene.image.samples = seed % 2 == 0 ? 1 : 4;
        const Image& expected = plain.render(scene);
        CHECK(plain.stats().strokes > 20);
        for (Renderer& other : others) {
            INFO("seed ", seed, " on ", other.isa(), " with ", other.threads(), " threads");
            CHECK(mismatch(expected, other.render(scene)) == "");
            CHECK(other.stats().strokes == plain.stats().strokes);
        }
    }
}

TEST_CASE("skipping hidden clusters saves work in a crowd and changes no pixel") {
    Dice dice(first_seed());
    Scene scene = stage({card(white, 9, {2, 0, 1})}, 160, 80);
    scene.camera.scale = 2.7;
    const Mesh ring = torus({.segments = 48, .rings = 24}), box = cube();
    for (int i = 0; i < 300; ++i) {
        scene.objects.push_back({.mesh = i % 20 == 0 ? ring : box,
                                 .material = {.color = dice.color()},
                                 .position = dice.place(2.5F),
                                 .rotation = dice.place(180)});
    }
    Renderer skipping, thorough({.skip_hidden = false});
    for (const int samples : {1, 4}) {
        scene.image.samples = samples;
        CHECK(mismatch(thorough.render(scene), skipping.render(scene)) == "");
        CHECK(skipping.stats().drawn < thorough.stats().drawn);
    }
}

TEST_CASE("an object looks the same beside one whose material differs in a single way") {
    Renderer renderer({.threads = 1});  // With more, the two would be in different tiles.
    for (unsigned seed = first_seed(); seed < first_seed() + 4 * scene_count; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Mesh ball = sphere({.radius = 1.5, .segments = 8, .rings = 5});
        Object left{.mesh = ball, .material = any_material(dice), .position = {-2, 0, 0}};
        left.material.vertex_shader = {};  // It could move the ball into the other half.
        Object right{.mesh = ball, .material = left.material, .position = {2, 0, 0}};
        Material& changed = right.material;
        changed.color = dice.color();
        switch (seed % 8) {
            case 0: changed.texture = any_texture(dice); break;
            case 1: changed.shading = changed.shading == Shading::phong ? Shading::gouraud : Shading::phong; break;
            case 2: changed.specular += 0.3F; break;
            case 3: changed.shininess = 2; break;
            case 4: changed.bands = 7; break;
            case 5: changed.filter = changed.filter == Filter::nearest ? Filter::trilinear : Filter::nearest; break;
            case 6: changed.alpha_cutoff = 0.8F; break;
            default: right.mesh = with_random_colors(ball, seed);
        }
        Image apart = renderer.render(stage({left}, 80, 40));
        const Image& second = renderer.render(stage({right}, 80, 40));
        for (int y = 0; y < 40; ++y) std::copy_n(&second.at(40, y), 40, &apart.at(40, y));
        CHECK(mismatch(apart, renderer.render(stage({left, right}, 80, 40))) == "");
    }
}

TEST_CASE("a frame owes nothing to the frames before it") {
    Renderer used;
    for (unsigned seed = first_seed(); seed < first_seed() + scene_count / 10; ++seed) {
        CAPTURE(seed);
        const Scene scene = any_scene(seed);
        used.render(scene, 3);
        CHECK(mismatch(render(any_scene(seed)), used.render(scene)) == "");
    }
}

TEST_CASE("two renderers on two threads may share meshes that neither has drawn before") {
    std::vector<Scene> scenes;
    for (unsigned seed = 1; seed <= scene_count / 10; ++seed) scenes.push_back(any_scene(seed));
    const auto draw_all = [&](std::vector<Image>& images) {
        Renderer renderer({.threads = 2});
        for (const Scene& scene : scenes) images.push_back(renderer.render(scene));
    };
    std::vector<Image> ours, theirs;
    std::thread other([&] { draw_all(theirs); });
    draw_all(ours);
    other.join();
    for (unsigned i = 0; i < scenes.size(); ++i) {
        const Image expected = render(any_scene(i + 1));
        CHECK(mismatch(expected, ours[i]) == "");
        CHECK(mismatch(expected, theirs[i]) == "");
    }
}

TEST_CASE("the host's floating-point mode changes no pixel, and is left as it was") {
    for (unsigned seed = 1; seed <= scene_count / 10; ++seed) {
        CAPTURE(seed);
        const Image expected = render(any_scene(seed), 0.5);
        const Scene scene = any_scene(seed);
        REQUIRE_FALSE(rounds_toward_zero());
        const OddFloatMode mode;
        const bool flushed = flushes_tiny_numbers();
        CHECK(mismatch(expected, Renderer({.threads = 3}).render(scene, 0.5)) == "");
        CHECK(rounds_toward_zero());
        CHECK(flushes_tiny_numbers() == flushed);
    }
}

}  // namespace test
