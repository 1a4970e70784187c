#include "render/lights.hpp"

#include <algorithm>

#include "geometry/angle.hpp"
#include "light/environment_maps.hpp"
#include "light/srgb.hpp"

namespace pinhole {
namespace {

constexpr Vec3 usual_direction{0.4, -0.5, 0.75};

void demand(bool holds, const char* complaint) {
    if (!holds) throw Error(complaint);
}

bool is_amount(double value) { return value >= 0 && std::isfinite(value); }

void check(const Light& light) {
    const Vec3 direction = light.direction.value_or(usual_direction);
    demand(is_finite(direction) && length(direction) > 0, "a light's direction must be finite, and not [0, 0, 0]");
    demand(is_amount(light.strength), "a light's strength must be a finite number of 0 or more");
    demand(is_finite(light.position.value_or(Vec3{})), "a light's position is not a finite number");
    demand(!light.range || (light.position && *light.range > 0),
           "a light's range needs a position, and must be above 0");
    if (!light.cone) return;
    demand(light.position && light.direction, "a light's cone needs a position and a direction");
    demand(0 <= light.cone->inner && light.cone->inner <= light.cone->outer && light.cone->outer <= 180,
           "a light's cone needs 0 <= inner <= outer <= 180 degrees");
}

void check_settings(const Scene& scene) {
    demand(is_amount(scene.image.exposure), "the exposure must be a finite number of 0 or more");
    demand(is_amount(scene.environment_strength), "environment_strength must be a finite number of 0 or more");
    demand(!scene.fog || (std::isfinite(scene.fog->end - scene.fog->start) &&
                          static_cast<float>(scene.fog->start) < static_cast<float>(scene.fog->end)),
           "fog must end farther away than it starts");
}

/// The way a light travels, in camera space.
Vec3 direction_of(const Light& light, const Viewpoint& viewpoint) {
    const Vec3 given = light.direction.value_or(usual_direction);
    return unit(light.direction && light.space == Space::world ? look_along(viewpoint, given) : given);
}

Color times(const Rgb& color, float strength) { return {color.r * strength, color.g * strength, color.b * strength}; }

PlacedLight placed_light(const Light& light, const Viewpoint& viewpoint) {
    PlacedLight placed{.color = times(to_rgb(light.color), light.strength),
                       .linear_color = times(decode_bright_srgb(light.color), light.lambert_only ? 0 : light.strength),
                       .toward = to_float(-direction_of(light, viewpoint))};
    if (!light.position) return placed;
    placed.has_position = true;
    placed.position = to_float(light.space == Space::world ? look_along(viewpoint, *light.position - viewpoint.position)
                                                           : *light.position);
    if (light.range) placed.per_range_squared = static_cast<float>(std::min(1 / (*light.range * *light.range), 1e30));
    if (!light.cone) return placed;
    const double cos_outer = sine_cosine(light.cone->outer).cosine;
    placed.cos_outer = static_cast<float>(cos_outer);
    placed.per_cos = static_cast<float>(1 / std::max(sine_cosine(light.cone->inner).cosine - cos_outer, 1e-6));
    return placed;
}

bool is_physical(const Object& object) {
    const auto of_part = [](const Part& part) { return part.material.shading == Shading::physical; };
    return object.material.shading == Shading::physical || std::ranges::any_of(object.parts, of_part);
}

Light moved_light(Light light, const Transform& world_from_light) {
    if (light.position) light.position = transform_point(world_from_light, *light.position);
    if (light.direction) light.direction = transform_direction(world_from_light, *light.direction);
    return light;
}

}  // namespace

std::vector<Light> lights_of(const Scene& scene, const Placements& placements, const Viewpoint& viewpoint,
                             double time) {
    std::vector<Light> lights = scene.lights;
    for (std::size_t number = 0; number < scene.objects.size(); ++number) {
        const Object& object = scene.objects[number];
        if (object.lights.empty() || !is_physical(object)) continue;
        const Placement placed = placements.of(number);
        if (!placed.visible || placed.space == Space::screen) continue;
        const Transform world_from_object = world_from(placed.transform, placed.space, viewpoint);
        for (Light light : lights_at(object, time)) {
            // An animation may hide a light by shrinking its node to nothing.
            light = moved_light(light, world_from_object);
            if (!light.direction || length(*light.direction) != 0) lights.push_back(light);
        }
    }
    std::ranges::for_each(lights, check);
    static_assert(limits::lights == 4096 && limits::shadows == 16);
    demand(lights.size() <= limits::lights, "the scene has more lights than the limit of 4096");
    demand(std::ranges::count_if(lights, &Light::shadows) <= limits::shadows,
           "more lights cast shadows than the limit of 16");
    return lights;
}

Light in_world(const Light& light, const Viewpoint& viewpoint) {
    const Transform from_camera = world_from_camera(viewpoint);
    Light moved = light;
    moved.space = Space::world;
    moved.direction = light.direction && light.space == Space::world
                          ? unit(*light.direction)
                          : transform_direction(from_camera, direction_of(light, viewpoint));
    if (light.position && light.space != Space::world) moved.position = transform_point(from_camera, *light.position);
    return moved;
}

void place_lights(const Setting& setting, Frame& frame) {
    const Scene& scene = setting.scene;
    check_settings(scene);
    Lighting& lighting = frame.lighting;
    lighting.ambient = scene.ambient;
    lighting.fog = scene.fog;
    lighting.exposure = scene.image.exposure;
    lighting.environment = nullptr;
    lighting.sun.reset();
    lighting.environment_strength = scene.environment_strength;
    lighting.has_occlusion = scene.occlusion && !frame.output.depths;
    lighting.world_from_camera = in_floats(world_from_camera(frame.view.from), {});
    lighting.has_positions = std::ranges::any_of(setting.lights, [](const Light& light) { return !!light.position; });
    lighting.lights.clear();
    lighting.shadows.clear();
    lighting.sky.clear();
    for (const Light& light : setting.lights) {
        PlacedLight& placed = lighting.lights.emplace_back(placed_light(light, frame.view.from));
        if (!light.shadows || frame.output.depths) continue;
        placed.shadow = static_cast<int>(lighting.shadows.size());
        lighting.shadows.emplace_back();
    }
}

void place_environment(const Scene& scene, Frame& frame) {
    const EnvironmentMaps* maps = scene.environment_strength > 0 ? scene.environment.maps() : nullptr;
    frame.lighting.environment = maps;
    if (maps == nullptr || !maps->sun) return;
    frame.lighting.sun = {.toward = to_float(look_along(frame.view.from, to_double(maps->sun->toward))),
                          .color = times(to_rgb(maps->sun->color), scene.environment_strength),
                          .maps = {}};
}

}  // namespace pinhole
