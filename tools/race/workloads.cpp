#include "workloads.hpp"

namespace pinhole::race {
namespace {

using Path = const std::filesystem::path&;

Object solid(MeshData mesh, Shading shading, double size = 1) {
    return {.mesh = Mesh(std::move(mesh)),
            .material = {.shading = shading, .cull = Cull::back},
            .scale = {size, size, size}};
}

Scene portrait(Random& random, MeshData mesh, Shading shading, const Vec3& eye = {0, 0.8, 3.6}) {
    Scene scene = orbited({solid(std::move(mesh), shading)}, eye);
    scene.objects[0].material.color = random.color();
    return scene;
}

Scene demo(Random& random, Path) {
    Scene scene = orbited(scatter(random, 6, solid(box(), Shading::flat), 1.5), {0, 2, 7});
    for (const Object& object : scatter(random, 3, solid(ring(24, 12), Shading::flat), 1.5))
        scene.objects.push_back(object);
    scene.image = {};
    return scene;
}

Scene flat(Random& random, Path file) { return portrait(random, figure(file), Shading::flat); }

Scene painter(Random& random, Path file) {
    Scene scene = flat(random, file);
    scene.visibility = Visibility::painter;
    return scene;
}

Scene cubes(Random& random, Path) {
    return orbited(scatter(random, 10'000, solid(box(), Shading::flat, 0.45), 8), {0, 6, 22});
}

Scene crowd(Random& random, Path file) {
    Object member = solid(figure(file), Shading::gouraud);
    Scene scene = orbited({}, {0, 4.5, 9.5});
    for (const double x : {-3.15, -1.05, 1.05, 3.15}) {
        for (const double z : {-3.15, -1.05, 1.05, 3.15}) {
            member.position = {x, 0, z};
            member.rotation.y = random.between(0, 360);
            member.material.color = random.color();
            scene.objects.push_back(member);
        }
    }
    return scene;
}

Scene thumbnail(Random& random, Path) {
    const int columns = static_cast<int>(random.between(1100, 1110));
    Scene scene = portrait(random, ring(columns, 456, 0.02), Shading::gouraud, {0, 1.8, 2.7});
    scene.image = {.width = 512, .height = 512};
    return scene;
}

Scene phong(Random& random, Path) {
    Object shiny = solid(ring(24, 12), Shading::phong, 0.8);
    shiny.material.specular = 0.5;
    return orbited(scatter(random, 60, shiny, 1.6), {0, 1, 5});
}

Scene textured(Random& random, Path) {
    Scene scene = orbited({solid(hills(random.between(0, 6)), Shading::gouraud)}, {0, 2.5, 12});
    scene.objects[0].material.texture = Texture(blotches(random));
    scene.camera.target = Vec3{0, -2, 0};
    return scene;
}

Scene glass_exact(Random& random, Path) {
    Object clear = solid(ring(24, 12), Shading::flat, 0.7);
    clear.material.opacity = 0.4F;
    return orbited(scatter(random, 100, clear, 1.6), {0, 1, 5});
}

Scene glass(Random& random, Path file) {
    Scene scene = glass_exact(random, file);
    scene.visibility = Visibility::painter;
    return scene;
}

Scene wire(Random& random, Path file) {
    Scene scene = portrait(random, figure(file), Shading::unlit);
    scene.objects[0].material.draw = Draw::wire;
    scene.objects[0].material.cull = Cull::none;
    return scene;
}

Scene antialiased(Random& random, Path file) {
    Scene scene = portrait(random, figure(file), Shading::gouraud);
    scene.image.samples = 4;
    return scene;
}

Scene lamps(Random& random, Path) {
    Scene scene = orbited(scatter(random, 60, solid(ring(24, 12), Shading::phong, 0.8), 1.6), {0, 1, 5});
    scene.lights = lamps_ahead(random, 8);
    return scene;
}

Scene physical(Random& random, Path) {
    Object painted = solid(ring(24, 12), Shading::physical, 0.8);
    painted.material = mapped_paint(random);
    Scene scene = orbited(scatter(random, 60, painted, 1.6), {0, 1, 5});
    for (const Light& lamp : lamps_ahead(random, 2)) scene.lights.push_back(lamp);
    scene.environment = Environment::none();
    return scene;
}

Scene shadowed(Random& random, Path) {
    Scene scene = orbited(scatter(random, 25, solid(ring(24, 12), Shading::phong, 0.6), 1.6), {0, 2.5, 6.5});
    Object ground = solid(hills(random.between(0, 6)), Shading::phong, 0.12);
    ground.position.y = -2.2;
    ground.material.color = random.color();
    scene.objects.push_back(ground);
    scene.camera.target = Vec3{0, -1, 0};
    scene.lights[0].shadows = true;
    return scene;
}

}  // namespace

std::vector<Workload> workloads() {
    return {{"demo", "nine shapes at 640x480", demo},
            {"flat", "the figure's small faces", flat},
            {"painter", "the same by the sort alone", painter, {.percent = 0.1}},
            {"cubes", "10,000 objects, deep overdraw", cubes},
            {"crowd", "sixteen Gouraud figures", crowd},
            {"thumbnail", "a million faces at 512x512", thumbnail, {.percent = 0.1}},
            {"phong", "lighting at each pixel", phong, {.levels = 3, .percent = 0.1}},
            {"textured", "trilinear filter, near clipping", textured, {.levels = 12, .percent = 0.15}},
            {"glass", "sorted translucent faces", glass, {.levels = 4, .percent = 0.2}},
            {"glass-exact", "translucency sorted at each pixel", glass_exact, {.levels = 4, .percent = 0.1}},
            {"wire", "the figure's edges", wire, {.levels = 24, .percent = 1, .blurred = true}},
            {"antialiased", "the figure with four samples", antialiased, {.levels = 20}},
            {"lamps", "eight point lights at each pixel", lamps, {.levels = 3, .percent = 0.1}},
            {"physical", "glTF's material with three maps", physical, {.levels = 16, .percent = 0.1, .blurred = true}},
            {"shadowed", "a sun's depth map in each frame", shadowed, {.levels = 20, .percent = 1, .blurred = true}}};
}

}  // namespace pinhole::race
