#include "render/pose/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "render/pose/posed_part.hpp"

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

/// A small mesh's boxes are its vertices, and a large one's are its clusters'.
std::vector<Box> boxes_around(const MeshStore& mesh, const Material& material) {
    std::vector<Box> boxes{mesh.box()};
    const std::span<const Vec3f> positions = mesh.vertices().positions;
    if (positions.size() <= 4096 || mesh.original().topology == Topology::curves) {
        for (const Vec3f& position : positions) boxes.push_back({position, position});
        return boxes;
    }
    const Arrays bounds = mesh.clusters(form_for(mesh, material)).bounds();
    for (std::ptrdiff_t i = 0; i < bounds.length; ++i) {
        const auto at = [&](int first) { return Vec3f{bounds[first][i], bounds[first + 1][i], bounds[first + 2][i]}; };
        boxes.push_back(
            {at(Clusters::centre) - at(Clusters::half_size), at(Clusters::centre) + at(Clusters::half_size)});
    }
    return boxes;
}

Stop stop_of(const Part& part, const Rig& rig, const Pose& posed) {
    const PosedPart at = pose_part(part, rig, posed, fastest_mesh_kernel());
    return {at.transform, part.node && part.deformer ? boxes_around(*at.mesh, part.material) : std::vector<Box>()};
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
