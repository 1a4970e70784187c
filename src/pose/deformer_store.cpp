#include "pose/deformer_store.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <string>

#include "geometry/vector.hpp"

namespace pinhole {
namespace {

template <class Items, class VectorOf = std::identity>
std::vector<VectorBlock> in_blocks(const Items& items, std::span<const std::uint32_t> order,
                                   const VectorOf& vector_of = {}) {
    if (items.empty()) return {};
    std::vector<VectorBlock> blocks(order.size() / block_size);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Vec3f vector = std::invoke(vector_of, items[order[i]]);
        auto& [x, y, z] = blocks[i / block_size];
        x.of[i % block_size] = vector.x, y.of[i % block_size] = vector.y, z.of[i % block_size] = vector.z;
    }
    return blocks;
}

void check_steps(const std::vector<Vec3f>& steps, std::size_t vertices) {
    if (!steps.empty() && steps.size() != vertices) {
        throw Error("a morph target moves " + std::to_string(steps.size()) + " vertices, but the mesh has " +
                    std::to_string(vertices));
    }
    if (!std::ranges::all_of(steps, is_finite<float>)) throw Error("a morph target's step is not a finite number");
}

/// Leaves each vertex with influences that sum to 1, and all in the order of their vertices.
void settle_influences(std::vector<Influence>& influences, std::size_t vertices) {
    std::vector<double> totals(vertices);
    for (const Influence& influence : influences) {
        if (influence.vertex >= vertices) throw Error("a joint pulls a vertex that is out of range");
        if (!std::isfinite(influence.weight)) throw Error("a joint's weight is not a finite number");
        totals[influence.vertex] += std::max(influence.weight, 0.0F);
    }
    std::erase_if(influences, [](const Influence& influence) { return influence.weight <= 0; });
    for (Influence& influence : influences)
        influence.weight = static_cast<float>(influence.weight / totals[influence.vertex]);
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        if (totals[vertex] == 0) influences.push_back({.vertex = vertex, .joint = 0, .weight = 1});
    }
    if (!std::ranges::is_sorted(influences, {}, &Influence::vertex))
        std::ranges::stable_sort(influences, {}, &Influence::vertex);
}

/// Renumbers the influences' joints so that they count only those in use. Returns those.
std::vector<std::uint32_t> keep_used_joints(std::vector<Influence>& influences) {
    std::set<std::uint32_t> in_use;
    for (const Influence& influence : influences) in_use.insert(influence.joint);
    std::vector<std::uint32_t> used(in_use.begin(), in_use.end());
    for (Influence& influence : influences)
        influence.joint = std::ranges::lower_bound(used, influence.joint) - used.begin();
    return used;
}

/// A cluster's last block steps back to end with it. One that is too small for that repeats its last vertex.
void follow_clusters(const ClusterLayout& layout, VertexBlocks& blocks) {
    for (const Cluster& cluster : layout.clusters) {
        blocks.first_block.push_back(blocks.count());
        for (int due = 0; due < cluster.vertex_count; due += block_size) {
            const int start = start_of_block(due, cluster.vertex_count);
            for (int i = start; i < start + block_size; ++i)
                blocks.order.push_back(
                    layout.position_index[cluster.first_vertex + std::min(i, cluster.vertex_count - 1)]);
        }
    }
}

}  // namespace

DeformerStore::DeformerStore(const Mesh& mesh, DeformerData data) : unposed_(mesh), data_(std::move(data)) {
    const StandardFloatMode mode;
    const MeshData& given = mesh.data();
    const std::size_t vertices = given.positions.size();
    if (given.indices.empty()) throw Error("a deformer needs a mesh with vertices");
    if (!given.normal_indices.empty()) throw Error("a deformer needs a mesh without normal_indices");
    for (const MorphTarget& target : data_.targets) {
        for (const auto* steps : {&target.positions, &target.normals, &target.tangents}) check_steps(*steps, vertices);
    }
    if (data_.influences.empty()) return;
    settle_influences(data_.influences, vertices);
    used_joints_ = keep_used_joints(data_.influences);
    first_influence_.resize(vertices + 1);
    for (const Influence& influence : data_.influences) ++first_influence_[influence.vertex + 1];
    std::partial_sum(first_influence_.begin(), first_influence_.end(), first_influence_.begin());
}

