// A walk through a dark room with a torch. This is the game; walk.cpp is its window.
#pragma once

#include <algorithm>
#include <cmath>
#include <pinhole/pinhole.hpp>

namespace walk {

using namespace pinhole;

inline constexpr int width = 1280, height = 720;
inline constexpr Color gold{1, 0.75F, 0.2F};

struct Input {
    double forward = 0, right = 0, turn = 0;  ///< Each from -1 to 1.
    int mouse_x = width / 2, mouse_y = height / 2;
    bool clicked = false;
};

class Game {
public:
    explicit Game(const std::filesystem::path& assets) {
        scene.image = {.width = width, .height = height, .background = {0.03F, 0.04F, 0.07F}};
        scene.camera = {.position = Vec3{0.8, 1.6, 4.5}, .near = 0.05, .fov = 55};
        scene.fog = Fog{3, 17};
        scene.ambient = 0.2F;
        // The torch is held above and to the right of the eye, so that its shadows show.
        scene.lights = {{.direction = Vec3{-0.14, -0.12, 1},
                         .color = {1, 0.9F, 0.7F},
                         .space = Space::camera,
                         .strength = 42,
                         .position = Vec3{1.1, 0.6, -1.2},
                         .cone = Cone{14, 32},
                         .shadows = true}};

        const Texture tiles(load_image(assets / "textures/tiles.png"));
        const Material walls{.texture = tiles.with_mapping({.u_axis = {10, 0}, .v_axis = {0, 10}}),
                             .shading = Shading::phong,
                             .cull = Cull::front};
        scene.objects = {{.name = "room", .mesh = cube({.size = 14}), .material = walls, .position = {0, 7, 0}}};
        const Material stone{.color = {0.8F, 0.8F, 0.85F}, .shading = Shading::phong};
        const Material wood{.texture = Texture(load_image(assets / "textures/quilt.png")), .shading = Shading::phong};
        const Mesh pillar = cylinder({.height = 14, .radius = 0.3}), crate = cube({.size = 0.8});
        for (const double z : {-4.5, -1.5, 1.5}) {
            for (const double x : {-2.5, 2.5}) {
                scene.objects.push_back({.name = "pillar", .mesh = pillar, .material = stone, .position = {x, 7, z}});
                scene.objects.push_back({.name = "crate",
                                         .mesh = crate,
                                         .material = wood,
                                         .position = {0.6 * x, 0.4, z - 1.4},
                                         .rotation = {0, 9 * x * z, 0}});
            }
        }
        const Model model = load_model(assets / "models/octopus.glb");
        Object figure{.name = "octopus",
                      .position = figure_at,
                      .scale = {0.6, 0.6, 0.6},
                      .parts = model.parts,
                      .rig = model.rig,
                      .animation = model.rig.find_animation("Swim")};
        restyle(figure, [](Material& material) { material.shading = Shading::phong, material.specular = 0.2F; });
        scene.objects.push_back(figure);

        const Mesh help = text_mesh("W A S D walk · arrows turn · a click paints", {.size = 20});
        scene.objects.push_back({.mesh = help, .position = {16, height - 32, 0}, .space = Space::screen});
        status_ = scene.objects.size(), label_ = status_ + 1;
        scene.objects.push_back({.material = {.color = gold}, .position = {16, 12, 0}, .space = Space::screen});
        scene.objects.push_back(
            {.mesh = text_mesh("Otto", {.size = 24, .align = Align::centre}), .space = Space::screen});
    }

    void update(Renderer& renderer, const Input& input, double seconds) {
        time += seconds;
        const Vec3 right = cross(ahead_, Vec3{0, 1, 0});
        ahead_ = unit(ahead_ + right * (2 * input.turn * seconds));
        const Vec3 eye =
            scene.camera.position.value_or(Vec3{}) + (ahead_ * input.forward + right * input.right) * (3 * seconds);
        const Vec3 inside{std::clamp(eye.x, -5.3, 5.3), eye.y, std::clamp(eye.z, -5.3, 5.3)};
        scene.camera.position = inside;
        scene.camera.target = inside + ahead_ - Vec3{0, 0.04, 0};

        const std::optional<Vec2> above = pixel_of(scene, figure_at + Vec3{0, 1.4, 0});
        scene.objects[label_].visible = above.has_value();
        if (above) scene.objects[label_].position = {above->x, above->y, 0};

        const std::optional<Pick> pick = renderer.pick(scene, input.mouse_x, input.mouse_y, time);
        if (!pick) return;
        Object& picked = scene.objects[pick->object];
        const std::string centimetres = std::to_string(std::lround(100 * length(pick->point - inside)));
        scene.objects[status_].mesh = text_mesh(picked.name + ", " + centimetres + " cm away", {.size = 32});
        if (input.clicked) restyle(picked, [](Material& material) { material.color = gold; });
    }

    Scene scene;
    double time = 0;

private:
    static constexpr Vec3 figure_at{0, 0.9, 0};
    Vec3 ahead_ = unit(Vec3{-0.8, 0, -4.5});
    std::size_t status_, label_;
};

}  // namespace walk
