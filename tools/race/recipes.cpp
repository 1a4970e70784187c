#include "recipes.hpp"

#include <fmt/format.h>

namespace pinhole::race {
namespace {

constexpr Recipe unlit_recipe{"flat PASSED vec3 tint;", "tint = color;", "rgb = tint;"};
constexpr Recipe flat_by_vertex{"flat PASSED vec3 tint;", "tint = color * light_on(normal);", "rgb = tint;", true};
constexpr Recipe flat_by_slope{"flat PASSED vec3 tint; PASSED vec3 place;", "tint = color; place = position;",
                               "rgb = tint * light_on(normalize(cross(dFdy(place), dFdx(place))));"};
constexpr Recipe gouraud_recipe{"PASSED vec3 tint;", "tint = color * light_on(normal);", "rgb = tint;"};
constexpr Recipe textured_recipe{"PASSED vec3 tint; PASSED vec2 spot;", "tint = color * light_on(normal); spot = uv;",
                                 "rgb = tint * texture(picture, spot).rgb;"};
constexpr Recipe phong_recipe{"flat PASSED vec3 tint; PASSED vec3 place, facing;",
                              "tint = color; place = position; facing = normal;", R"(
    vec3 n = normalize(facing);
    float gloss = pow(max(dot(n, normalize(to_light + normalize(eye - place))), 0.0), shininess);
    rgb = tint * light_on(n) + light_color * (dot(n, to_light) > 0.0 ? specular * gloss : 0.0);)"};
constexpr Recipe lamps_recipe{phong_recipe.passed, phong_recipe.per_vertex, R"(
    vec3 n = normalize(facing), light = vec3(ambient);
    for (int i = 0; i < LAMPS; ++i) {
        vec4 lamp = toward_lamp(i, place);
        light += lamp_colors[i] * (lamp.w * max(dot(n, lamp.xyz), 0.0));
    }
    rgb = tint * light;)"};

/// One lookup, in which the driver compares and mixes two by two texels, at a point lifted off its face.
constexpr Recipe shadowed_recipe{"flat PASSED vec3 tint; PASSED vec3 facing, on_map;", R"(
    tint = color;
    facing = normal;
    on_map = 0.5 * (map_from_world * vec4(position + normal * lift, 1.0)).xyz + 0.5;)",
                                 R"(
    rgb = tint * (ambient + light_color * (max(dot(normalize(facing), to_light), 0.0) * texture(depth_map, on_map)));)"};

/// With factors of 1 for metal and roughness, and no environment.
constexpr Recipe physical_recipe{
    "flat PASSED vec3 tint; PASSED vec3 place, facing, along; PASSED vec2 spot;",
    "tint = decoded(color); place = position; facing = normal; along = tangent; spot = uv;",
    R"(
    vec3 base = tint * decoded(texture(picture, spot).rgb);
    vec3 tilt = 2.0 * texture(normal_map, spot).rgb - 1.0;
    vec2 finish = texture(finish_map, spot).gb;
    vec3 n = normalize(facing), t = normalize(along - n * dot(n, along)), v = normalize(eye - place);
    n = normalize(t * tilt.x + cross(n, t) * tilt.y + n * tilt.z);
    vec3 radiance = light_color * reflected(n, to_light, v, base, finish.x, finish.y);
    for (int i = 0; i < LAMPS; ++i) {
        vec4 lamp = toward_lamp(i, place);
        radiance += lamp_colors[i] * lamp.w * reflected(n, lamp.xyz, v, base, finish.x, finish.y);
    }
    rgb = encoded(tone_mapped(radiance));)"};

/// What every shader may use. The compiler drops the rest.
constexpr const char* glsl_library = R"(
    uniform mat4 clip_from_world, map_from_world;
    uniform vec3 eye, to_light, light_color, lamp_places[16], lamp_colors[16];
    uniform float ambient, opacity, specular, shininess, lift;
    uniform sampler2D picture, normal_map, finish_map;
    uniform sampler2DShadow depth_map;

    vec3 light_on(vec3 n) { return ambient + light_color * max(dot(n, to_light), 0.0); }

    // The unit direction, and 1 / d^2.
    vec4 toward_lamp(int i, vec3 place) {
        vec3 way = lamp_places[i] - place;
        float per_distance = inversesqrt(dot(way, way));
        return vec4(way, per_distance) * per_distance;
    }

    vec3 decoded(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }
    vec3 encoded(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308))); }

    // glTF 2.0's BRDF, times pi and n . l.
    vec3 reflected(vec3 n, vec3 l, vec3 v, vec3 base, float roughness, float metallic) {
        vec3 h = normalize(l + v);
        float n_l = max(dot(n, l), 0.0), n_v = max(abs(dot(n, v)), 1e-4), n_h = dot(n, h);
        float alpha = roughness * roughness, a2 = alpha * alpha, spread = 1.0 - n_h * n_h * (1.0 - a2);
        float masking = n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2));
        float rest = 1.0 - dot(v, h), grazing = (rest * rest) * (rest * rest) * rest;
        vec3 mirrored = mix(mix(vec3(0.04), base, metallic), vec3(1.0), grazing);
        float scattered = (1.0 - metallic) * 0.96 * (1.0 - grazing);
        return (base * scattered + mirrored * (0.5 * a2 / (spread * spread * masking))) * n_l;
    }

    // Khronos's PBR Neutral.
    vec3 tone_mapped(vec3 c) {
        float least = min(min(c.r, c.g), min(c.b, 0.08));
        c -= least - 6.25 * least * least;
        float peak = max(max(c.r, c.g), max(c.b, 0.76)), fitted = 1.0 - 0.0576 / (peak - 0.52);
        return mix(vec3(fitted), c * (fitted / peak), 1.0 / (0.15 * (peak - fitted) + 1.0));
    })";

}  // namespace

std::vector<Recipe> recipes_for(const Scene& scene) {
    const Material& material = scene.objects[0].material;
    if (material.shading == Shading::physical) return {physical_recipe};
    if (scene.lights[0].position) return {lamps_recipe};
    if (scene.lights[0].shadows) return {shadowed_recipe};
    if (material.texture) return {textured_recipe};
    switch (material.shading) {
        case Shading::unlit: return {unlit_recipe};
        case Shading::flat: return {flat_by_vertex, flat_by_slope};
        case Shading::gouraud: return {gouraud_recipe};
        default: return {phong_recipe};
    }
}

std::string vertex_source(const Recipe& recipe) {
    return fmt::format(R"(#define PASSED out
        {} {}
        layout(location = 0) in vec3 position;
        in vec3 normal, tangent, color;
        in vec2 uv;
        void main() {{ gl_Position = clip_from_world * vec4(position, 1.0); {} }})",
                       glsl_library, recipe.passed, recipe.per_vertex);
}

std::string fragment_source(const Recipe& recipe, int lamps) {
    return fmt::format(R"(#define PASSED in
        #define LAMPS {}
        {} {}
        out vec4 pixel;
        void main() {{ vec3 rgb; {} pixel = vec4(rgb, opacity); }})",
                       lamps, glsl_library, recipe.passed, recipe.per_pixel);
}

}  // namespace pinhole::race
