// A flag that waves by a vertex shader and is painted by a fragment shader.
#pragma once

#include <algorithm>
#include <cmath>
#include <pinhole/pinhole.hpp>

namespace flag {

/// Much like a sine of `turns`. The C library's sine differs between machines in the last bit, and so would pixels.
inline float wave(float turns) {
    const float t = 2 * (turns - std::floor(turns)) - 1;
    const float parabola = 4 * t * (std::abs(t) - 1);
    return parabola * (0.775F + 0.225F * std::abs(parabola));
}

/// Ripples run from the pole to the free end and grow on the way. The normals follow by themselves.
inline void blow(pinhole::Vertex& vertex, float time) {
    const auto [along, up] = vertex.uv;
    const float ripple = wave(2.2F * along + 0.45F * up - 0.8F * time);
    vertex.position.z += 0.24F * along * ripple;
    vertex.position.y += along * (0.06F * ripple - 0.15F * along);
    vertex.values[0] = along * ripple;
}

/// A face is shaded once a pixel, so a pattern has to smooth its own edges.
inline float soft_edge(float distance_inside) { return std::clamp(70 * distance_inside, 0.0F, 1.0F); }

inline pinhole::Color mix(const pinhole::Color& from, const pinhole::Color& to, float share) {
    return {from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share, from.b + (to.b - from.b) * share};
}

/// A sun over a stripe, on a swallow-tailed cloth. The fragment arrives as lit white.
inline std::optional<pinhole::Color> dye(const pinhole::Fragment& fragment) {
    const float x = 3 * fragment.uv.x;
    const float y = 2 * fragment.uv.y - 1;
    const float inside_hem = 2.4F + 0.6F * std::abs(y) - x;
    if (inside_hem < 0) return std::nullopt;

    pinhole::Color cloth{0.13F, 0.36F, 0.75F};
    cloth = mix(cloth, {1, 0.98F, 0.94F}, soft_edge(0.2F - std::abs(y)));
    cloth = mix(cloth, {1, 0.72F, 0.15F}, soft_edge(0.55F - std::sqrt((x - 1) * (x - 1) + y * y)));
    const float light = fragment.color.r * (0.95F + 0.1F * fragment.values[0]);  // darker in the folds
    return pinhole::Color{cloth.r * light, cloth.g * light, cloth.b * light, soft_edge(inside_hem)};
}

inline pinhole::Scene make_scene() {
    const pinhole::Material brass{.color = {0.85F, 0.7F, 0.4F}, .shading = pinhole::Shading::phong, .specular = 0.6F};
    pinhole::Scene scene;
    scene.image = {.width = 480, .height = 320, .background = {0.81F, 0.89F, 0.96F}, .samples = 4};
    scene.camera.position = {1, -0.4, 5.2};
    scene.ambient = 0.45F;
    scene.lights = {{.direction = pinhole::Vec3{0.7, -0.4, -0.7}, .color = {0.6F, 0.6F, 0.6F}}};
    scene.objects = {
        {.mesh = pinhole::grid({.width = 3, .height = 2, .segments = 72, .rings = 32}),
         .material = {.shading = pinhole::Shading::phong, .vertex_shader = blow, .fragment_shader = dye}},
        {.mesh = pinhole::cylinder({.height = 4, .radius = 0.05}), .material = brass, .position = {-1.54, -0.85, 0}},
        {.mesh = pinhole::sphere({.radius = 0.12}), .material = brass, .position = {-1.54, 1.22, 0}},
    };
    return scene;
}

}  // namespace flag
