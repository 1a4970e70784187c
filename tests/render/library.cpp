// What a program that embeds the renderer relies on: meshes, shaders, its own memory, and errors.
#include <atomic>
#include <limits>

#include "stage.hpp"

namespace test {

TEST_CASE("with_positions draws as a new mesh does") {
    MeshData data = torus({.segments = 40, .rings = 20}).data();
    data.normals.clear(), data.normal_indices.clear();
    const Mesh original(data);
    render(stage({{.mesh = original}}));
    // A moved mesh keeps the original's seams and creases, so this move neither opens the one nor folds the other.
    for (Vec3f& p : data.positions) p = {p.y * 2.5F + 0.5F, p.z * 2, p.x * 1.5F + p.z * p.z * 0.3F};
    for (const Shading shading : {Shading::flat, Shading::gouraud}) {
        for (const Draw draw : {Draw::fill, Draw::fill_and_wire}) {
            const Material material{.shading = shading, .draw = draw};
            CHECK(mismatch(render(stage({{.mesh = Mesh(data), .material = material}})),
                           render(stage({{.mesh = original.with_positions(data.positions), .material = material}}))) ==
                  "");
        }
    }
}

TEST_CASE("vertices that move into view, or turn to face it, are not lost") {
    MeshData data = grid({.width = 2, .height = 2, .segments = 32, .rings = 32}).data();
    const std::vector<Vec3f> in_view = data.positions;
    for (Vec3f& p : data.positions) p = {100 - p.x, p.y, 50};
    const Mesh away(data);
    Scene scene = stage({{.mesh = away, .material = {.shading = Shading::unlit, .cull = Cull::back}}});
    REQUIRE(count_of(render(scene), white_pixel) == 0);

    scene.objects[0].mesh = away.with_positions(in_view);
    CHECK(count_of(render(scene), white_pixel) == 20 * 20);

    scene.objects[0].mesh = away;
    scene.objects[0].material.vertex_shader = [](Vertex& vertex, float) {
        vertex.position = {100 - vertex.position.x, vertex.position.y, 0};
    };
    CHECK(count_of(render(scene), white_pixel) == 20 * 20);
}

TEST_CASE("16-bit indices draw as 32-bit ones do") {
    MeshData data = torus().data();
    const std::vector<std::uint16_t> narrow(data.indices.begin(), data.indices.end());
    data.indices.clear();
    CHECK(mismatch(render(stage({{.mesh = torus()}})), render(stage({{.mesh = Mesh(data, narrow)}}))) == "");
}

TEST_CASE("a discarded fragment hides nothing") {
    for (const Visibility visibility : {Visibility::exact, Visibility::painter}) {
        Scene scene = stage({card(red), card(green, 9, {0, 0, -1})});
        scene.visibility = visibility;
        scene.objects[0].material.fragment_shader = [](const Fragment& fragment) {
            return fragment.pixel.x < 15 ? std::optional(fragment.color) : std::nullopt;
        };
        const Image image = render(scene);
        CHECK(count_of(image, red_pixel) == 5 * 20);
        CHECK(count_of(image, green_pixel) == 40 * 40 - 5 * 20);
    }
}

TEST_CASE("a fragment shader gets the vertex shader's values, the uvs and the time") {
    Scene scene = stage({card(white)});
    scene.objects[0].material.vertex_shader = [](Vertex& vertex, float) { vertex.values[5] = vertex.position.x; };
    scene.objects[0].material.fragment_shader = [](const Fragment& fragment) {
        return Color{fragment.values[5], fragment.uv.y, fragment.time};
    };
    CHECK(render(scene, 0.2).at(24, 14) == Pixel{115, 198, 51, 255});  // x = 0.45, v = 0.775
}

TEST_CASE("a fragment shader never sees a pixel or a value from outside its face") {
    Scene scene = stage({card(white, 0.7F)});
    std::atomic<int> calls = 0, strays = 0;
    scene.objects[0].material.fragment_shader = [&](const Fragment& fragment) {
        ++calls;
        if (std::abs(fragment.uv.x - 0.5F) > 0.501F || std::abs(fragment.pixel.x - 20) > 7.5F) ++strays;
        return fragment.color;
    };
    for (const std::string& isa : instruction_sets()) {
        for (const int samples : {1, 4}) {
            scene.image.samples = samples;
            Renderer({.isa = isa}).render(scene);
        }
    }
    CHECK(calls > 0);
    CHECK(strays == 0);
}

TEST_CASE("an exception from a shader reaches the caller and leaves the renderer usable") {
    const Scene good = stage({{.mesh = sphere({.radius = 4})}, card(red, 9, {0, 0, 1})}, 300, 100);
    Scene bad_vertex = good, bad_fragment = good;
    bad_vertex.objects[0].material.vertex_shader = [](Vertex&, float) { throw std::domain_error("vertex"); };
    bad_fragment.objects[0].material.fragment_shader = [](const Fragment&) -> Color {
        throw std::domain_error("pixel");
    };
    for (const int threads : {1, 3}) {
        Renderer renderer({.threads = threads});
        for (const Scene& bad : {bad_vertex, bad_fragment}) {
            CHECK_THROWS_AS(renderer.render(bad), std::domain_error);
            CHECK(mismatch(render(good), renderer.render(good)) == "");
        }
    }
}

TEST_CASE("a picture large enough to be written past the cache may start anywhere in a line of it") {
    constexpr int width = 523, height = 251, stride = 525;
    constexpr Pixel padding{1, 2, 3, 4};
    const Scene scene =
        stage({{.mesh = cube({.size = 30}), .position = {0, 0, -25}, .rotation = {20, 30, 40}}}, width, height);
    const Image picture = Renderer({.isa = "scalar"}).render(scene);
    Image expected(stride, height, padding);
    for (int y = 0; y < height; ++y) std::copy_n(&picture.at(0, y), width, &expected.at(1, y));
    for (const std::string& isa : instruction_sets()) {
        Image memory(stride, height, padding);
        Renderer({.isa = isa}).render(scene, {&memory.at(1, 0), width, height, std::ptrdiff_t{4} * stride});
        CHECK(mismatch(expected, memory) == "");
    }
}

TEST_CASE("the caller's memory gets the same picture in either order, and its padding is untouched") {
    constexpr int width = 141, height = 70, stride = 147, lead = 3;
    constexpr Pixel padding{1, 2, 3, 4};
    Scene scene = stage({{.mesh = sphere(), .material = {.color = {1, 0.5, 0.2F}}}, card(blue, 5)}, width, height);
    scene.image.background = {0.2F, 0.4F, 0.6F};
    scene.objects[1].material.opacity = 0.5;
    for (const std::string& isa : instruction_sets()) {
        for (const ChannelOrder order : {ChannelOrder::rgba, ChannelOrder::bgra}) {
            for (const int samples : {1, 4}) {
                scene.image.samples = samples;
                Renderer renderer({.isa = isa});
                Image expected(stride, height + 2, padding), memory = expected;
                const Image& picture = renderer.render(scene);
                for (int i = 0; i < width * height; ++i) {
                    Pixel& pixel = expected.at(lead + i % width, 1 + i / width) = picture.pixels()[i];
                    if (order == ChannelOrder::bgra) std::swap(pixel.r, pixel.b);
                }
                renderer.render(scene, {&memory.at(lead, 1), width, height, std::ptrdiff_t{4} * stride, order});
                CHECK(mismatch(expected, memory) == "");
            }
        }
    }
}

TEST_CASE("a scene that cannot be drawn is refused with its cause, and the renderer goes on") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const Scene good = stage({card(red), card(green, 1)});
    Renderer renderer;
    const auto refused = [&](const char* words, auto spoil) {
        Scene scene = good;
        spoil(scene);
        return complains(words, [&] { renderer.render(scene); });
    };
    CHECK(refused("target", [](Scene& s) { s.camera.target = s.camera.position; }));
    CHECK(refused("focal", [](Scene& s) { s.camera.focal = 0; }));
    CHECK(refused("near", [](Scene& s) { s.camera.near = -1; }));
    CHECK(refused("16384", [](Scene& s) { s.image.width = 16385; }));
    CHECK(refused("16384", [](Scene& s) { s.image.height = 0; }));
    CHECK(refused("samples", [](Scene& s) { s.image.samples = 3; }));
    CHECK(refused("parent", [](Scene& s) { s.objects[0].parent = 2; }));
    CHECK(refused("parent", [](Scene& s) { s.objects[0].parent = 1, s.objects[1].parent = 0; }));
    CHECK(refused("finite", [](Scene& s) { s.objects[1].position.x = nan; }));
    CHECK(refused("light", [](Scene& s) { s.lights[0].direction = Vec3{}; }));
    CHECK(mismatch(render(good), renderer.render(good)) == "");

