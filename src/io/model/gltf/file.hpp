// The steps of reading a glTF 2.0 into a draft. `read_gltf`, in gltf.cpp, takes them in order.
#pragma once

#include <map>
#include <set>

#include "io/model/draft.hpp"
#include "io/model/gltf/accessors.hpp"

namespace pinhole::model::gltf {

/// What every step reads.
struct File {
    const nlohmann::json& json;
    Value root;
    Source& source;
    const Buffers& buffers;
    const Accessors& accessors;
};

/// Says that the picture lacks something which Pinhole does not draw. Unlike a missing file, that is never an error.
void warn(Source& source, std::string_view cause);

/// The nodes of the scene, and those outside it that its skins need, with parents before children.
struct Tree {
    struct Shown {
        Value json;
        std::size_t node;  ///< In the draft's rig.
        bool visible;
    };
    std::vector<Shown> shown;
    std::vector<std::optional<std::size_t>> node_of;  ///< For each node of the file, its number in the draft's rig.
    std::map<std::size_t, std::size_t> skin_of;       ///< Likewise for the skins in use.
};

/// Adds the nodes, skins and lights.
Tree read_nodes(const File& file, Draft& draft);

/// A surface, and the sets of texture coordinates that its meshes need.
struct Binding {
    std::size_t surface = 0;
    std::optional<std::size_t> uv_set{}, second_uv_set{};
    bool needs_tangents = false;
};

/// Adds a surface for each material that is asked for, and a picture for each image that those show.
class Materials {
public:
    Materials(const File& file, Draft& draft) : file_(file), draft_(draft) {}

    /// A missing index gives glTF's default material.
    Binding bind(const Value& index);

private:
    class Reader;

    std::optional<std::size_t> picture_of(const Value& texture);

    const File& file_;
    Draft& draft_;
    std::map<std::optional<std::size_t>, Binding> bindings_;
    std::map<std::size_t, std::size_t> pictures_;
    std::set<std::size_t> unread_images_;
};

struct PrimitiveJob {
    Value json;
    Binding binding;
    bool is_skinned;       ///< Whether some node gives it a skin.
    bool shares_vertices;  ///< With another primitive, so that it may use only a few of them.
};

/// One with nothing to draw has no indices. Any threads may call this.
Piece read_primitive(const File& file, const PrimitiveJob& job);

/// Adds a piece for each primitive that is shown, and an instance for each place where it is.
void read_meshes(const File& file, const Tree& tree, Draft& draft);

void read_animations(const File& file, const Tree& tree, Draft& draft);

}  // namespace pinhole::model::gltf
