// What the library and its helper pinhole-assimp say to each other. The reply is assimp's scene as plain data, so only
// the helper needs assimp, and only the library decides what a file means.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "pinhole/basics.hpp"
#include "pinhole/image.hpp"

namespace pinhole::assimp {

/// Starts each message. It changes whenever a struct below does.
inline constexpr std::string_view greeting = "pinhole-assimp 1\n";

/// Lists a struct's members for `pack` and `unpack`.
#define PINHOLE_MEMBERS(...)   \
    template <class Pass>      \
    void members(Pass& pass) { \
        pass(__VA_ARGS__);     \
    }

struct File {
    std::string name, bytes;
    PINHOLE_MEMBERS(name, bytes)
};

struct Request {
    std::vector<File> files;  ///< All that assimp gets to see. The first is the model.
    std::uint64_t cpu_seconds = 0, bytes = 0;
    PINHOLE_MEMBERS(files, cpu_seconds, bytes)
};

struct Node {
    std::string name;
    std::uint32_t parent = 0;  ///< An earlier node, but for the root.
    Transform transform;
    std::vector<std::uint32_t> meshes;
    bool hidden = false, hidden_with_parent = true;
    PINHOLE_MEMBERS(name, parent, transform, meshes, hidden, hidden_with_parent)
};

struct Weight {
    std::uint32_t vertex;
    float weight;
};

struct Bone {
    std::string node;
    Transform node_from_mesh;
    std::vector<Weight> weights;
    PINHOLE_MEMBERS(node, node_from_mesh, weights)
};

struct Shape {
    std::vector<Vec3f> positions, normals;
    float weight = 0;
    PINHOLE_MEMBERS(positions, normals, weight)
};

struct Mesh {
    std::vector<Vec3f> positions, normals;
    std::vector<Color> colors;
    std::vector<std::vector<Vec2f>> uv_sets;
    std::vector<std::uint32_t> face_sizes, indices;
    std::uint32_t material = 0;
    std::vector<Bone> bones;
    std::vector<Shape> shapes;
    bool shapes_are_changes = false;  ///< Otherwise each is a whole mesh.
    PINHOLE_MEMBERS(positions, normals, colors, uv_sets, face_sizes, indices, material, bones, shapes,
                    shapes_are_changes)
};

enum class Role {
    color,
    base_color,
    opacity,
    emission,
    normal,
    bump,
    metallic,
    roughness,
    shininess,
    occlusion,
    ambient,
    specular,
    other
};

struct Map {
    Role role = Role::other;
    std::uint32_t picture = 0, uv_set = 0;
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool nearest = false, transformed = false;
    Vec2f translation{}, scaling{1, 1};
    float radians = 0;
};

struct Numbers {
    std::string key;  ///< assimp's, such as "$clr.diffuse".
    std::vector<float> values;
    PINHOLE_MEMBERS(key, values)
};

struct Material {
    std::string name;
    std::vector<Numbers> numbers;
    std::vector<Map> maps;
    PINHOLE_MEMBERS(name, numbers, maps)
};

struct Keys {
    std::vector<float> seconds, values;
    PINHOLE_MEMBERS(seconds, values)
};

struct Motion {
    std::string node;
    Keys translation, rotation, scale;
    PINHOLE_MEMBERS(node, translation, rotation, scale)
};

struct ShapeKey {
    std::uint32_t shape;
    float seconds, weight;
};

struct Morphing {
    std::string node;
    std::vector<ShapeKey> keys;
    PINHOLE_MEMBERS(node, keys)
};

struct Animation {
    std::string name;
    std::vector<Motion> motions;
    std::vector<Morphing> morphings;
    PINHOLE_MEMBERS(name, motions, morphings)
};

struct Reply {
    std::string complaint;              ///< Why assimp gave up, if it did.
    std::vector<std::string> warnings;  ///< The different things that it logged.
    std::uint32_t version = 0;          ///< assimp's, as 502 for 5.2.
    std::string generator;
    std::int32_t up_axis = 1, up_sign = 1;  ///< Of an FBX.
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<File> pictures;  ///< With bytes where the model embeds them.
    std::vector<Animation> animations;
    PINHOLE_MEMBERS(complaint, warnings, version, generator, up_axis, up_sign, nodes, meshes, materials, pictures,
                    animations)
};

#undef PINHOLE_MEMBERS

/// Appends values to bytes, or takes them back out. Both ends run on one machine, so numbers go as they lie in memory.
template <bool Packs>
struct Passage {
    std::conditional_t<Packs, std::string, std::string_view> bytes;
    bool whole = true;

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

    template <class Value>
    void pass(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            copy(&value, sizeof value);
        } else if constexpr (requires { value.size(); }) {
            pass_list(value);
        } else {
            value.members(*this);
        }
    }

    template <class List>
    void pass_list(List& list) {
        std::uint64_t size = list.size();
        pass(size);
        if constexpr (!Packs) {
            whole &= size <= bytes.size();
            list.resize(whole ? size : 0);
        }
        if constexpr (std::is_trivially_copyable_v<typename List::value_type>) {
            copy(list.data(), list.size() * sizeof(list[0]));
        } else {
            for (auto& item : list) pass(item);
        }
    }

    void copy(void* value, std::size_t size) {
        if constexpr (Packs) {
            bytes.append(static_cast<const char*>(value), size);
        } else {
            whole &= size <= bytes.size();
            if (whole) bytes.remove_prefix(bytes.copy(static_cast<char*>(value), size));
        }
    }
};

template <class Message>
std::string pack(Message message) {
    Passage<true> passage{std::string(greeting)};
    passage(message);
    return std::move(passage.bytes);
}

/// Gives nothing unless the bytes are a whole message.
template <class Message>
std::optional<Message> unpack(std::string_view bytes) {
    if (!bytes.starts_with(greeting)) return {};
    Passage<false> passage{bytes.substr(greeting.size())};
    Message message;
    passage(message);
    if (!passage.whole) return {};
    return message;
}

}  // namespace pinhole::assimp
