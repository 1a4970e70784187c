#include <cmath>

#include "geometry/vector.hpp"
#include "models.hpp"
#include "stress_cases.hpp"

namespace pinhole::race {
namespace {

const Material matte{.shading = Shading::phong, .cull = Cull::back};
const Material paint{.shading = Shading::physical, .cull = Cull::back};

Scene heap_of_rings(int count, const Material& material) {
    Random random(1);
    return orbited(scatter(random, count, {.mesh = Mesh(ring(24, 12)), .material = material}, 1.6), {0, 1, 5});
}

Job lit_by(int count, const Material& material, std::optional<double> range) {
    Random random(1);
    Scene scene = heap_of_rings(30, material);
    scene.lights = lamps_ahead(random, count);
    for (Light& lamp : scene.lights) {
        lamp.strength /= static_cast<float>(count);
        lamp.position = random.vector({-2, -2, 3}, {2, 2, 7});
        lamp.range = range;
    }
    return frames_of(scene);
}

Job many_lights(int count) { return lit_by(count, matte, {}); }
Job short_lights(int count) { return lit_by(count, matte, 0.7); }
Job physical_lights(int count) { return lit_by(count, paint, {}); }

/// The lamp is among the rings and they turn, so all six of its maps are drawn each frame.
Job point_shadows(int count) {
    Scene scene = heap_of_rings(count, matte);
    for (Object& object : scene.objects) object.scale = {0.4, 0.4, 0.4}, object.spin = {0, 90, 0};
    scene.lights = {{.strength = 2, .position = Vec3{}, .shadows = true}};
    return frames_of(scene);
}

Job occluded(int triangles, double spin) {
    const int rows = static_cast<int>(std::lround(std::sqrt(triangles / 5.0)));
    const Mesh mesh(ring(triangles / (2 * rows), rows, 0.05));
    Scene scene = orbited({{.mesh = mesh, .material = paint, .spin = {0, spin, 0}}}, {0, 1.8, 2.7});
    scene.lights.clear();
    scene.occlusion = true;
    return frames_of(scene);
}

Job occlusion_still(int triangles) { return occluded(triangles, 0); }
Job occlusion_turning(int triangles) { return occluded(triangles, 90); }

/// From a noisy sky with a sun, to the maps that a frame reads.
Job panorama(int pixels) {
    Random random(1);
    const int height = static_cast<int>(std::lround(std::sqrt(pixels / 2.0))), width = 2 * height;
    std::vector<Vec3f> sky(static_cast<std::size_t>(width) * height);
    for (Vec3f& radiance : sky) radiance = to_float(random.vector(0, 1));
    sky[sky.size() / 4] = Vec3f{1, 1, 1} * static_cast<float>(pixels);
    return [sky, width, height](Renderer&, int) { Environment(sky, width, height).maps(); };
}

Job transmission(int count) {
    Material glass = paint;
    glass.roughness = 0.1F;
    glass.transmission = 1;
    return frames_of(heap_of_rings(count, glass));
}

/// Sixty rings, which share so many textures.
Scene textured_rings(int count, const Image& image) {
    Scene scene = heap_of_rings(60, matte);
    for (int i = 0; i < 60; ++i)
        scene.objects[i].material.texture = i < count ? Texture(image) : scene.objects[i % count].material.texture;
    return scene;
}

Job textures(int count) {
    Random random(1);
    return frames_of(textured_rings(count, blotches(random, 2048)));
}

Job new_textures(int count) {
    Random random(1);
    return [count, image = blotches(random, 2048)](Renderer& renderer, int) {
        renderer.render(textured_rings(count, image));
    };
}

/// Rings of 7,200 triangles, each bent by a chain of 24 joints, with four joints to a vertex.
Job skinned(int count) {
    constexpr std::uint32_t joints = 24, columns = 100;
    RigData rig{.skins = {{}}, .animations = {{}}};
    for (std::size_t joint = 0; joint < joints; ++joint) {
        rig.nodes.push_back({.parent = joint == 0 ? std::nullopt : std::optional(joint - 1)});
        rig.skins[0].joints.push_back({.node = joint});
        rig.animations[0].tracks.push_back({.node = joint, .times = {0, 1}, .values = {0, 0, 0, 0, 0.03F, 0}});
    }
    const Mesh mesh(ring(columns, 36));
    DeformerData skin;
    for (std::uint32_t vertex = 0; vertex < mesh.counts().vertices; ++vertex) {
        const std::uint32_t first = vertex % (columns + 1) * (joints - 4) / columns;
        for (std::uint32_t k = 0; k < 4; ++k) skin.influences.push_back({vertex, first + k, 1});
    }
    const Part part{.mesh = mesh, .material = matte, .deformer = Deformer(mesh, skin), .skin = 0};
    const double size = std::cbrt(10.0 / count);
    Random random(1);
    Scene scene =
        orbited(scatter(random, count, {.scale = {size, size, size}, .parts = {part}, .animation = 0}, 1.6), {0, 1, 5});
    // A rig of its own for each, so that none can use another's pose.
    for (Object& object : scene.objects) {
        for (Track& track : rig.animations[0].tracks) track.times[1] = static_cast<float>(random.between(1, 2));
        object.rig = Rig(rig);
    }
    return frames_of(scene);
}

}  // namespace

std::vector<StressCase> stress_looks() {
    return {{"lights", "point lights", 64, many_lights},
            {"short-lights", "lights with a range", 64, short_lights},
            {"physical-lights", "point lights", 6, physical_lights},
            {"point-shadows", "rings", 30, point_shadows},
            {"occlusion", "triangles", 20'000, occlusion_still},
            {"occlusion-spin", "triangles", 20'000, occlusion_turning},
            {"panorama", "pixels", 4096 * 2048 / 10, panorama},
            {"transmission", "rings", 6, transmission},
            {"textures", "of 2048x2048", 2, textures},
            {"new-textures", "of 2048x2048", 2, new_textures},
            {"skinned-crowd", "figures", 10, skinned}};
}

}  // namespace pinhole::race
