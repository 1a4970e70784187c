// assimp's nodes and animations as a rig.
#include <algorithm>
#include <cmath>
#include <set>

#include "geometry/vector.hpp"
#include "io/model/assimp/import.hpp"

namespace pinhole::model {
namespace {

/// What takes the place of the transform of assimp's root.
Transform root_transform(const Import& import, UpAxis& up) {
    if (import.dialect == Dialect::fbx) {
        // An FBX's root has no transform of its own, so whatever turn assimp has put there is dropped. A model's up is
        // +y or +z, and any other has to be turned.
        const double s = import.scene.up_sign < 0 ? -1 : 1;
        if (import.scene.up_axis == 0) return {.x = {0, s, 0}, .y = {-s, 0, 0}};
        if (import.scene.up_axis == 2) up = UpAxis::z;
        return {.y = {0, s, 0}, .z = {0, 0, s}};
    }
    // assimp has turned a z-up Collada or 3DS onto y. Turning it back gives the file's own coordinates.
    const Transform& own = import.scene.nodes[0].transform;
    if (import.dialect != Dialect::three_ds && !(import.dialect == Dialect::collada && own.z.y > 0)) return own;
    up = UpAxis::z;
    return compose({.y = {0, 0, 1}, .z = {0, -1, 0}}, own);
}

/// An FBX node's transform is a chain of a dozen steps, such as pivots, and assimp makes a node of each. This gives the
/// step's name, or nothing for a node of the file's own.
std::string_view step_of(std::string_view name) {
    constexpr std::string_view mark = "_$AssimpFbx$_";
    const std::size_t at = name.rfind(mark);
    return at == std::string_view::npos ? "" : name.substr(at + mark.size());
}

/// Only the steps that move stay nodes. The others are multiplied into the next.
class NodeConverter {
public:
    NodeConverter(const Import& import, Draft& draft) : import_(import), draft_(draft) {
        for (const assimp::Animation& animation : import.scene.animations) {
            for (const assimp::Motion& motion : animation.motions) moving_.insert(motion.node);
        }
    }

    Tree convert() {
        for (const assimp::Node& node : import_.scene.nodes) {
            const Transform& t = node.transform;
            if (!is_finite(t.x + t.y + t.z + t.origin)) throw Error("a node's transform is not a finite number");
            if (!chains_.empty() && node.parent >= chains_.size()) throw Error(nested_too_deep());
            Chain chain = chains_.empty() ? Chain{} : chains_[node.parent];
            const std::string_view step = chains_.empty() ? "" : step_of(node.name);
            step.empty() ? add_node(node, chain) : add_step(node, step, chain);
            chains_.push_back(chain);
        }
        return std::move(tree_);
    }

private:
    /// What one of assimp's nodes hands down to its children.
    struct Chain {
        std::optional<std::size_t> parent{};
        std::optional<Transform> still{};  ///< The steps since then.
        Transform geometric{};
        int depth = -1;  ///< The root is assimp's own.
        bool hidden = false;
    };

    void add(const std::string& name, const Transform& matrix, Chain& chain) {
        if (!name.empty()) tree_.nodes_named[name].push_back(draft_.rig.nodes.size());
        draft_.rig.nodes.push_back({.name = name, .parent = chain.parent, .matrix = matrix});
        chain.parent = draft_.rig.nodes.size() - 1;
        chain.still.reset();
    }

    void add_step(const assimp::Node& node, std::string_view step, Chain& chain) {
        if (step.starts_with("Geometric")) {
            if (!step.ends_with("Inverse")) chain.geometric = compose(chain.geometric, node.transform);
        } else if (moving_.contains(node.name)) {
            if (chain.still) add("", *chain.still, chain);
            add(node.name, node.transform, chain);
        } else {
            chain.still = compose(chain.still.value_or(Transform{}), node.transform);
        }
    }

    /// Where assimp gives keys for the node itself, they stand for its whole chain.
    void add_node(const assimp::Node& node, Chain& chain) {
        if (++chain.depth > limits::nesting) throw Error(nested_too_deep());
        Transform matrix = chain.still ? compose(*chain.still, node.transform) : node.transform;
        if (chains_.empty()) matrix = root_transform(import_, draft_.up);
        add(node.name, matrix, chain);
        chain.hidden = node.hidden || (chain.hidden && node.hidden_with_parent);
        if (!node.meshes.empty())
            tree_.holders.push_back({&node, draft_.rig.nodes.size() - 1, chain.geometric, !chain.hidden});
        chain.geometric = {};
    }

