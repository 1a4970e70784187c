// Seeded scenes, held pixel by pixel to the ray caster in oracle.cpp.
#include "oracle.hpp"
#include "stage.hpp"

namespace test {
namespace {

/// Unconnected triangles, whose normals lean together so that none is interpolated to nothing.
Mesh loose_triangles(Dice& dice, int count, float spread, float size) {
    MeshData data;
    const bool colored = dice.one_in(2);
    for (int triangle = 0; triangle < count; ++triangle) {
        const Vec3f centre = dice.point(spread);
        const float side = dice.among({-1.F, 1.F});
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3f offset = dice.point(size), lean = dice.point(0.7F);
            const float length = std::sqrt(lean.x * lean.x + lean.y * lean.y + 1);
            data.positions.push_back({centre.x + offset.x, centre.y + offset.y, centre.z + offset.z});
            data.normals.push_back({lean.x / length, lean.y / length, side / length});
            if (colored) data.colors.push_back(dice.color());
        }
    }
    return Mesh(std::move(data));
}

Material plain_material(Dice& dice, bool translucent) {
    Material material{
        .color = dice.color(),
        .opacity = translucent && !dice.one_in(3) ? dice.between(0.2F, 0.8F) : 1,
        .shading = dice.among({Shading::unlit, Shading::flat, Shading::gouraud, Shading::phong, Shading::toon}),
        .shininess = dice.between(2, 40),
        .bands = 2 + dice.below(4),
        .cull = dice.among({Cull::none, Cull::none, Cull::back, Cull::front}),
        .front = dice.among({Winding::counter_clockwise, Winding::clockwise})};
    if (material.shading == Shading::phong && dice.one_in(2)) material.specular = 0.5F;
    return material;
}

Scene triangle_scene(unsigned seed) {
    Dice dice(seed);
    Scene scene{
        .image = {.width = 33 + dice.below(16), .height = 20 + dice.below(10), .background = dice.color()},
        .camera = {.position = Vec3{dice.between(-2, 2), dice.between(-2, 2), dice.between(1.5F, 4)},
                   .target = dice.place(0.3F),
                   .up = {dice.between(-0.3F, 0.3F), 1, 0},
                   .scale = dice.between(0.5F, 1),
                   .near = dice.among({0.05, 0.5, 2.0}),
                   .projection = dice.one_in(4) ? Projection::orthographic : Projection::perspective,
                   .orbit = dice.between(-90, 90)},
        .visibility = dice.among({Visibility::exact, Visibility::exact, Visibility::painter, Visibility::unsorted}),
        .lights = {{.direction = dice.place(3), .color = {0.5F, 0.4F, 0.3F}},
                   {.direction = Vec3{1, -1, 2}, .color = {0.3F, 0.4F, 0.5F}, .space = Space::camera}}};
    const bool translucent = dice.one_in(2);
    const auto stretch = [&] { return dice.between(0.6F, 1.4F) * (dice.one_in(5) ? -1.0 : 1.0); };
    for (std::size_t i = 0; i < 4; ++i) {
        scene.objects.push_back(
            {.mesh = i == 0 ? loose_triangles(dice, 9, 1.2F, 0.4F) : loose_triangles(dice, 3, 0.5F, 2),
             .material = plain_material(dice, translucent),
             .position = dice.place(0.6F),
             .rotation = dice.place(180),
             .spin = dice.place(50),
             .scale = {stretch(), stretch(), stretch()}});
        if (i > 0 && dice.one_in(3)) scene.objects.back().parent = i - 1;
    }
    return scene;
}

/// Empty when every pixel is right.
std::string first_wrong_pixel(const Scene& scene, double time, const Image& image) {
    const Oracle oracle(scene, time);
    // A blend may round to a byte at each layer.
    const auto is_opaque = [](const Object& object) { return object.material.opacity == 1; };
    const double levels = std::all_of(scene.objects.begin(), scene.objects.end(), is_opaque) ? 0.75 : 2;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (oracle.allows(x, y, image.at(x, y), levels)) continue;
            using std::to_string;
            const Vec3 color = oracle.color_at(x + 0.5, y + 0.5);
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
