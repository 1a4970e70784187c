// Seeded scenes of every look give the same bytes however they are drawn.
#include <cfenv>
#include <thread>

#include "any_scene.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace test {
namespace {

<<<<<<< Updated upstream
=======
// A debug build is a hundred times slower. There the scenes are fewer, and the renderers take turns at them.
#ifdef NDEBUG
constexpr unsigned scene_count = 80, renderer_stride = 1;
#else
constexpr unsigned scene_count = 20, renderer_stride = 4;
#endif

Texture any_texture(Dice& dice) {
    const int width = dice.among({1, 5, 16, 64}), height = dice.among({3, 16, 32});
    Image image(width, height);
    const bool holes = dice.one_in(3);
    const auto byte = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
    for (Pixel& pixel : image.pixels()) pixel = {byte(), byte(), byte(), holes ? byte() : std::uint8_t{255}};
    const Wrap wrap = dice.among({Wrap::repeat, Wrap::clamp, Wrap::mirror});
    return Texture(image, wrap, dice.among({Wrap::repeat, wrap}));
}

Mesh any_mesh(Dice& dice) {
    if (dice.one_in(3)) {
        MeshData data{.topology = dice.among({Topology::points, Topology::line_strip, Topology::line_loop,
                                              Topology::strip, Topology::fan, Topology::bezier})};
        for (int i = 0; i < 10; ++i) {
            data.positions.push_back(dice.point(1.5F));
            data.uvs.push_back({dice.between(-3, 3), dice.between(-3, 3)});
            data.colors.push_back(dice.color());
        }
        if (dice.one_in(3)) data.colors[4].a = 0.3F;
        return Mesh(std::move(data));
    }
    // The finer shapes have many clusters, and faces smaller than a pixel.
    const int detail = dice.among({4, 9, 30});
    const Shape shape = dice.among({Shape::cube, Shape::sphere, Shape::torus, Shape::cone, Shape::circle, Shape::grid});
    const Mesh mesh = make_shape(shape, {.segments = detail, .rings = detail});
    return dice.one_in(3) ? with_random_colors(mesh, dice.below(100)) : mesh;
}

void add_shaders(Dice& dice, Material& material) {
    if (dice.one_in(8)) {
        material.vertex_shader = [](Vertex& vertex, float time) {
            vertex.position.z += vertex.position.x * vertex.position.y * time;
            vertex.values[7] = vertex.position.x;
        };
    }
    if (dice.one_in(8)) {
        material.fragment_shader = [](const Fragment& fragment) -> std::optional<Color> {
            if (static_cast<int>(fragment.pixel.x) % 5 == 0) return {};
            return Color{fragment.color.b, fragment.uv.x, fragment.values[7], fragment.color.a};
        };
    }
}

Material any_material(Dice& dice) {
    Material material{
        .color = dice.color(),
        .opacity = dice.among({1.F, 1.F, 1.F, 0.5F}),
        .texture = dice.one_in(4) ? any_texture(dice) : Texture{},
        .filter = dice.among({Filter::trilinear, Filter::trilinear, Filter::nearest}),
        .shading =
            dice.among({Shading::unlit, Shading::flat, Shading::flat, Shading::gouraud, Shading::phong, Shading::toon}),
        .specular = dice.among({0.F, 0.6F}),
        .shininess = dice.among({32.F, 7.5F}),
        .draw =
            dice.among({Draw::fill, Draw::fill, Draw::fill, Draw::fill, Draw::wire, Draw::fill_and_wire, Draw::points}),
        .line_width = dice.among({1.F, 1.F, 2.5F}),
        .point_size = dice.among({1.F, 4.F}),
        .cull = dice.among({Cull::automatic, Cull::automatic, Cull::none, Cull::back, Cull::front})};
    if (dice.one_in(10)) material.alpha_cutoff = 0.4F;
    add_shaders(dice, material);
    return material;
}

Object any_object(Dice& dice, const ImageSettings& image) {
    const double size = dice.among({0.3, 1.0, 1.0, 1.5, 4.0});
    Object object{.mesh = any_mesh(dice),
                  .material = any_material(dice),
                  .position = dice.place(1.5F),
                  .rotation = dice.place(180),
                  .scale = {dice.one_in(5) ? -size : size, size, size * dice.between(0.5F, 1)},
                  .space = dice.one_in(5) ? dice.among({Space::camera, Space::screen}) : Space::world,
                  .shadow = dice.one_in(5) ? dice.among({Shadow::projected, Shadow::blob}) : Shadow::none};
    if (object.space == Space::camera) object.position.z += 4;
    if (object.space == Space::screen) {
        object.position = {1.0 * dice.below(image.width), 1.0 * dice.below(image.height), 0};
        object.scale = {25, 25, 1};
        if (dice.one_in(2))
            object.clip = Rect{dice.below(40), dice.below(20), 60 + dice.below(200), 30 + dice.below(90)};
    }
    return object;
}

Scene any_scene(unsigned seed) {
    Dice dice(seed);
    // Most pictures are long one way, so that they cross tiles with few pixels.
    const Vector2<int> size = dice.among<Vector2<int>>({{270, 40}, {40, 140}, {135, 70}, {61, 45}});
    Scene scene{.image = {.width = size.x + dice.below(8),
                          .height = size.y + dice.below(8),
                          .background = dice.one_in(4) ? Color{0, 0, 0, 0} : dice.color(),
                          .samples = dice.among({1, 1, 4})},
                .camera = {.position = Vec3{dice.between(-1, 1), dice.between(0, 2), dice.among({1.0, 3.0, 5.0})},
                           .scale = std::max(size.x, size.y) / 55.0,
                           .near = 0.3,
                           .projection = dice.one_in(6) ? Projection::orthographic : Projection::perspective,
                           .orbit = 30},
                .visibility = dice.among({Visibility::exact, Visibility::exact, Visibility::exact, Visibility::painter,
                                          Visibility::painter, Visibility::unsorted})};
    if (dice.one_in(2)) scene.lights.push_back({.direction = dice.place(1), .color = dice.color()});
    // Scenes of one simple look take the shortest paths through the renderer.
    const bool uniform = dice.one_in(3);
    const Material only{.shading = dice.among({Shading::flat, Shading::gouraud, Shading::phong})};
    for (int left = 2 + dice.below(6); left > 0; --left) {
        Object object = any_object(dice, scene.image);
        if (uniform) object.material = only, object.material.color = dice.color(), object.shadow = Shadow::none;
        scene.objects.push_back(object);
    }
    if (dice.one_in(12)) scene.stop_after = dice.below(300);
    return scene;
}

>>>>>>> Stashed changes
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

}  // namespace

TEST_CASE("every instruction set and thread count draws the same bytes, with hidden clusters skipped or not") {
    Renderer plain({.threads = 1, .isa = "scalar", .skip_hidden = false});
    std::vector<Renderer> others;
    for (const std::string& isa : instruction_sets()) others.emplace_back(RendererOptions{.threads = 1, .isa = isa});
    for (const int threads : {2, 7}) others.emplace_back(RendererOptions{.threads = threads});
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
        const OddFloatMode mode;
        CHECK(mismatch(expected, Renderer({.threads = 3}).render(scene, 0.5)) == "");
        CHECK(std::fegetround() == FE_TOWARDZERO);
    }
}

}  // namespace test
