// From a scene file's text to its description.
#include "geometry/vector.hpp"
#include "io/scene/value_reader.hpp"
#include "simd/float_mode.hpp"

namespace pinhole::scene_file {
namespace {

using Names = std::vector<std::string_view>;

constexpr auto top_level_keys = list_of("format", "image", "camera", "render", "light", "object");

/// The names in a table of keys.
template <class Target, class Keys>
Names names_in(const Keys& keys) {
    Names names;
    auto note = [&](std::string_view name, const auto& /*value*/, Rule /*rule*/ = {}) { names.push_back(name); };
    const Target target{};
    keys(note, target);
    return names;
}

/// For a key that is right, but stands under the wrong heading.
std::string_view heading_of(std::string_view key) {
    const auto has = [key](const Names& names) { return std::ranges::find(names, key) != names.end(); };
    if (has(names_in<ObjectDescription>(object_keys))) return "[[object]]";
    if (has(names_in<Scene>(image_keys))) return "[image]";
    if (has(names_in<Scene>(camera_keys))) return "[camera]";
    if (has(names_in<SceneDescription>(render_keys))) return "[render]";
    if (has(names_in<Light>(light_keys))) return "[[light]]";
    return key == "format" ? "no heading, at the top of the file" : "";
}

void refuse_unknown_keys(const toml::table& table, std::span<const std::string_view> known) {
    const toml::key* first = nullptr;
    for (const auto& [key, value] : table) {
        if (std::ranges::find(known, key.str()) != known.end()) continue;
        if (first == nullptr || key.source().begin < first->source().begin) first = &key;
    }
    if (first == nullptr) return;
    std::string cause =
        fmt::format("unknown key {}; did you mean \"{}\"?", excerpt(*first), nearest_word(*first, known));
    const std::string_view heading = heading_of(*first);
    if (!heading.empty()) cause += fmt::format(" Or put it under {}.", heading);
    throw Mistake{first->source().begin.line, cause};
}

/// 0 where the table lacks the key.
std::uint32_t line_of_key(const toml::table& table, std::string_view key) {
    const toml::node* node = table.get(key);
    return node == nullptr ? 0 : line_of(*node);
}

void need(bool holds, const toml::table& table, std::string_view key, std::string_view cause) {
    if (!holds) throw Mistake{line_of_key(table, key), fmt::format("\"{}\" {}", key, cause)};
}

void check_settings(const toml::table& root, const Scene& scene) {
    if (const auto* image = root.get_as<toml::table>("image")) {
        const int samples = scene.image.samples;
        need(samples == 1 || samples == 4, *image, "samples", fmt::format("needs 1 or 4, not {}", samples));
    }
    if (const auto* table = root.get_as<toml::table>("camera")) {
        const Camera& camera = scene.camera;
        need(length(camera.up) > 0, *table, "up", "needs a direction, not [0, 0, 0]");
        need(!camera.pose || dot(camera.pose->x, cross(camera.pose->y, camera.pose->z)) > 0, *table, "pose",
             "needs right-handed axes in its first three columns: right, up and backward");
        need(!camera.position || length(*camera.position - camera.target.value_or(Vec3{})) > 0, *table, "position",
             "puts the camera on its target; move it, or give another \"target\"");
    }
}

void check_light(const toml::table& table, const Light& light) {
    need(!light.direction || length(*light.direction) > 0, table, "direction", "needs some length, not [0, 0, 0]");
    need(light.space != Space::screen, table, "space", R"(of a light needs "world" or "camera", not "screen")");
    need(!light.range || light.position, table, "range", R"(needs a "position" to measure from)");
    if (!light.cone) return;
    need(light.position && light.direction, table, "cone",
         R"(makes a spot, which needs a "position" and a "direction")");
    need(light.cone->inner < light.cone->outer, table, "cone", "is [inner, outer], and the inner angle must be less");
}

void note_texture_lines(const toml::table& table, GivenMaterial& material) {
    for (GivenMaterial::Entry& entry : material.entries) {
        if (entry.file() != nullptr) entry.line = line_of_key(table, entry.name());
    }
}

void check_sizes(const toml::table& table, const Geometry& geometry) {
    if (sizes_that_apply(geometry) == geometry.sizes) return;
    Names has;
    auto note = [&](std::string_view name, const auto& size, Rule /*rule*/) {
        if (size) has.push_back(name);
    };
    const ShapeSizes defaults = geometry.shape ? default_sizes(*geometry.shape) : ShapeSizes{};
    size_keys(note, defaults);
    if (geometry.text) has = {"size"};
    const std::string cause = geometry.text    ? R"(is no size of a text; use "size")"
                              : geometry.shape ? fmt::format("is no size of a {}; use {}", word_for(*geometry.shape),
                                                             ValueReader::one_of(has))
                                               : R"(needs a "shape"; "scale" resizes any object)";
    for (const std::string_view name : names_in<ShapeSizes>(size_keys)) {
        need(!table.contains(name) || std::ranges::find(has, name) != has.end(), table, name, cause);
    }
}

void settle_text(const toml::table& table, ObjectDescription& object) {
    need(object.geometry.text || !table.contains("align"), table, "align", R"(needs a "text")");
    if (!object.geometry.text) return;
    need(object.space == Space::screen || !table.contains("space"), table, "space",
         R"(of a "text" is always "screen")");
    object.space = Space::screen;
}

void check_inline_mesh(const toml::table& table, const InlineMesh& mesh) {
    const auto one_each = [&](std::string_view key, std::size_t count) {
        if (count == 0 || count == mesh.vertices.size()) return;
        need(false, table, key,
             fmt::format("has {} rows for {} vertices; give one for each", count, mesh.vertices.size()));
    };
    one_each("colors", mesh.colors.size());
    one_each("normals", mesh.normals.size());
    one_each("uvs", mesh.uvs.size());
    const bool has_faces = !mesh.faces.sizes.empty();
    need(!has_faces || !mesh.topology, table, "topology", "cannot go with \"faces\"; give one or the other");
    need(mesh.indices.empty() || mesh.topology, table, "indices", R"(needs a "topology", such as "triangles")");
    need(mesh.vertices.empty() || has_faces || mesh.topology, table, "vertices",
         R"(needs "faces", or a "topology" such as "triangles" or "points")");
}

/// Runs before the values are read, since without vertices every vertex number would be out of range.
std::uint32_t line_of_geometry(const toml::table& table) {
    std::string_view given;
    for (const std::string_view key : {"file", "shape", "path", "text", "vertices"}) {
        if (!table.contains(key)) continue;
        if (!given.empty())
            need(false, table, key, fmt::format("cannot go with \"{}\": an object has one geometry", given));
        given = key;
    }
    static const Names inline_keys = names_in<InlineMesh>(inline_mesh_keys);
    for (const std::string_view key : inline_keys) {
        need(given == "vertices" || !table.contains(key), table, key,
             key == "colors" ? R"(needs "vertices"; did you mean "color"?)" : "needs \"vertices\"");
    }
    return given.empty() ? line_of(table) : line_of_key(table, given);
}

class Reader {
public:
    explicit Reader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void read(const toml::table& root, SceneDescription& description) const {
        // First of all, since a later format may have keys that this one lacks.
        read_format(root);
        refuse_unknown_keys(root, top_level_keys);
        Scene& scene = description.settings;
        read_section(root, "image", image_keys, scene);
        read_section(root, "camera", camera_keys, scene);
        read_section(root, "render", render_keys, description);
        check_settings(root, scene);
        if (root.contains("light")) scene.lights.clear();
        for (const toml::table* table : tables_in(root, "light")) {
            refuse_unknown_keys(*table, names_in<Light>(light_keys));
            read_keys(*table, light_keys, scene.lights.emplace_back());
            check_light(*table, scene.lights.back());
        }
        const std::vector<const toml::table*> objects = tables_in(root, "object");
        description.objects.reserve(objects.size());
        for (const toml::table* table : objects) read_object(*table, description.objects.emplace_back());
    }

private:
    void read_format(const toml::table& root) const {
        std::int64_t number = format;
        if (const toml::node* node = root.get("format"))
            ValueReader{folder_, "format", at_least_one}.read(*node, number);
        need(number <= format, root, "format",
             fmt::format("is {}, but this Pinhole reads up to format {}; a newer one is needed", number, format));
    }