std::span<const Influence> DeformerStore::influences_on(std::uint32_t vertex) const {
    if (first_influence_.empty()) return {};
    return std::span(data_.influences)
        .subspan(first_influence_[vertex], first_influence_[vertex + 1] - first_influence_[vertex]);
}

void DeformerStore::list_pulls(VertexBlocks& blocks) const {
    std::vector<std::uint32_t>& joints = blocks.pull_joints;
    std::vector<std::size_t> pull_of(used_joints_.size(), SIZE_MAX);
    for (std::size_t block = 0; block < blocks.count(); ++block) {
        const auto for_each_influence = [&](const auto& visit) {
            for (int lane = 0; lane < block_size; ++lane) {
                for (const Influence& influence : influences_on(blocks.order[block * block_size + lane]))
                    visit(lane, influence);
            }
        };
        const std::size_t first = blocks.first_pull.emplace_back(joints.size());
        for_each_influence([&](int /*lane*/, const Influence& influence) {
            std::size_t& pull = pull_of[influence.joint];
            if (pull == SIZE_MAX || pull < first) pull = joints.size(), joints.push_back(influence.joint);
        });
        // A vertex's sum has the same terms in the same order, and so the same bits, in whatever block it is.
        std::ranges::sort(std::span(joints).subspan(first));
        for (std::size_t pull = first; pull < joints.size(); ++pull) pull_of[joints[pull]] = pull;
        blocks.pull_weights.resize(joints.size());
        for_each_influence([&](int lane, const Influence& influence) {
            blocks.pull_weights[pull_of[influence.joint]].of[lane] += influence.weight;
        });
    }
    blocks.first_pull.push_back(joints.size());
}

VertexBlocks DeformerStore::arrange(VertexOrder order) const {
    const VertexArrays& given = unposed().vertices();
    VertexBlocks blocks;
    if (order == VertexOrder::of_clusters) {
        follow_clusters(unposed().layout(Form::as_given), blocks);
    } else {
        const std::size_t count = given.positions.size();
        for (std::size_t i = 0; i < count || i % block_size != 0; ++i) blocks.order.push_back(std::min(i, count - 1));
    }
    blocks.vectors = {in_blocks(given.positions, blocks.order), in_blocks(given.normals, blocks.order),
                      in_blocks(given.tangents, blocks.order, &Tangent::direction)};
    blocks.handedness.resize(blocks.vectors[tangent_vectors].size());
    for (std::size_t i = 0; i < blocks.handedness.size() * block_size; ++i)
        blocks.handedness[i / block_size].of[i % block_size] = given.tangents[blocks.order[i]].handedness;
    blocks.targets = std::vector<Lazy<VectorArrays>>(data_.targets.size());
    list_pulls(blocks);
    return blocks;
}

Deformation DeformerStore::deformation(VertexOrder order, std::span<const WeighedTarget> targets,
                                       std::span<const JointMatrix<float>> joints) const {
    const VertexBlocks& blocks = blocks_[static_cast<int>(order)].get([&] { return arrange(order); });
    Deformation result{&blocks, {}, joints, used_joints_};
    for (const WeighedTarget& weighed : targets) {
        const MorphTarget& target = data_.targets[weighed.target];
        const VectorArrays& steps = blocks.targets[weighed.target].get([&] {
            return VectorArrays{in_blocks(target.positions, blocks.order), in_blocks(target.normals, blocks.order),
                                in_blocks(target.tangents, blocks.order)};
        });
        result.morphs.push_back({weighed.target, &steps, weighed.weight});
    }
    return result;
}

Deformer::Deformer(const Mesh& unposed, DeformerData data)
    : store_(std::make_shared<const DeformerStore>(unposed, std::move(data))) {}

}  // namespace pinhole