    const Import& import_;
    Draft& draft_;
    std::set<std::string_view> moving_;
    std::vector<Chain> chains_;
    Tree tree_;
};

/// Leaves out keys that are not finite, or that go back in time.
void add_track(Animation& animation, std::size_t node, Property property, const assimp::Keys& keys) {
    const std::size_t width = keys.values.size() / std::max<std::size_t>(keys.seconds.size(), 1);
    Track track{.node = node, .property = property};
    for (std::size_t i = 0; i < keys.seconds.size(); ++i) {
        const auto values = std::span(keys.values).subspan(i * width, width);
        const bool in_order =
            std::isfinite(keys.seconds[i]) && (track.times.empty() || keys.seconds[i] >= track.times.back());
        if (!in_order || !std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) continue;
        track.times.push_back(keys.seconds[i]);
        track.values.insert(track.values.end(), values.begin(), values.end());
    }
    if (!track.times.empty()) animation.tracks.push_back(std::move(track));
}

/// Each shape has keys at times of its own. This gives every shape's weight at each of them.
assimp::Keys weight_keys(const assimp::Morphing& morphing, std::size_t shapes) {
    constexpr std::size_t most_weights = 50'000'000;
    std::vector<std::vector<assimp::ShapeKey>> of_shape(shapes);
    std::set<float> times;
    for (const assimp::ShapeKey& key : morphing.keys) {
        if (key.shape >= shapes || !std::isfinite(key.seconds)) continue;
        of_shape[key.shape].push_back(key);
        times.insert(key.seconds);
    }
    if (times.size() * shapes > most_weights) throw Error("an animation has more weights than the limit of 50 million");
    assimp::Keys keys{{times.begin(), times.end()}, {}};
    for (const float time : times) {
        for (const std::vector<assimp::ShapeKey>& own : of_shape) {
            const auto next = std::ranges::upper_bound(own, time, {}, &assimp::ShapeKey::seconds);
            if (next == own.begin() || next == own.end()) {
                keys.values.push_back(own.empty() ? 0 : next == own.end() ? own.back().weight : next->weight);
                continue;
            }
            const float share = (time - next[-1].seconds) / (next->seconds - next[-1].seconds);
            keys.values.push_back(next[-1].weight + (next->weight - next[-1].weight) * share);
        }
    }
    return keys;
}

/// assimp knows nodes by name alone. Where several have one, it gives a channel for each in their order.
class NodeFinder {
public:
    explicit NodeFinder(const Tree& tree) : tree_(tree) {}

    std::optional<std::size_t> next_named(std::string_view name) {
        const auto found = tree_.nodes_named.find(name);
        const std::size_t turn = taken_[name]++;
        if (found == tree_.nodes_named.end() || turn >= found->second.size()) return {};
        return found->second[turn];
    }

private:
    const Tree& tree_;
    std::map<std::string_view, std::size_t> taken_;
};

Animation animation_of(const assimp::Animation& given, const Tree& tree, const std::vector<std::size_t>& shapes_at) {
    Animation animation{.name = given.name.starts_with("combinedAnim_") ? "" : given.name};
    NodeFinder moved(tree), morphed(tree);
    for (const assimp::Motion& motion : given.motions) {
        const std::optional<std::size_t> node = moved.next_named(motion.node);
        if (!node) continue;
        add_track(animation, *node, Property::translation, motion.translation);
        add_track(animation, *node, Property::rotation, motion.rotation);
        add_track(animation, *node, Property::scale, motion.scale);
    }
    for (const assimp::Morphing& morphing : given.morphings) {
        // In FBX the name ends in a star and the number of the node's geometry.
        const std::string_view name = morphing.node;
        const auto node = morphed.next_named(tree.nodes_named.contains(name) ? name : name.substr(0, name.rfind('*')));
        if (node) add_track(animation, *node, Property::weights, weight_keys(morphing, shapes_at[*node]));
    }
    return animation;
}

/// Without clips, all of a Collada file's animations play at once. One that moves a node again stays apart.
void join_animations(std::vector<Animation>& animations) {
    std::vector<Animation> joined(1);
    std::set<std::pair<std::size_t, Property>> taken;
    for (Animation& animation : animations) {
        if (std::ranges::any_of(animation.tracks, [&](const Track& t) {
                return taken.contains({t.node, t.property});
            })) {
            joined.push_back(std::move(animation));
            continue;
        }
        joined[0].name = taken.empty() ? animation.name : "";
        for (Track& track : animation.tracks) {
            taken.emplace(track.node, track.property);
            joined[0].tracks.push_back(std::move(track));
        }
    }
    animations = std::move(joined);
}

}  // namespace

Tree convert_nodes(const Import& import, Draft& draft) { return NodeConverter(import, draft).convert(); }

void convert_animations(const Import& import, const Tree& tree, Draft& draft) {
    std::vector<std::size_t> shapes_at(draft.rig.nodes.size());
    for (const Holder& holder : tree.holders) {
        for (const std::uint32_t mesh : holder.own->meshes) {
            if (mesh >= import.scene.meshes.size()) throw Error("a node's mesh index is out of range");
            shapes_at[holder.node] = std::max(shapes_at[holder.node], import.scene.meshes[mesh].shapes.size());
        }
    }
    std::vector<Animation>& animations = draft.rig.animations;
    for (const assimp::Animation& given : import.scene.animations) {
        if (Animation made = animation_of(given, tree, shapes_at); !made.tracks.empty())
            animations.push_back(std::move(made));
    }
    if (import.dialect == Dialect::collada && !import.has_clips && !animations.empty()) join_animations(animations);
}

}  // namespace pinhole::model
