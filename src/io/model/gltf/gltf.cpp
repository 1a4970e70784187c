// glTF 2.0, as JSON or in a GLB: the container, the extensions, and the order of the steps.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace gltf {
namespace {

struct Chunks {
    std::string_view json, binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word <= bytes.size()) std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

/// The first version of GLB has its JSON in the same place.
Chunks chunks_of_glb(std::string_view file, const Source& source) {
    const auto need = [&](std::size_t size) {
        if (file.size() < size)
            source.fail(fmt::format("the file is cut short: it has {} of its {} bytes", file.size(), size));
    };
    constexpr std::size_t header = 12, chunk_header = 8;
    need(std::max<std::size_t>(word_at(file, 8), header + chunk_header));
    Chunks chunks;
    for (std::size_t at = header; at + chunk_header <= file.size() && chunks.binary.empty();) {
        const std::size_t size = word_at(file, at);
        const bool is_binary = file.substr(at + 4).starts_with("BIN");
        if (at == header || is_binary) {
            need(at + chunk_header + size);
            (at == header ? chunks.json : chunks.binary) = file.substr(at + chunk_header, size);
        }
        at += chunk_header + size;
    }
    chunks.json = chunks.json.substr(0, chunks.json.find('\0'));
    return chunks;
}

nlohmann::json parse_json(std::string_view text, const Source& source) {
    try {
        return nlohmann::json::parse(text.begin(), text.end());
    } catch (const nlohmann::json::parse_error& error) {
        const std::string_view message = error.what();
        const auto line = 1 + std::ranges::count(text.substr(0, error.byte), '\n');
        throw Error(fmt::format("{}:{}: the JSON is damaged or cut short{}", source.path().string(), line,
                                printable(message.substr(std::min(message.find(": "), message.size())), 120)));
    } catch (const nlohmann::json::exception& error) {
        source.fail(printable(error.what()));
    }
}

/// Those that give a texture another kind of image, or animate other things than nodes, say where they are not read.
constexpr auto extensions_read = std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                                                  "EXT_meshopt_compression",
                                                                  "EXT_texture_avif",
                                                                  "EXT_texture_webp",
                                                                  "KHR_animation_pointer",
                                                                  "KHR_draco_mesh_compression",
                                                                  "KHR_lights_punctual",
                                                                  "KHR_materials_clearcoat",
                                                                  "KHR_materials_emissive_strength",
                                                                  "KHR_materials_ior",
                                                                  "KHR_materials_pbrSpecularGlossiness",
                                                                  "KHR_materials_sheen",
                                                                  "KHR_materials_specular",
                                                                  "KHR_materials_transmission",
                                                                  "KHR_materials_unlit",
                                                                  "KHR_materials_volume",
                                                                  "KHR_mesh_quantization",
                                                                  "KHR_meshopt_compression",
                                                                  "KHR_node_visibility",
                                                                  "KHR_texture_basisu",
                                                                  "KHR_texture_transform",
                                                                  "MSFT_texture_dds"});

/// By how their names start: metadata, sound, physics, and choices whose default is what the core of the file holds.
constexpr auto extensions_unseen = std::to_array<std::string_view>(
    {"EXT_instance_features", "EXT_mesh_features", "EXT_mesh_manifold", "EXT_structural_metadata", "FB_ngon_encoding",
     "KHR_audio", "KHR_implicit_shapes", "KHR_materials_variants", "KHR_node_hoverability", "KHR_node_selectability",
     "KHR_physics_", "KHR_xmp", "MSFT_audio_", "MSFT_lod", "OMI_"});

/// Without these the shapes are still right, so even a file that requires one is drawn.
constexpr auto extensions_of_looks = std::to_array<std::string_view>(
    {"_materials_", "_lights_", "_texture_", "_technique", "_interactivity", "_gaussian_splatting"});

void check_extensions(const Value& root, Source& source) {
    std::set<std::string_view> seen;
    for (const bool required : {true, false}) {
        for (const Value& entry : root[required ? "extensionsRequired" : "extensionsUsed"].items()) {
            const std::string_view name = entry.text();
            if (!seen.insert(name).second || std::ranges::count(extensions_read, name) > 0) continue;
            if (std::ranges::any_of(extensions_unseen, [&](std::string_view start) { return name.starts_with(start); }))
                continue;
            const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
            if (required && std::ranges::none_of(extensions_of_looks, is_in_name)) {
                source.fail(fmt::format("it needs the glTF extension \"{}\", which is not read; export it without",
                                        printable(name)));
            }
            warn(source, fmt::format("the glTF extension \"{}\" is not read", printable(name)));
        }
    }
}

/// In either version, where lists are objects in the first.
void mention_files(const nlohmann::json& json, Source& source) {
    for (const char* list : {"buffers", "images"}) {
        if (!json.contains(list)) continue;
        for (const nlohmann::json& item : json[list]) {
            const auto uri = item.find("uri");
            if (uri == item.end() || !uri->is_string()) continue;
            const auto& name = uri->get_ref<const std::string&>();
            if (!name.empty() && !is_data_uri(name)) source.mention(name);
        }
    }
}

bool is_first_version(const Value& root, const Source& source) {
    if (!root.is_object()) source.fail("this JSON is no glTF: it needs an object with an \"asset\"");
    if (root["meshes"].is_object() && !root["meshes"].keys().empty()) return true;
    const std::string_view needed = root["asset"]["minVersion"].text(root["asset"]["version"].text("2.0"));
    if (!needed.starts_with('2'))
        source.fail(fmt::format("glTF {} is not read; export version 2.0", printable(needed, 20)));
    return false;
}

Draft read_second_version(const nlohmann::json& json, std::string_view binary, std::size_t file_size, Source& source) {
    const Value root(json);
    check_extensions(root, source);
    for (const Value& material : root["materials"].items()) source.report().materials.push_back(material.name());
    const Buffers buffers(root, binary, file_size, source);
    const Accessors accessors(root, buffers);
    const File file{json, root, source, buffers, accessors};

    Draft draft;
    const Tree tree = read_nodes(file, draft);
    read_meshes(file, tree, draft);
    read_animations(file, tree, draft);
    return draft;
}

}  // namespace

void warn(Source& source, std::string_view cause) {
    source.report().warnings.push_back(fmt::format("{}: {}; drawing without it", source.path().string(), cause));
}

}  // namespace gltf

std::optional<Draft> read_gltf(Source& source) {
    std::string bytes = read_file(source.path());
    const bool binary = bytes.starts_with("glTF");
    if (!binary) bytes = Text(source.path().string(), std::move(bytes)).content;
    const gltf::Chunks chunks = binary ? gltf::chunks_of_glb(bytes, source) : gltf::Chunks{bytes, {}};
    const nlohmann::json json = gltf::parse_json(chunks.json, source);
    gltf::mention_files(json, source);
    try {
        if (gltf::is_first_version(gltf::Value(json), source)) return {};
        return gltf::read_second_version(json, chunks.binary, bytes.size(), source);
    } catch (const gltf::Fault& fault) {
        source.fail(describe(fault, json));
    }
}

}  // namespace pinhole::model
