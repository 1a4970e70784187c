// A look at a glTF's JSON before assimp gets it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/model/assimp/import.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

using Json = nlohmann::json;

/// Null where there is no such member. Wrong types are left for assimp to report.
const Json& member(const Json& object, const char* key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }
std::size_t index_of(const Json& value) { return value.is_number_unsigned() ? value.get<std::size_t>() : SIZE_MAX; }

std::string_view json_of_glb(std::string_view file, const Source& source) {
    struct {
        std::uint32_t magic, version, size, json_size, json_type;
    } header{};
    if (file.size() >= sizeof header) std::memcpy(&header, file.data(), sizeof header);
    const std::size_t needed = std::max<std::size_t>(header.size, sizeof header + header.json_size);
    if (file.size() < needed) {
        source.fail(fmt::format("the file is cut short: it has {} of its {} bytes", file.size(), needed));
    }
    const std::string_view json = file.substr(sizeof header, header.json_size);
    return json.substr(0, json.find('\0'));
}

Json parse(std::string_view text, const Source& source) {
    try {
        return Json::parse(text.begin(), text.end());
    } catch (const Json::parse_error& error) {
        const std::string_view message = error.what();
        const auto line = 1 + std::ranges::count(text.substr(0, error.byte), '\n');
        throw Error(fmt::format("{}:{}: the JSON is damaged or cut short{}", source.path().string(), line,
                                printable(message.substr(std::min(message.find(": "), message.size())), 120)));
    } catch (const Json::exception& error) {
        source.fail(printable(error.what()));
    }
}

void check_extensions(const Json& gltf, const Source& source) {
    constexpr std::array<std::string_view, 3> read{"KHR_draco_mesh_compression", "KHR_texture_transform",
                                                   "KHR_binary_glTF"};
    for (const Json& required : member(gltf, "extensionsRequired")) {
        const std::string name = text_of(required);
        const bool only_looks =
            name.starts_with("KHR_materials_") || name.starts_with("KHR_lights_") || name.starts_with("KHR_technique");
        if (only_looks || std::ranges::count(read, name) > 0) continue;
        source.fail(
            fmt::format("it needs the glTF extension \"{}\", which is not read; export it without", printable(name)));
    }
}

/// assimp follows children by recursion, and a node with two parents could double the model at every level.
void check_nodes(const Json& nodes, const Source& source) {
    if (!nodes.is_array()) return;
    constexpr std::size_t none = SIZE_MAX;
    std::vector<std::size_t> parents(nodes.size(), none);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const Json& entry : member(nodes[node], "children")) {
            const std::size_t child = index_of(entry);
            if (child >= nodes.size())
                source.fail(fmt::format("node {} has a child whose index is out of range", node));
            if (parents[child] != none) source.fail(fmt::format("node {} has two parents, or is in a circle", child));
            parents[child] = node;
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        int depth = 0;
        for (std::size_t above = node; above != none; above = parents[above]) {
            if (++depth > limits::nesting) source.fail(nested_too_deep());
        }
    }
}

/// Null where there is no such entry.
const Json& entry_at(const Json& list, std::size_t index) {
    static const Json null;
    return list.is_array() && index < list.size() ? list[index] : null;
}

void add_origins(const Json& nodes, const Json& numbers, std::vector<Vec3>& origins) {
    for (const Json& number : numbers) {
        if (origins.size() > nodes.size()) return;  // A scene that lists a node again and again.
        const Json& node = entry_at(nodes, index_of(number));
        const auto coordinate = [&](std::size_t axis) {
            const Json& value = node.contains("matrix") ? entry_at(node["matrix"], 12 + axis)
                                                        : entry_at(member(node, "translation"), axis);
            return value.is_number() ? value.get<double>() : 0;
        };
        origins.push_back({coordinate(0), coordinate(1), coordinate(2)});
        add_origins(nodes, member(node, "children"), origins);
    }
}

/// assimp rounds translations to float, which would shift the parts of a model in map coordinates by meters.
std::vector<Vec3> node_origins(const Json& gltf) {
    const std::size_t scene = gltf.contains("scene") ? index_of(gltf["scene"]) : 0;
    const Json& roots = member(entry_at(member(gltf, "scenes"), scene), "nodes");
    std::vector<Vec3> origins(roots.size() == 1 ? 0 : 1);  // assimp puts a root of its own above several.
    add_origins(member(gltf, "nodes"), roots, origins);
    return origins;
}

std::size_t integer_uv_bytes(const Json& gltf, const Source& source) {
    constexpr std::size_t unsigned_byte = 5121, unsigned_short = 5123;
    bool bytes = false, shorts = false;
    for (const Json& accessor : member(gltf, "accessors")) {
        if (text_of(member(accessor, "type")) != "VEC2") continue;
        bytes |= index_of(member(accessor, "componentType")) == unsigned_byte;
        shorts |= index_of(member(accessor, "componentType")) == unsigned_short;
    }
    if (bytes && shorts)
        source.fail("texture coordinates of both 8 and 16 bits in one file are not read; export floats");
    return shorts ? 2 : bytes ? 1 : 0;
}

void add_buffers(const Json& gltf, Bundle& bundle, Source& source) {
    for (const Json& buffer : member(gltf, "buffers")) {
        const std::string uri = text_of(member(buffer, "uri"));
        if (uri.empty() || uri.starts_with("data:")) continue;
        const auto path = source.find(uri);
        if (!path) source.fail(source.not_found("buffer", uri));
        const auto [file, is_new] = bundle.files.try_emplace(uri);
        if (is_new) file->second = read_file(*path);
        const std::size_t declared = index_of(member(buffer, "byteLength"));
        if (declared != SIZE_MAX && file->second.size() < declared) {
            source.fail(fmt::format("the buffer \"{}\" is cut short: it has {} of its {} bytes", printable(uri),
                                    file->second.size(), declared));
        }
    }
}

}  // namespace

void prepare_gltf(Bundle& bundle, Source& source) {
    std::string& file = bundle.files[bundle.main_name()];
    const bool binary = bundle.extension == ".glb";
    if (!binary) file = Text(source.path().string(), std::move(file)).content;
    const Json gltf = parse(binary ? json_of_glb(file, source) : file, source);
    bundle.gltf_version = text_of(member(member(gltf, "asset"), "version")).starts_with('2') ? 2 : 1;
    check_extensions(gltf, source);
    check_nodes(member(gltf, "nodes"), source);
    bundle.integer_uv_bytes = integer_uv_bytes(gltf, source);
    bundle.node_origins = node_origins(gltf);
    add_buffers(gltf, bundle, source);
}

}  // namespace pinhole::model
