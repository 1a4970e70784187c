#include "io/scene/bare_model.hpp"

#include <algorithm>

#include "mesh/elements.hpp"

namespace pinhole::scene_file {
namespace {

/// A white ground, as in a catalogue. Physical surfaces stand in the studio. The others get lights that do as it does:
/// a white box is brightest on top, a step darker toward z, another toward x, and nowhere as white as the ground.
Scene studio_settings() {
    const auto light = [](const Vec3& direction, float strength) {
        return Light{.direction = direction, .color = {}, .strength = strength, .lambert_only = true};
    };
    return {.image = {.background = {1, 1, 1}, .samples = 4},
            .ambient = 0.45F,
            .lights = {light({-0.25, -0.78, -0.57}, 0.485F), light({0.36, 0, 0.93}, 0.27F)},
            .occlusion = true};
}

bool is_lit(const Part& part) { return has_faces(part.mesh.data()) && part.material.shading != Shading::unlit; }

}  // namespace

SceneDescription describe_bare_model(const std::filesystem::path& path, const Model& model, std::optional<UpAxis> up) {
    ObjectDescription object{.geometry = {.file = path}};
    if (up.value_or(model.up) == UpAxis::z) object.rotation = {-90, 0, 0};
    if (!model.has_colors) object.material.set(&Material::color, Color{0.8F, 0.8F, 0.8F});
    // A sparse cloud of single pixels is easy to miss.
    std::size_t points = 0;
    for (const Part& part : model.parts) {
        if (part.mesh.data().topology == Topology::points) points += part.mesh.data().indices.size();
    }
    if (points > 0) object.material.set(&Material::point_size, points < 10'000 ? 3.0F : 2.0F);

    Scene settings = studio_settings();
    // No light shades points, lines or unlit faces, so white ones would be lost on white.
    if (std::ranges::none_of(model.parts, is_lit)) settings.image.background = {0.2F, 0.2F, 0.22F};
    return {.source = path, .settings = std::move(settings), .objects = {std::move(object)}};
}

}  // namespace pinhole::scene_file
