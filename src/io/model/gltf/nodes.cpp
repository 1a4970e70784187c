// A glTF's nodes, with their skins and lights.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "geometry/vector.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

Vec3 vector_in(const Value& value, double otherwise) {
    const auto [x, y, z] = value.numbers<3>({otherwise, otherwise, otherwise});
    return {x, y, z};
}

/// From 16 numbers, column by column. The axes are floats, however many digits a file spells them with.
template <class Number>
Transform transform_in(const std::array<Number, 16>& m) {
    const auto axis = [&](int first) { return to_double(to_float({m[first], m[first + 1], m[first + 2]})); };
    return {axis(0), axis(4), axis(8), {m[12], m[13], m[14]}};
}

Node node_in(const Value& json, const Value& meshes) {
    const auto [x, y, z, w] = json["rotation"].numbers<4>({0, 0, 0, 1});
    Node node{.name = json.name(),
              .translation = vector_in(json["translation"], 0),
              .rotation = {x, y, z, w},
              .scale = vector_in(json["scale"], 1)};
    if (json["matrix"]) node.matrix = transform_in(json["matrix"].numbers<16>({}));
    const Value weights = json["weights"] || !json["mesh"] ? json["weights"] : json["mesh"].item_of(meshes)["weights"];
    for (const Value& weight : weights.items()) node.weights.push_back(weight.real(0));
    return node;
}

/// Its place and direction come from its node.
Light light_in(const Value& json, std::size_t node) {
    const auto [r, g, b] = to_float(vector_in(json["color"], 1));
    Light light{.color = srgb_from_linear({r, g, b}),
                .strength = static_cast<float>(std::max(json["intensity"].number(1), 0.0) / std::numbers::pi),
                .node = node};
    const std::string_view type = json["type"].text();
    if (type != "directional" && type != "point" && type != "spot")
        json["type"].fail("needs \"directional\", \"point\" or \"spot\"");
    if (type != "point") light.direction = Vec3{0, 0, -1};
    if (type != "directional") light.position = Vec3{};
    if (type != "directional" && json["range"].number(0) > 0) light.range = json["range"].number();
    if (type == "spot") {
        constexpr double degrees = 180 / std::numbers::pi, least_fade = 1e-3;
        const double outer =
            std::clamp(json["spot"]["outerConeAngle"].number(std::numbers::pi / 4) * degrees, 2 * least_fade, 90.0);
        light.cone =
            Cone{std::clamp(json["spot"]["innerConeAngle"].number(0) * degrees, 0.0, outer - least_fade), outer};
    }
    return light;
}

class TreeReader {
public:
    TreeReader(const File& file, Draft& draft)
        : file_(file), nodes_(file.root["nodes"]), draft_(draft), parents_(nodes_.size()) {
        tree_.node_of.resize(nodes_.size());
    }

    Tree read() {
        find_parents();
        const Value scenes = file_.root["scenes"], chosen = file_.root["scene"];
        std::vector<std::size_t> roots;
        if (scenes.size() > 0) {
            for (const Value& root : (chosen ? chosen.item_of(scenes) : scenes.item(0))["nodes"].items())
                roots.push_back(root.index_into(nodes_));
        } else {
            for (std::size_t node = 0; node < nodes_.size(); ++node) roots.push_back(node);
        }
        // Some exporters list children among the roots too.
        for (const bool true_roots : {true, false}) {
            for (const std::size_t root : roots) {
                if (parents_[root].has_value() != true_roots) show(root, {}, true);
            }
        }
        for (const Tree::Shown& shown : tree_.shown) add_skin(shown.json["skin"]);
        return std::move(tree_);
    }

private:
    /// A node with two parents could double the model at every level.
    void find_parents() {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const Value& entry : nodes_.item(node)["children"].items()) {
                const std::size_t child = entry.index_into(nodes_);
                if (parents_[child]) entry.fail(fmt::format("node {} has two parents, or is in a circle", child));
                parents_[child] = node;
            }
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            int depth = 0;
            for (std::optional<std::size_t> above = node; above; above = parents_[*above]) {
                if (++depth > limits::nesting) nodes_.item(node).fail(nested_too_deep());
            }
        }
    }

    std::size_t add(std::size_t number, std::optional<std::size_t> parent) {
        Node& node = draft_.rig.nodes.emplace_back(node_in(nodes_.item(number), file_.root["meshes"]));
        file_.buffers.spend(nodes_.item(number), 64.0 * static_cast<double>(node.weights.size()));
        node.parent = parent;
        return tree_.node_of[number].emplace(draft_.rig.nodes.size() - 1);
    }

    void show(std::size_t number, std::optional<std::size_t> parent, bool visible) {
        if (tree_.node_of[number]) return;
        const Value json = nodes_.item(number);
        const std::size_t node = add(number, parent);
        visible = visible && json.extension("KHR_node_visibility")["visible"].flag(true);
        tree_.shown.push_back({json, node, visible});
        if (const Value light = json.extension("KHR_lights_punctual")["light"]; light && visible)
            draft_.lights.push_back(
                light_in(light.item_of(file_.root.extension("KHR_lights_punctual")["lights"]), node));
        for (const Value& child : json["children"].items()) show(child.whole(), node, visible);
    }

    /// A joint need not be in the scene.
    std::size_t joint_node(std::size_t number) {
        if (const std::optional<std::size_t>& known = tree_.node_of[number]) return *known;
        const std::optional<std::size_t>& parent = parents_[number];
        return add(number, parent ? std::optional(joint_node(*parent)) : std::nullopt);
    }

    void add_skin(const Value& index) {
        if (!index || !tree_.skin_of.try_emplace(index.index_into(file_.root["skins"]), draft_.rig.skins.size()).second)
            return;
        const Value json = index.item_of(file_.root["skins"]), joints = json["joints"];
        Skin& skin = draft_.rig.skins.emplace_back();
        for (const Value& joint : joints.items()) skin.joints.push_back({joint_node(joint.index_into(nodes_))});
        if (skin.joints.empty()) joints.fail("needs at least one joint");

        const Value given = json["inverseBindMatrices"];
        if (!given) return;
        Accessor accessor = file_.accessors.at(given, {16}, skin.joints.size());
        if (accessor.count < skin.joints.size())
            given.fail(fmt::format("there are {} matrices for {} joints", accessor.count, skin.joints.size()));
        accessor.count = skin.joints.size();
        const auto matrices = accessor.read<std::array<float, 16>>();
        for (std::size_t i = 0; i < matrices.size(); ++i) skin.joints[i].node_from_mesh = transform_in(matrices[i]);
    }

    const File& file_;
    Value nodes_;
    Draft& draft_;
    std::vector<std::optional<std::size_t>> parents_;
    Tree tree_;
};

}  // namespace

Tree read_nodes(const File& file, Draft& draft) { return TreeReader(file, draft).read(); }

}  // namespace pinhole::model::gltf
