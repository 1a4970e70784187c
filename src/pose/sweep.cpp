#include "pose/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "pose/posed_part.hpp"

namespace pinhole {
namespace {

/// The moments to look at: every key, where motion turns round, and every 30th of a second for the curves between
/// them. A long animation of a large model gets an even choice of those, so that fitting stays quick.
std::vector<double> times_to_visit(const Object& object) {
    const Animation& animation = object.rig.data().animations[object.animation.value_or(0)];
    const double seconds = animation.seconds();
    // At its very end it has started over.
    const double end = seconds * (1 - 1e-12);
    const int steps = static_cast<int>(std::clamp(30 * seconds, 24.0, 4096.0));
    std::vector<double> times;
    for (int step = 0; step <= steps; ++step) times.push_back(end * step / steps);
    const std::vector<float>* last_taken = nullptr;
    for (const Track& track : animation.tracks) {
        if (last_taken != nullptr && *last_taken == track.times) continue;
        for (const float time : track.times) times.push_back(std::clamp<double>(time, 0, end));
        last_taken = &track.times;
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());

    constexpr std::size_t work_allowed = 8'000'000, work_of_a_node = 32, fewest = 24;
    std::size_t work =
        1 + work_of_a_node * (object.rig.data().nodes.size() + animation.tracks.size() + object.parts.size());
    for (const Part& part : object.parts) work += part.deformer ? part.mesh.counts().vertices : 0;
    const std::size_t most = std::max(work_allowed / work, fewest);
    if (times.size() <= most) return times;
    std::vector<double> chosen(most);
    for (std::size_t i = 0; i < most; ++i) chosen[i] = times[i * (times.size() - 1) / (most - 1)];
    return chosen;
}

/// For each node, whether the animation moves it or one above it.
std::vector<bool> moving_nodes(const RigData& rig, std::size_t animation) {
    std::vector<bool> moves(rig.nodes.size());
    for (const Track& track : rig.animations[animation].tracks) moves[track.node] = true;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (const std::optional<std::size_t>& parent = rig.nodes[i].parent; parent && moves[*parent]) moves[i] = true;
    }
    return moves;
}

double reach_of_box(const Box& box, const Vec3& direction) {
    return dot(direction, Vec3f{direction.x > 0 ? box.high.x : box.low.x, direction.y > 0 ? box.high.y : box.low.y,
                                direction.z > 0 ? box.high.z : box.low.z});
}

Stop stop_of(const Part& part, const Rig& rig, const Pose& posed) {
    const PosedPart at = pose_part(part, rig, posed, fastest_mesh_kernel());
    return {at.transform, part.node && part.deformer ? std::optional(Hull(*at.mesh, part.material)) : std::nullopt};
}

SweepCache::Key key_of(const Object& object, const Part& part, std::size_t stops) {
    const auto& [x, y, z, origin] = part.node_from_mesh;
    return {object.rig,
            object.animation,
            part.node,
            part.skin,
            stops,
            form_for(*part.mesh.store(), part.material),
            {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z, origin.x, origin.y, origin.z}};
}

}  // namespace

Hull::Hull(const MeshStore& mesh, const Material& material) : box_(mesh.box()) {
    if (mesh.original().topology == Topology::curves) {
        patches_.push_back({box_, 0, 0});
        return;
    }
    const Clusters& clusters = mesh.clusters(form_for(mesh, material));
    const auto at = [](const Arrays& arrays, int first, std::size_t i) {
        return Vec3f{arrays[first][i], arrays[first + 1][i], arrays[first + 2][i]};
    };
    const double fine_enough = length(to_double(box_.high) - to_double(box_.low)) / 40;
    for (std::size_t i = 0; i < clusters.count(); ++i) {
        const Vec3f centre = at(clusters.bounds(), Clusters::centre, i),
                    half_size = at(clusters.bounds(), Clusters::half_size, i);
        const auto first = static_cast<std::uint32_t>(points_.size());
        const Arrays vertices = clusters.vertices_of(clusters.layout->clusters[i]);
        if (length(to_double(half_size)) > fine_enough) {
            for (std::ptrdiff_t v = 0; v < vertices.length; ++v) points_.push_back(at(vertices, 0, v));
        }
        patches_.push_back(
            {{centre - half_size, centre + half_size}, first, static_cast<std::uint32_t>(points_.size())});
    }
}

double Hull::reach(const Vec3& direction, double to_beat) const {
    double reach = to_beat;
    if (reach_of_box(box_, direction) <= reach) return reach;
    for (const auto& [box, first, end] : patches_) {
        const double at_most = reach_of_box(box, direction);
        if (at_most <= reach) continue;
        if (first == end) reach = at_most;
        for (std::uint32_t i = first; i < end; ++i) reach = std::max(reach, dot(direction, points_[i]));
    }
    return reach;
}

Sweep SweepCache::find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(sweeps_, key, &std::pair<Key, Sweep>::first);
    return found == sweeps_.end() ? nullptr : found->second;
}

void SweepCache::add(const Key& key, const Sweep& sweep) {
    constexpr std::size_t most_kept = 8;
    const std::lock_guard lock(mutex_);
    if (sweeps_.size() == most_kept) sweeps_.erase(sweeps_.begin());
    sweeps_.emplace_back(key, sweep);
}

std::vector<Sweep> sweeps_of(const Object& object, bool ever) {
    const Pose start = pose(object.rig, object.animation, 0);
    const std::vector<double> times = ever ? times_to_visit(object) : std::vector{0.0};
    const std::vector<bool> moves = moving_nodes(object.rig.data(), object.animation.value_or(0));

    std::vector<Sweep> sweeps(object.parts.size());
    std::vector<std::pair<std::size_t, std::vector<Stop>>> to_follow;
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        const Part& part = object.parts[i];
        if (!is_drawn(part)) continue;
        if (part.deformer) sweeps[i] = part.deformer.store()->sweeps.find(key_of(object, part, times.size()));
        if (sweeps[i]) continue;
        std::vector<Stop> stops{stop_of(part, object.rig, start)};
        if (part.node && (part.skin || moves[*part.node])) stops.resize(times.size());
        to_follow.emplace_back(i, std::move(stops));
    }
    for_each_index(to_follow.empty() ? 0 : times.size() - 1, 1, [&](std::size_t before) {
        const std::size_t stop = before + 1;
        const Pose posed = pose(object.rig, object.animation, times[stop]);
        for (auto& [i, stops] : to_follow) {
            if (stop < stops.size()) stops[stop] = stop_of(object.parts[i], object.rig, posed);
        }
    });
    for (auto& [i, stops] : to_follow) {
        const Part& part = object.parts[i];
        sweeps[i] = std::make_shared<const std::vector<Stop>>(std::move(stops));
        if (part.deformer) part.deformer.store()->sweeps.add(key_of(object, part, times.size()), sweeps[i]);
    }
    return sweeps;
}

}  // namespace pinhole
