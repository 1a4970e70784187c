// Every key and word of the scene file, listed once for reading and for writing.
// Each table calls `key(name, value)` or `key(name, value, rule)` for its keys, in the order in which they are written.
#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "io/scene/description.hpp"

namespace pinhole::scene_file {

inline constexpr int format = 1;

/// What a number, or each number of a list, may be.
struct Rule {
    static constexpr double largest = std::numeric_limits<float>::max();

    double low = -largest, high = largest;
    bool above_low = false;    ///< `low` itself is refused.
    bool one_for_all = false;  ///< A single number may stand for [x, y, z].
};

inline constexpr Rule positive{.low = 0, .above_low = true};
inline constexpr Rule not_negative{.low = 0};
inline constexpr Rule at_least_one{.low = 1};
inline constexpr Rule fraction{.low = 0, .high = 1};

inline constexpr auto image_keys = [](auto& key, auto& scene) {
    auto size = std::tie(scene.image.width, scene.image.height);
    key("size", size, Rule{.low = 1, .high = limits::image_side});
    key("background", scene.image.background);
    key("samples", scene.image.samples);
    key("exposure", scene.image.exposure, not_negative);
};

inline constexpr auto camera_keys = [](auto& key, auto& scene) {
    key("position", scene.camera.position);
    key("target", scene.camera.target);
    key("pose", scene.camera.pose);
    key("view", scene.camera.view);
    key("view_angles", scene.camera.view_angles);
    key("margin", scene.camera.margin, Rule{.low = 0, .high = 0.49});
    key("up", scene.camera.up);
    key("focal", scene.camera.focal, positive);
    key("scale", scene.camera.scale, positive);
    key("fov", scene.camera.fov, Rule{.low = 0, .high = 179.9, .above_low = true});
    key("intrinsics", scene.camera.intrinsics);
    key("near", scene.camera.near, positive);
    key("projection", scene.camera.projection);
    key("orbit", scene.camera.orbit);
};

inline constexpr auto render_keys = [](auto& key, auto& description) {
    auto& scene = description.settings;
    key("visibility", scene.visibility);
    key("ambient", scene.ambient, not_negative);
    key("ground", scene.ground);
    key("stop_after", scene.stop_after);
    key("fog", scene.fog);
    key("environment", description.environment);
    key("environment_strength", scene.environment_strength, not_negative);
    key("occlusion", scene.occlusion);
};

inline constexpr auto light_keys = [](auto& key, auto& light) {
    key("direction", light.direction);
    key("color", light.color);
    key("space", light.space);
    key("strength", light.strength, not_negative);
    key("position", light.position);
    key("range", light.range, positive);
    key("cone", light.cone, Rule{.low = 0, .high = 180});
    key("shadows", light.shadows);
    key("lambert_only", light.lambert_only);
};

inline constexpr auto size_keys = [](auto& key, auto& sizes) {
    key("width", sizes.width, positive);
    key("height", sizes.height, positive);
    key("size", sizes.size, positive);
    key("radius", sizes.radius, positive);
    key("tube", sizes.tube, positive);
    key("segments", sizes.segments, at_least_one);
    key("rings", sizes.rings, at_least_one);
};

inline constexpr auto inline_mesh_keys = [](auto& key, auto& mesh) {
    key("vertices", mesh.vertices);
    key("colors", mesh.colors);
    key("normals", mesh.normals);
    key("uvs", mesh.uvs);
    // The vertices are known by now.
    const Rule vertex_number{.low = 0, .high = static_cast<double>(mesh.vertices.size()) - 1};
    key("faces", mesh.faces, vertex_number);
    key("topology", mesh.topology);
    key("indices", mesh.indices, vertex_number);
};

/// Each row of the material's table, as an optional value.
inline constexpr auto given_material_keys = []<class Keys>(auto& key, Keys& given) {
    for (const MaterialKey& row : material_keys) {
        const auto offer = [&](auto member) {
            auto value = given.get(member);
            key(row.name, value, Rule{.low = row.range.low, .high = row.range.high, .above_low = row.range.above_low});
            if constexpr (!std::is_const_v<Keys>) given.set(member, value);
        };
        std::visit(offer, row.member);
    }
};

inline constexpr auto part_keys = [](auto& key, auto& part) {
    key("index", part.index);
    key("name", part.name);
    key("visible", part.visible);
    given_material_keys(key, part.material);
};

inline constexpr auto object_keys = [](auto& key, auto& object) {
    key("name", object.name);
    key("parent", object.parent);
    key("file", object.geometry.file);
    key("shape", object.geometry.shape);
    key("text", object.geometry.text);
    key("align", object.geometry.align);
    size_keys(key, object.geometry.sizes);
    key("path", object.geometry.path);
    inline_mesh_keys(key, object.geometry.typed);
    key("subdivide", object.geometry.subdivide, not_negative);
    key("random_colors", object.geometry.random_colors);
    key("animation", object.animation);
    key("position", object.position);
    key("rotation", object.rotation);
    key("spin", object.spin);
    key("scale", object.scale, Rule{.one_for_all = true});
    key("orientation", object.orientation);
    key("matrix", object.matrix);
    given_material_keys(key, object.material);
    key("shadow", object.shadow);
    key("space", object.space);
    key("clip", object.clip);
    key("visible", object.visible);
};

template <class... Word>
constexpr std::array<std::string_view, sizeof...(Word)> list_of(Word... words) {
    return {words...};
}

// The words for each enumeration, in the order of its values.
constexpr auto words_for(Shading /*kind*/) { return list_of("unlit", "flat", "gouraud", "phong", "toon", "physical"); }
constexpr auto words_for(BuiltInEnvironment /*kind*/) { return list_of("studio", "none"); }
constexpr auto words_for(Filter /*kind*/) { return list_of("trilinear", "nearest"); }
constexpr auto words_for(Draw /*kind*/) { return list_of("fill", "wire", "fill+wire", "points"); }
constexpr auto words_for(Cull /*kind*/) { return list_of("auto", "none", "back", "front"); }
constexpr auto words_for(Winding /*kind*/) { return list_of("ccw", "cw"); }
constexpr auto words_for(Shadow /*kind*/) { return list_of("none", "projected", "blob"); }
constexpr auto words_for(Projection /*kind*/) { return list_of("perspective", "orthographic"); }
constexpr auto words_for(Align /*kind*/) { return list_of("left", "centre", "right"); }
constexpr auto words_for(Space /*kind*/) { return list_of("world", "camera", "screen"); }
constexpr auto words_for(Visibility /*kind*/) { return list_of("exact", "painter", "unsorted"); }
constexpr auto words_for(View /*kind*/) {
    return list_of("three-quarter", "front", "back", "left", "right", "top", "bottom", "iso");
}
constexpr auto words_for(Shape /*kind*/) {
    return list_of("rectangle", "circle", "cube", "sphere", "tetrahedron", "cylinder", "cone", "torus", "grid");
}
/// Polygons have no word: they are given as `faces`.
constexpr auto words_for(Topology /*kind*/) {
    return list_of("points", "lines", "line-strip", "line-loop", "triangles", "strip", "fan", "", "bezier", "curves");
}

template <class Enum>
constexpr std::string_view word_for(Enum value) {
    return words_for(value).at(static_cast<std::size_t>(value));
}

/// The sizes, less those that the shape does not have.
inline ShapeSizes sizes_that_apply(std::optional<Shape> shape, const ShapeSizes& sizes) {
    const ShapeSizes has = shape ? default_sizes(*shape) : ShapeSizes{};
    const auto kept = [&](auto size) { return has.*size ? sizes.*size : std::nullopt; };
    return {kept(&ShapeSizes::width), kept(&ShapeSizes::height),   kept(&ShapeSizes::size), kept(&ShapeSizes::radius),
            kept(&ShapeSizes::tube),  kept(&ShapeSizes::segments), kept(&ShapeSizes::rings)};
}

inline ShapeSizes sizes_that_apply(const Geometry& geometry) {
    return geometry.text ? ShapeSizes{.size = geometry.sizes.size} : sizes_that_apply(geometry.shape, geometry.sizes);
}

}  // namespace pinhole::scene_file
