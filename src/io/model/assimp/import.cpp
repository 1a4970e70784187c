#include "io/model/assimp/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "io/files.hpp"
#include "io/model/mend.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

/// assimp reads no UTF-16, and stumbles on a space before an element's first number.
std::string tidy_collada(std::string bytes, const Source& source) {
    std::string text = Text(source.path().string(), std::move(bytes)).content;
    std::size_t kept = 0;
    for (const char c : text) {
        if (!is_space(c) || (kept > 0 && text[kept - 1] != '>')) text[kept++] = c;
    }
    text.resize(kept);
    return text;
}

/// assimp drops an FBX property whose type it does not know. These have types of their own, which follow their names
/// and are spelled the same, so each gets a plain one of the same length.
void retype_property(std::string& fbx, std::string_view name, std::string_view type) {
    const bool binary = fbx.starts_with("Kaydara");
    std::string padded = std::string(type) + (binary ? "" : "\"");
    padded.resize(name.size() + (binary ? 0 : 1), binary ? '\0' : ' ');
    for (auto at = fbx.find(name); at != std::string::npos; at = fbx.find(name, at + 1)) {
        const std::size_t next = binary ? at + name.size() + 5 : fbx.find_first_not_of("\", \t", at + name.size());
        const bool follows = next < fbx.size() && fbx.compare(next, name.size(), name) == 0;
        if (follows && (binary ? fbx[next - 5] == 'S' : fbx[next + name.size()] == '"'))
            fbx.replace(next, padded.size(), padded);
    }
}

/// assimp never touches the disk, so no reference in a model can lead it out of the model's folder.
void add_gltf_buffers(std::vector<assimp::File>& files, Source& source) {
    const nlohmann::json gltf = nlohmann::json::parse(files[0].bytes, nullptr, false);
    if (!gltf.contains("buffers")) return;
    std::set<std::string> seen;
    for (const nlohmann::json& buffer : gltf["buffers"]) {
        const std::string uri =
            buffer.contains("uri") && buffer["uri"].is_string() ? buffer["uri"].get<std::string>() : "";
        if (uri.empty() || uri.starts_with("data:") || !seen.insert(uri).second) continue;
        const auto path = source.find(uri);
        if (!path) source.fail(source.not_found("buffer", uri));
        files.push_back({uri, read_file(*path)});
    }
}

Import import_of(Source& source, std::string extension) {
    std::string bytes = read_file(source.path());
    Dialect dialect = Dialect::collada;
    if (extension == ".dae") {
        bytes = tidy_collada(std::move(bytes), source);
    } else if (extension == ".fbx") {
        dialect = Dialect::fbx;
        retype_property(bytes, "Visibility Inheritance", "bool");
        retype_property(bytes, "Visibility", "Number");
    } else if (extension == ".3ds") {
        dialect = Dialect::three_ds;
    } else if (extension != ".zae") {
        dialect = Dialect::gltf_1;
        extension = bytes.starts_with("glTF") ? ".glb" : ".gltf";
        if (extension == ".gltf") bytes = Text(source.path().string(), std::move(bytes)).content;
    }
    const bool has_clips = dialect == Dialect::collada && bytes.find("<animation_clip") != std::string::npos;
    std::vector<assimp::File> files;
    files.push_back({"model" + extension, std::move(bytes)});
    if (extension == ".gltf") add_gltf_buffers(files, source);
    return {ask_assimp(std::move(files), source), dialect, has_clips};
}

}  // namespace

Draft read_with_assimp(Source& source, const std::string& extension) {
    Import import = import_of(source, extension);
    Draft draft;
    try {
        const std::vector<Binding> bindings = convert_materials(import, draft, source);
        const Tree tree = convert_nodes(import, draft);
        convert_animations(import, tree, draft);
        convert_meshes(import, tree, bindings, draft, source);
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(source.path().string() + ":")) throw;
        source.fail(error.what());
    }
    if (import.dialect != Dialect::gltf_1) mend_opacity(draft, false);
    mend_sides(draft);
    return draft;
}

}  // namespace pinhole::model
