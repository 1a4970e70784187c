// From a time to a pose: read each track between its keys, and then place each node within its parent.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "geometry/quaternion.hpp"
#include "geometry/vector.hpp"
#include "pose/posed_part.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

/// A track at one time, which lies `share` of the way from one key to the next. Past its ends a track holds still.
class Reading {
public:
    Reading(const Track& track, double time) : track_(track), cubic_(track.interpolation == Interpolation::cubic) {
        const std::size_t keys_passed = std::ranges::upper_bound(track.times, time) - track.times.begin();
        before_ = keys_passed == 0 ? 0 : keys_passed - 1;
        after_ = std::min(keys_passed, track.times.size() - 1);
        seconds_apart_ = double{track.times[after_]} - track.times[before_];
        if (before_ != after_ && track.interpolation != Interpolation::step)
            share_ = (time - track.times[before_]) / seconds_apart_;
        size_ = track.values.size() / (track.times.size() * (cubic_ ? 3 : 1));
    }

    std::size_t size() const { return size_; }

    double number(std::size_t i) const {
        const double from = value(before_, i), to = value(after_, i), t = share_;
        if (!cubic_) return from + (to - from) * t;
        // Hermite's cubic.
        const double slope_out = track_.values[(3 * before_ + 2) * size_ + i] * seconds_apart_;
        const double slope_in = track_.values[3 * after_ * size_ + i] * seconds_apart_;
        return from + (to - from) * t * t * (3 - 2 * t) + slope_out * t * (1 - t) * (1 - t) -
               slope_in * t * t * (1 - t);
    }

    Vec3 vector() const { return {number(0), number(1), number(2)}; }

    Quaternion rotation() const {
        if (cubic_) return unit_quaternion({number(0), number(1), number(2), number(3)});
        const auto at = [&](std::size_t key) {
            return Quaternion{value(key, 0), value(key, 1), value(key, 2), value(key, 3)};
        };
        return slerp(at(before_), at(after_), share_);
    }

private:
    double value(std::size_t key, std::size_t i) const {
        return track_.values[(cubic_ ? 3 * key + 1 : key) * size_ + i];
    }

    const Track& track_;
    bool cubic_;
    std::size_t before_ = 0, after_ = 0, size_ = 0;
    double seconds_apart_ = 0, share_ = 0;
};

/// What an animation may set of a node.
struct Stance {
    Vec3 translation;
    Quaternion rotation;
    Vec3 scale;
    const Transform* matrix;
};

/// Turning and scaling are worked out in floats, as files hold them. A translation may be in map coordinates.
Transform within_parent(const Stance& stance) {
    if (stance.matrix != nullptr) return *stance.matrix;
    const auto [x, y, z, w] = stance.rotation;
    const Vec3f turn = to_float({x, y, z}), scale = to_float(stance.scale);
    const Transform turned = turn_of(turn.x, turn.y, turn.z, static_cast<float>(w));
    return {.x = to_double(to_float(turned.x) * scale.x),
            .y = to_double(to_float(turned.y) * scale.y),
            .z = to_double(to_float(turned.z) * scale.z),
            .origin = stance.translation};
}

void play(const Animation& animation, double time, std::span<Stance> stances, Pose& posed) {
    const double now = into_loop(animation, time);
    for (const Track& track : animation.tracks) {
        const Reading reading(track, now);
        if (track.property == Property::weights) {
            std::vector<float>& weights = posed.weights[track.node];
            weights.resize(reading.size());
            for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<float>(reading.number(i));
            continue;
        }
        Stance& stance = stances[track.node];
        stance.matrix = nullptr;
        if (track.property == Property::translation) stance.translation = reading.vector();
        if (track.property == Property::rotation) stance.rotation = reading.rotation();
        if (track.property == Property::scale) stance.scale = reading.vector();
    }
}

}  // namespace

double into_loop(const Animation& animation, double time) {
    const double seconds = animation.seconds();
    const double rest = seconds > 0 ? std::fmod(time, seconds) : 0;
    return rest < 0 ? rest + seconds : rest;
}

Pose pose(const Rig& rig, std::optional<std::size_t> animation, double time) {
    const StandardFloatMode mode;
    const auto& [nodes, skins, animations] = rig.data();
    if (animation && *animation >= animations.size()) {
        throw Error("there is no animation " + std::to_string(*animation) + "; the model has " +
                    std::to_string(animations.size()) + ", counted from 0");
    }
    if (!std::isfinite(time)) throw Error("the time is not a finite number");

    Pose posed;
    std::vector<Stance> stances;
    stances.reserve(nodes.size());
    posed.weights.reserve(nodes.size());
    for (const Node& node : nodes) {
        stances.push_back({node.translation, node.rotation, node.scale, node.matrix ? &*node.matrix : nullptr});
        posed.weights.push_back(node.weights);
    }
    if (animation) play(animations[*animation], time, stances, posed);

    posed.transforms.reserve(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Transform own = within_parent(stances[i]);
        const std::optional<std::size_t>& parent = nodes[i].parent;
        posed.transforms.push_back(parent ? compose(posed.transforms[*parent], own) : own);
    }
    return posed;
}

}  // namespace pinhole
