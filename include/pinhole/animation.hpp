// How a model moves: its nodes, skins, morph targets and animations. They mean what they do in glTF 2.0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pinhole/basics.hpp"
#include "pinhole/mesh.hpp"

namespace pinhole {

/// A place in a model's tree. Within its parent it is scaled, turned and moved, in that order.
struct Node {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< The index of an earlier node.
    Vec3 translation{};
    Quaternion rotation{};
    Vec3 scale{1, 1, 1};
    std::optional<Transform> matrix{};  ///< In place of those three, unless the animation that plays sets one of them.
    std::vector<float> weights{};       ///< Of its parts' morph targets. Those left out are 0.
};

struct Joint {
    std::size_t node = 0;
    Transform node_from_mesh{};  ///< The inverse bind matrix.
};

struct Skin {
    std::vector<Joint> joints{};
};

enum class Property { translation, rotation, scale, weights };
enum class Interpolation { step, linear, cubic };

/// The keys of one property of one node.
struct Track {
    std::size_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{};  ///< Seconds, in order. There is at least one.
    /// For each time, the property's 3 or 4 numbers, or its weights. A cubic key has three such groups: the slope
    /// coming in, the value, and the slope going out.
    std::vector<float> values{};
};

struct Animation {
    std::string name{};
    std::vector<Track> tracks{};

    /// The time of the last key, at which it starts over.
    double seconds() const;
};

struct RigData {
    std::vector<Node> nodes{};
    std::vector<Skin> skins{};
    std::vector<Animation> animations{};
};

/// A model's nodes, skins and animations: shared and immutable. Copies are cheap.
class Rig {
public:
    Rig() = default;
    /// Throws Error when an index is out of range, keys do not fit their property or a number is not finite.
    explicit Rig(RigData data);

    /// An empty handle gives empty lists.
    const RigData& data() const;
    /// The animation of that name or else, for digits, of that number from 0. An Error lists those that there are.
    std::size_t find_animation(std::string_view name) const;

    explicit operator bool() const { return data_ != nullptr; }
    bool operator==(const Rig&) const = default;

private:
    std::shared_ptr<const RigData> data_;
};

/// A rig at one moment. Each list has an item for each node.
struct Pose {
    std::vector<Transform> transforms{};  ///< From the node's space to the model's.
    std::vector<std::vector<float>> weights{};
};

/// The nodes `time` seconds into an animation, which loops; or, with none, at rest.
Pose pose(const Rig& rig, std::optional<std::size_t> animation = {}, double time = 0);

/// How much one joint of a skin pulls one vertex.
struct Influence {
    std::uint32_t vertex = 0, joint = 0;
    float weight = 0;
};

/// What a weight of 1 adds to a mesh's vertices. Each list has nothing, or an item for each position.
struct MorphTarget {
    std::vector<Vec3f> positions{}, normals{}, tangents{};
};

struct DeformerData {
    /// In any order. A vertex's weights are scaled to sum to 1, and a vertex with none follows joint 0.
    std::vector<Influence> influences{};
    std::vector<MorphTarget> targets{};
};

class DeformerStore;

/// A mesh as it is before any morph target or joint moves it, and how they do: shared and immutable.
class Deformer {
public:
    Deformer() = default;
    /// Throws Error when the lists do not fit the mesh or a number is not finite. The mesh has no `normal_indices`.
    Deformer(const Mesh& unposed, DeformerData data);

    explicit operator bool() const { return store_ != nullptr; }
    bool operator==(const Deformer&) const = default;
    /// For the renderer.
    const DeformerStore* store() const { return store_.get(); }

private:
    std::shared_ptr<const DeformerStore> store_;
};

}  // namespace pinhole
