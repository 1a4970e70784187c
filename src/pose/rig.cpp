// A rig is checked once, so that posing it needs no checks.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "geometry/vector.hpp"
#include "pinhole/animation.hpp"

namespace pinhole {
namespace {

bool all_finite(const std::vector<float>& numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool is_finite_transform(const Transform& t) { return is_finite(t.x + t.y + t.z + t.origin); }

void check_node(const Node& node, std::size_t number) {
    const auto need = [&](bool holds, const char* complaint) {
        if (!holds) throw Error("node " + std::to_string(number) + complaint);
    };
    need(!node.parent || *node.parent < number, " has a parent that is not an earlier node");
    const auto [x, y, z, w] = node.rotation;
    need(is_finite(node.translation + node.scale) && std::isfinite(x + y + z + w) && all_finite(node.weights) &&
             is_finite_transform(node.matrix.value_or(Transform{})),
         " has a transform or a weight that is not a finite number");
}

void check_skin(const Skin& skin, std::size_t number, std::size_t nodes) {
    const auto need = [&](bool holds, const char* complaint) {
        if (!holds) throw Error("skin " + std::to_string(number) + complaint);
    };
    need(!skin.joints.empty(), " has no joints");
    for (const Joint& joint : skin.joints) {
        need(joint.node < nodes, " has a joint whose node is out of range");
        need(is_finite_transform(joint.node_from_mesh), " has a matrix that is not a finite number");
    }
}

void check_track(const Track& track, std::size_t animation, std::size_t nodes) {
    const auto need = [&](bool holds, const char* complaint) {
        if (!holds) throw Error("animation " + std::to_string(animation) + complaint);
    };
    need(track.node < nodes, " moves a node that is out of range");
    need(all_finite(track.times) && all_finite(track.values), " has a key that is not a finite number");
    need(!track.times.empty() && std::ranges::is_sorted(track.times), " has no keys, or times that are out of order");
    const std::size_t groups = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    const std::size_t each = track.property == Property::weights    ? track.values.size() / groups
                             : track.property == Property::rotation ? 4
                                                                    : 3;
    need(track.values.size() == groups * each, " has too few or too many values for its times");
}

std::string listed(const std::vector<Animation>& animations) {
    if (animations.empty()) return "none";
    constexpr std::size_t most_listed = 40, longest_name = 80;
    std::string list;
    for (std::size_t i = 0; i < std::min(animations.size(), most_listed); ++i) {
        std::string name = animations[i].name.substr(0, longest_name);
        std::erase_if(name, [](unsigned char c) { return c < ' '; });
        list += (i > 0 ? ", " : "") + std::to_string(i) + (name.empty() ? "" : " \"" + name + "\"");
    }
    return animations.size() > most_listed ? list + "..." : list;
}

}  // namespace

double Animation::seconds() const {
    float last = 0;
    for (const Track& track : tracks) last = std::max(last, track.times.empty() ? 0 : track.times.back());
    return last;
}

Rig::Rig(RigData data) {
    for (std::size_t i = 0; i < data.nodes.size(); ++i) check_node(data.nodes[i], i);
    for (std::size_t i = 0; i < data.skins.size(); ++i) check_skin(data.skins[i], i, data.nodes.size());
    for (std::size_t i = 0; i < data.animations.size(); ++i) {
        for (const Track& track : data.animations[i].tracks) check_track(track, i, data.nodes.size());
    }
    data_ = std::make_shared<const RigData>(std::move(data));
}

const RigData& Rig::data() const {
    static const RigData nothing;
    return data_ ? *data_ : nothing;
}

std::size_t Rig::find_animation(std::string_view name) const {
    const std::vector<Animation>& animations = data().animations;
    const auto named = std::ranges::find(animations, name, &Animation::name);
    if (named != animations.end()) return named - animations.begin();
    std::size_t number = animations.size();
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr == end && number < animations.size()) return number;
    throw Error("there is no animation \"" + std::string(name) + "\"; the model has " + listed(animations));
}

}  // namespace pinhole
