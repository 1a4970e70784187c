// The steps of reading a model through assimp: gather and check its files, import them in a child process, and
// convert assimp's scene to a draft there.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "io/model/draft.hpp"

struct aiScene;

namespace pinhole::model {

/// All that assimp gets to see.
struct Bundle {
    std::string extension;                       ///< Names the format, as ".glb" does.
    std::map<std::string, std::string> files{};  ///< The bytes of `main_name()`, and of buffers by their URIs.
    int gltf_version = 0;                        ///< 0 for another format.
    std::size_t integer_uv_bytes = 0;            ///< Of each u and v, where a glTF stores some as integers.

    /// The translation of each glTF node in full precision, in the order of a walk from assimp's root.
    std::vector<Vec3> node_origins{};

    std::string main_name() const { return "model" + extension; }
};

/// Refuses what assimp would misread, and adds the buffers that the glTF refers to.
void prepare_gltf(Bundle& bundle, Source& source);

/// A material, and the mesh channel that its texture's coordinates come from.
struct Binding {
    std::size_t surface = 0;
    unsigned uv_channel = 0;
};

/// Adds the scene's surfaces and pictures, and returns a binding for each of assimp's materials.
std::vector<Binding> convert_materials(const aiScene& scene, const Bundle& bundle, Draft& draft);

/// Throws Error with the cause alone.
Draft convert_scene(const aiScene& scene, const Bundle& bundle);

}  // namespace pinhole::model
