// What vertex and fragment functions are given, and that their quicker ways change no pixel.
#include <array>
#include <pinhole/vectors.hpp>

#include "render/any_scene.hpp"

using namespace test;

TEST_CASE("a fragment has the position, normal and depth that a pick finds") {
    Renderer renderer;
    for (const Shading shading : {Shading::unlit, Shading::flat, Shading::gouraud, Shading::phong, Shading::physical}) {
        Scene scene =
            stage({{.mesh = sphere(), .material = {.shading = shading}, .position = {1, 2, 3}, .scale = {1, 2, 1}}});
        scene.camera = {.position = Vec3{4, 3, 7}, .target = Vec3{1, 2, 3}, .fov = 30};
        scene.environment_strength = 0;
        const Pick pick = renderer.pick(scene, 23, 16).value();
        scene.objects[0].material.fragment_shader = [&](const Fragment& fragment) {
            const auto apart = [](const Vec3f& a, const Vec3& b) { return length(Vec3{a.x, a.y, a.z} - b); };
            const bool agrees = apart(fragment.position, pick.point) < 1e-3 &&
                                apart(fragment.normal, pick.normal) < 1e-2 &&
                                std::abs(fragment.depth - pick.depth) < 1e-3;
            return agrees ? green : red;
        };
        const Image& image = renderer.render(scene);
        CHECK(image.at(23, 16) == green_pixel);
        CHECK(count_of(image, green_pixel) == 1);
    }
}

TEST_CASE("a vertex function gets its placement in the world, through parts, parents and the camera") {
    // It undoes the move along x, so each card ends up in the middle.
    Material material = unlit(white);
    material.vertex_shader = [](Vertex& vertex, float, const Transform& world_from_mesh) {
        vertex.position.x -= static_cast<float>(world_from_mesh.origin.x);
    };
    const Mesh mesh = rectangle();
    Scene scene = stage({{.position = {7, 0, 0}},
                         {.position = {2, 1, 0}, .parent = 0, .parts = {{mesh, material, {.origin = {3, 0, 0}}}}},
                         {.mesh = mesh, .material = material, .position = {-9, 0, 0}},
                         {.mesh = mesh, .material = material, .position = {4, -1, 5}, .space = Space::camera}});
    const Image image = render(scene);
    CHECK(count_of(image, white_pixel) == 300);
    CHECK((painted_bounds(image).left == 15 && painted_bounds(image).right == 25));
}

TEST_CASE("objects that share a mesh and a vertex function look as those that share nothing") {
    Dice dice(first_seed());
    const std::array meshes{sphere(), torus(), cube()};
    const auto bend = [](float by) {
        return [by](Vertex& v, float time) { v.position.x += by * time * v.position.y; };
    };
    const std::array<VertexShader, 2> shared{bend(1), bend(-2)};
    Scene together = stage({}, 80, 80), apart = together;
    for (int i = 0; i < 70; ++i) {
        Object object{.mesh = meshes.at(i % 3),
                      .material = {.shading = Shading::gouraud, .vertex_shader = shared.at(i % 2)},
                      .position = dice.place(3),
                      .scale = {0.4, 0.4, 0.4}};
        together.objects.push_back(object);
        object.material.vertex_shader = bend(i % 2 == 0 ? 1 : -2);
        apart.objects.push_back(object);
    }
    for (Renderer& renderer : renderers_of_every_path()) {
        for (const double time : {0.3, 0.6})
            CHECK(mismatch(render(apart, time), renderer.render(together, time)) == "");
    }
}

TEST_CASE("a fragment function draws the same on the opaque path as on the blended one") {
    std::vector<Renderer> renderers = renderers_of_every_path();
    for (unsigned seed = first_seed(); seed < first_seed() + 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Scene scene = stage({}, 300, 24);
        scene.image.samples = dice.among({1, 4});
        scene.camera.scale = 2;
        if (dice.one_in(3)) scene.fog = Fog{3, 9};
        for (int i = 0; i < 12; ++i) {
            Object object{.mesh = dice.among({cube(), sphere({.segments = 7, .rings = 5}), rectangle()}),
                          .material = {.color = dice.color(),
                                       .shading = dice.among({Shading::flat, Shading::gouraud, Shading::phong})},
                          .position = {dice.between(-6, 6), 0, dice.between(-1, 1)},
                          .rotation = dice.place(90)};
            // Only the left has holes or translucency, so some tiles are painted again and some are not.
            const float alpha = dice.among({1.F, 1.F, 0.F, 0.5F, 0.999F});
            const FragmentShader striped = [alpha](const Fragment& f) {
                return Color{f.color.b, f.color.g * 1.3F, f.uv.x, f.pixel.x < 100 && f.uv.y < 0.5F ? alpha : 1};
            };
            // A twin in the same place ties with it at every sample.
            for (int twins = dice.among({1, 2}); twins > 0; --twins) {
                object.material.color = dice.color();
                object.material.fragment_shader = dice.one_in(4) ? FragmentShader() : striped;
                scene.objects.push_back(object);
            }
        }
        // No tile that has anything in screen space takes the opaque path.
        Scene blended = scene;
        const auto nothing = [](const Fragment&) { return std::optional<Color>(); };
        blended.objects.push_back({.mesh = rectangle({.width = 700, .height = 700}),
                                   .material = {.fragment_shader = nothing},
                                   .space = Space::screen});
        const Image wanted = render(blended);
        for (Renderer& renderer : renderers) CHECK(mismatch(wanted, renderer.render(scene)) == "");
    }
}
