// Seeded scenes that the ray caster can draw.
#pragma once

#include "oracle.hpp"
#include "stage.hpp"

namespace test {

/// Unconnected triangles, whose normals lean together so that none is interpolated to nothing.
inline Mesh loose_triangles(Dice& dice, int count, float spread, float size) {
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

inline Material plain_material(Dice& dice, bool translucent) {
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

inline Scene triangle_scene(unsigned seed) {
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

/// With four samples. No face is clipped, since a centre that is off a face takes its values from the nearest piece.
inline Scene sampled_scene(unsigned seed) {
    Scene scene = triangle_scene(seed);
    scene.image = {.width = 24, .height = 16, .background = scene.image.background, .samples = 4};
    scene.camera.position = Vec3{1, 2, 9};
    scene.camera.near = 0.05;
    for (Object& object : scene.objects) object.parent.reset();
    return scene;
}

/// Gives each object a texture, of those that it adds to `textures`.
inline Scene textured_scene(unsigned seed, std::vector<KnownTexture>& textures) {
    Dice dice(seed);
    Scene scene = triangle_scene(seed);
    const auto byte = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
    for (Object& object : scene.objects) {
        const int width = dice.among({4, 16}), height = dice.among({2, 16});
        Image image(width, height);
        for (Pixel& pixel : image.pixels()) pixel = {byte(), byte(), byte(), 255};
        textures.push_back({image, dice.among({Wrap::repeat, Wrap::clamp, Wrap::mirror})});
        object.material.texture = textures.back().texture;
        object.material.filter = dice.one_in(4) ? Filter::nearest : Filter::trilinear;
        MeshData data = object.mesh.data();
        for (std::size_t i = 0; i < data.positions.size(); ++i)
            data.uvs.push_back({dice.between(-0.5F, 1.5F), dice.between(-0.5F, 1.5F)});
        object.mesh = Mesh(std::move(data));
    }
    return scene;
}

/// Lines, points and faces, each object in a slab of depth of its own.
inline Scene stroke_scene(unsigned seed) {
    Dice dice(seed);
    Scene scene = stage({}, 28, 20);
    scene.image.samples = seed % 2 == 0 ? 4 : 1;
    scene.camera = {.position = Vec3{0, 0, 8},
                    .target = Vec3{},
                    .scale = 1,
                    .near = 0.1,
                    .projection = dice.one_in(4) ? Projection::orthographic : Projection::perspective};
    scene.lights.clear();
    for (int slab = 0; slab < 6; ++slab) {
        const Topology topology = dice.among({Topology::lines, Topology::lines, Topology::points, Topology::triangles});
        Object object{.material = unlit(dice.color()), .position = {0, 0, slab * 5 % 6 - 3.0}, .scale = {1, 1, 0.1}};
        if (topology == Topology::triangles) {
            object.mesh = loose_triangles(dice, 2, 1, 2);
            object.scale.z = 0.001;
            object.material.opacity = dice.among({1.F, 0.5F});
        } else {
            object.mesh = mesh_of({dice.point(2.5F), dice.point(2.5F), dice.point(2.5F), dice.point(2.5F)}, topology);
            object.material.line_width = dice.among({1.F, 1.5F, 2.F, 4.5F});
            object.material.point_size = dice.among({1.F, 2.5F, 6.F});
        }
        scene.objects.push_back(object);
    }
    return scene;
}

}  // namespace test
