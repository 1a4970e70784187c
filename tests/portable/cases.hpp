// What both programs know of the scenes.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <pinhole/pinhole.hpp>
#include <string>
#include <vector>

#include "../../scenes/flag.hpp"

namespace portable {

/// Each scene is drawn at the time of its golden image, and again in motion.
inline constexpr std::array<double, 2> times{0, 0.7};

struct Case {
    std::string name;
    std::optional<pinhole::Scene> scene;  ///< None for one of `scenes_in_code`.
    std::vector<std::uint64_t> hashes;    ///< For each time.
};

inline std::uint64_t hash_of(const pinhole::Image& image) {
    std::uint64_t hash = 0xcbf29ce484222325 + image.width();
    for (const auto& [r, g, b, a] : image.pixels())
        hash = (hash ^ (r | g << 8 | b << 16 | std::uint64_t{a} << 24)) * 0x100000001b3;
    return hash;
}

/// Plain data holds no shaders, and only meshes and panoramas that are made already. These have them made where they
/// are drawn.
inline std::map<std::string, pinhole::Scene> scenes_in_code() {
    using namespace pinhole;
    std::vector<Mesh> meshes{subdivide(cube(), 2), with_random_colors(sphere(), 7),
                             svg_path("M0 0 L1 0 A.6 .4 30 0 1 .5 1 C.2 1.2 0 .8 .3 .5 Q0 .3 0 0 Z")};
    for (int shape = 0; shape <= static_cast<int>(Shape::grid); ++shape) meshes.push_back(make_shape(Shape{shape}));
    Scene made;
    for (int i = 0; const Mesh& mesh : meshes) {
        const auto [row, column] = std::div(i++, 4);
        made.objects.push_back({.mesh = mesh,
                                .material = {.shading = Shading::phong},
                                .position = {2.5 * column, 2.5 * row, 0},
                                .spin = {20, 30, 0}});
    }
    Scene lit = made;
    lit.image = {.width = 320, .height = 240};
    std::vector<Vec3f> panorama(32 * 16, {0.2F, 0.3F, 0.5F});
    panorama[32 * 4 + 7] = {900, 700, 400};
    lit.environment = Environment(panorama, 32, 16);
    lit.occlusion = lit.lights[0].shadows = true;
    for (Object& object : lit.objects) {
        object.material = {.shading = Shading::physical,
                           .metallic = static_cast<float>(object.position.y / 5),
                           .roughness = static_cast<float>(object.position.x / 8)};
    }
    return {{"made-panorama", lit}, {"flag", flag::make_scene()}, {"made-meshes", made}};
}

}  // namespace portable