    Image small(39, 40);
    CHECK_THROWS_AS(renderer.render(good, small.view()), Error);
    CHECK_THROWS_AS(renderer.render(good, ImageView{.width = 40, .height = 40}), Error);
    CHECK(complains("scalar", [] { Renderer({.isa = "abacus"}); }));
}

TEST_CASE("arrays that make no mesh are refused") {
    const std::vector<Vec3f> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const auto refused = [](const MeshData& data) { return complains("", [&] { return Mesh(data); }); };
    CHECK(!refused({.positions = three}));
    CHECK(refused({.positions = three, .indices = {0, 1, 3}}));
    CHECK(refused({.positions = three, .indices = {0, 1}}));
    CHECK(refused({.positions = three, .colors = {red}}));
    CHECK(refused({.positions = three, .normals = {{0, 0, 1}}, .normal_indices = {0, 0, 1}}));
    CHECK(refused({.positions = three, .topology = Topology::polygons, .face_sizes = {4}}));
    CHECK(refused({.positions = three, .topology = Topology::bezier}));
    CHECK(refused({.positions = {{0, 0, 0}, {1, 0, 0}, {0, std::numeric_limits<float>::infinity(), 0}}}));
    CHECK_THROWS_AS(mesh_of(three).with_positions({{0, 0, 0}}), Error);
}

}  // namespace test
