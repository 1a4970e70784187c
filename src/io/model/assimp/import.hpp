// The steps of reading a model through assimp: gather its files, have the helper import them, and make a draft of the
// reply.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/model/assimp/message.hpp"
#include "io/model/draft.hpp"

namespace pinhole::model {

assimp::Reply ask_assimp(std::vector<assimp::File> files, const Source& source);

enum class Dialect { fbx, collada, three_ds, gltf_1 };

/// The functions below throw Error with the cause alone.
struct Import {
    assimp::Reply scene;
    Dialect dialect;
    bool has_clips;  ///< Whether a Collada file says which of its animations belong together.
};

/// A material, and the sets of uvs that its maps read.
struct Binding {
    std::size_t surface = 0;
    std::size_t uv_set = 0;
    std::optional<std::size_t> second_uv_set{};
};

/// Adds the surfaces and pictures, and returns a binding for each of assimp's materials.
std::vector<Binding> convert_materials(Import& import, Draft& draft, Source& source);

/// One of assimp's nodes that has meshes.
struct Holder {
    const assimp::Node* own;
    std::size_t node;     ///< In the rig.
    Transform geometric;  ///< From the meshes to the node. Its children do not follow this.
    bool visible;
};

struct Tree {
    std::vector<Holder> holders;
    std::map<std::string, std::vector<std::size_t>, std::less<>> nodes_named;
};

/// Adds the rig's nodes, and sets which way is up.
Tree convert_nodes(const Import& import, Draft& draft);
void convert_animations(const Import& import, const Tree& tree, Draft& draft);
void convert_meshes(Import& import, const Tree& tree, const std::vector<Binding>& bindings, Draft& draft,
                    Source& source);

}  // namespace pinhole::model
