// Seeded scenes of every look.
#pragma once

#include "stage.hpp"

namespace test {

inline Texture any_texture(Dice& dice) {
    const int width = dice.among({1, 5, 16, 64}), height = dice.among({3, 16, 32});
    Image image(width, height);
    const bool holes = dice.one_in(3);
    const auto byte = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
    for (Pixel& pixel : image.pixels()) pixel = {byte(), byte(), byte(), holes ? byte() : std::uint8_t{255}};
    const Wrap wrap = dice.among({Wrap::repeat, Wrap::clamp, Wrap::mirror});
    return Texture(image, wrap, dice.among({Wrap::repeat, wrap}));
}

inline Mesh any_mesh(Dice& dice) {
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

inline void add_shaders(Dice& dice, Material& material) {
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

inline Material any_material(Dice& dice) {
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

inline Object any_object(Dice& dice, const ImageSettings& image) {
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

inline Scene any_scene(unsigned seed) {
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

}  // namespace test
