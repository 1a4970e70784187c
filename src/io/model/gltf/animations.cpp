// A glTF's animations, as tracks.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "geometry/quaternion.hpp"
#include "geometry/vector.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

struct Target {
    std::size_t node;
    Property property;
};

/// None for anything but a node's place or weights. KHR_animation_pointer names those as "/nodes/3/rotation".
std::optional<Target> target_in(const Value& json, const Value& nodes) {
    std::string_view path = json["path"].text(), pointer = json.extension("KHR_animation_pointer")["pointer"].text();
    std::size_t node = json["node"] ? json["node"].index_into(nodes) : SIZE_MAX;
    if (constexpr std::string_view start = "/nodes/"; pointer.starts_with(start)) {
        const char* end = std::from_chars(pointer.data() + start.size(), pointer.data() + pointer.size(), node).ptr;
        path = pointer.substr(std::min<std::size_t>(end - pointer.data() + 1, pointer.size()));
    }
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    const std::size_t property = std::ranges::find(paths, path) - paths.begin();
    if (node >= nodes.size() || property == paths.size()) return {};
    return Target{node, static_cast<Property>(property)};
}

Track track_in(const File& file, const Value& sampler, const Target& target) {
    const std::string_view kind = sampler["interpolation"].text("LINEAR");
    Track track{.node = target.node,
                .property = target.property,
                .interpolation = kind == "STEP"          ? Interpolation::step
                                 : kind == "CUBICSPLINE" ? Interpolation::cubic
                                                         : Interpolation::linear,
                .times = file.accessors.at(sampler["input"], {1}).read_flat()};
    const auto is_number = [](float x) { return std::isfinite(x); };
    if (track.times.empty() || !std::ranges::all_of(track.times, is_number) || !std::ranges::is_sorted(track.times))
        sampler["input"].fail("needs times that are in order");

    const bool weights = target.property == Property::weights;
    const std::size_t width = weights ? 1 : target.property == Property::rotation ? 4 : 3;
    const std::size_t groups = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    Accessor values = file.accessors.at(sampler["output"], {width, width, groups});
    if (values.count < groups || (weights && values.count % groups != 0))
        sampler["output"].fail(fmt::format("it has {} rows for {} times", values.count, track.times.size()));
    if (!weights) values.count = groups;
    track.values = values.read_flat();
    if (!std::ranges::all_of(track.values, is_number)) sampler["output"].fail("a key is not a finite number");
    return track;
}

/// A node that moves should have no matrix, but some exporters give it one. What a track leaves alone comes from it.
void take_apart(Node& node) {
    if (!node.matrix) return;
    const auto& [x, y, z, origin] = *node.matrix;
    const double sign = dot(x, cross(y, z)) < 0 ? -1 : 1;
    node.translation = origin;
    node.scale = {sign * length(x), length(y), length(z)};
    node.rotation = quaternion_of({unit(x) * sign, unit(y), unit(z)});
}

}  // namespace

void read_animations(const File& file, const Tree& tree, Draft& draft) {
    std::optional<Fault> first_fault;
    bool moves_other_things = false;
    for (const Value& json : file.root["animations"].items()) {
        Animation& animation = draft.rig.animations.emplace_back(Animation{.name = json.name()});
        // The model is still worth drawing, and most pictures play no animation.
        try {
            for (const Value& channel : json["channels"].items()) {
                const std::optional<Target> target = target_in(channel["target"], file.root["nodes"]);
                moves_other_things |= !target && channel["target"].extension("KHR_animation_pointer");
                const std::optional<std::size_t> node = target ? tree.node_of[target->node] : std::nullopt;
                if (!target || !node) continue;
                animation.tracks.push_back(
                    track_in(file, channel["sampler"].item_of(json["samplers"]), {*node, target->property}));
                take_apart(draft.rig.nodes[*node]);
            }
        } catch (const Fault& fault) {
            animation.tracks.clear();
            if (!first_fault) first_fault = fault;
        }
    }
    if (first_fault) file.source.go_without("an animation cannot be played, at " + describe(*first_fault, file.json));
    if (moves_other_things) warn(file.source, "KHR_animation_pointer is read only where it moves nodes or weights");
}

}  // namespace pinhole::model::gltf