    template <class Keys, class Target>
    void read_keys(const toml::table& table, const Keys& keys, Target& target) const {
        auto read_key = [&](std::string_view name, auto& value, Rule rule = {}) {
            if (const toml::node* node = table.get(name)) ValueReader{folder_, name, rule}.read(*node, value);
        };
        keys(read_key, target);
    }

    template <class Keys, class Target>
    void read_section(const toml::table& root, std::string_view name, const Keys& keys, Target& target) const {
        const toml::node* node = root.get(name);
        if (node == nullptr) return;
        need(node->is_table(), root, name, fmt::format("is a heading with single brackets: [{}]", name));
        refuse_unknown_keys(*node->as_table(), names_in<Target>(keys));
        read_keys(*node->as_table(), keys, target);
    }

    static std::vector<const toml::table*> tables_in(const toml::table& root, std::string_view name,
                                                     std::string_view within = "") {
        std::vector<const toml::table*> tables;
        const toml::node* node = root.get(name);
        if (node == nullptr) return tables;
        need(node->is_array_of_tables() || (node->is_array() && node->as_array()->empty()), root, name,
             fmt::format("is a heading with double brackets: [[{}{}]]", within, name));
        for (const toml::node& item : *node->as_array()) tables.push_back(item.as_table());
        return tables;
    }

    void read_object(const toml::table& table, ObjectDescription& object) const {
        static const Names known = [] {
            Names names = names_in<ObjectDescription>(object_keys);
            names.emplace_back("part");
            return names;
        }();
        refuse_unknown_keys(table, known);
        object.lines = {.geometry = line_of_geometry(table),
                        .subdivide = line_of_key(table, "subdivide"),
                        .parent = line_of_key(table, "parent"),
                        .clip = line_of_key(table, "clip"),
                        .animation = line_of_key(table, "animation")};
        read_keys(table, object_keys, object);
        note_texture_lines(table, object.material);
        check_sizes(table, object.geometry);
        settle_text(table, object);
        check_inline_mesh(table, object.geometry.typed);
        for (const toml::table* part : tables_in(table, "part", "object."))
            read_part(*part, object.parts.emplace_back());
    }

    void read_part(const toml::table& table, PartDescription& part) const {
        static const Names known = names_in<PartDescription>(part_keys);
        refuse_unknown_keys(table, known);
        read_keys(table, part_keys, part);
        note_texture_lines(table, part.material);
        part.line = line_of_key(table, part.index ? "index" : "name");
        if (!part.index && !part.name) throw Mistake{line_of(table), R"(a part needs an "index" or a "name")"};
        need(!part.index || !part.name, table, "name", R"(cannot go with "index"; give one or the other)");
    }

    std::filesystem::path folder_;
};

toml::table parse_toml(std::string_view text) {
    if (const auto line = line_nested_too_deep(text)) {
        throw Mistake{*line, fmt::format("keys or lists are nested past the limit of {}", limits::nesting)};
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Mistake{error.source().begin.line, std::string(error.description())};
    }
}

}  // namespace
}  // namespace pinhole::scene_file

pinhole::SceneDescription pinhole::parse_description(std::string_view text, const std::filesystem::path& source) {
    const StandardFloatMode mode;
    SceneDescription description{.source = source};
    try {
        scene_file::Reader(source.parent_path()).read(scene_file::parse_toml(text), description);
    } catch (const scene_file::Mistake& mistake) {
        throw Error(message_at(source, mistake.line, mistake.cause));
    }
    return description;
}
