#include "render/pose/deformer_store.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "geometry/vector.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace {

template <class Item, class VectorOf = std::identity>
std::vector<VectorBlock> in_blocks(const std::vector<Item>& items, const VectorOf& vector_of = {}) {
    std::vector<VectorBlock> blocks((items.size() + block_size - 1) / block_size);
    for (std::size_t i = 0; i < blocks.size() * block_size; ++i) {
        const Vec3f vector = std::invoke(vector_of, items[std::min(i, items.size() - 1)]);
        VectorBlock& block = blocks[i / block_size];
        block.x[i % block_size] = vector.x, block.y[i % block_size] = vector.y, block.z[i % block_size] = vector.z;
    }
    return blocks;
}

std::vector<VectorBlock> checked_in_blocks(const std::vector<Vec3f>& steps, std::size_t vertices) {
    if (!steps.empty() && steps.size() != vertices) {
        throw Error("a morph target moves " + std::to_string(steps.size()) + " vertices, but the mesh has " +
                    std::to_string(vertices));
    }
    if (!std::ranges::all_of(steps, is_finite<float>)) throw Error("a morph target's step is not a finite number");
    return in_blocks(steps);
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

void list_pulls(DeformerStore& store, std::span<const Influence> influences, std::size_t vertices) {
    std::vector<std::uint32_t>& joints = store.pull_joints;
    std::vector<Influence> of_block;
    auto next = influences.begin();
    for (std::size_t block = 0; block < store.blocks(); ++block) {
        store.first_pull.push_back(joints.size());
        of_block.clear();
        for (; next != influences.end() && next->vertex / block_size == block; ++next) of_block.push_back(*next);
        std::ranges::stable_sort(of_block, {}, &Influence::joint);
        for (std::size_t i = 0; i < of_block.size(); ++i) {
            const auto [vertex, joint, weight] = of_block[i];
            if (i == 0 || joint != joints.back()) joints.push_back(joint), store.pull_weights.emplace_back();
            const std::size_t lane = vertex % block_size, end = vertex + 1 == vertices ? block_size : lane + 1;
            for (std::size_t k = lane; k < end; ++k) store.pull_weights.back().of[k] += weight;
        }
    }
    store.first_pull.push_back(joints.size());

    std::vector<std::uint32_t>& used = store.used_joints = joints;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& joint : joints) joint = std::ranges::lower_bound(used, joint) - used.begin();
}

}  // namespace

DeformerStore::DeformerStore(const Mesh& mesh, DeformerData data) : unposed(mesh) {
    const StandardFloatMode mode;
    const MeshData& given = mesh.data();
    const std::size_t vertices = given.positions.size();
    if (given.indices.empty()) throw Error("a deformer needs a mesh with vertices");
    if (!given.normal_indices.empty()) throw Error("a deformer needs a mesh without normal_indices");
    vectors = {in_blocks(given.positions), in_blocks(given.normals), in_blocks(given.tangents, &Tangent::direction)};
    for (MorphTarget& target : data.targets) {
        targets.push_back({checked_in_blocks(target.positions, vertices), checked_in_blocks(target.normals, vertices),
                           checked_in_blocks(target.tangents, vertices)});
        target = {};
    }
    if (data.influences.empty()) return;
    settle_influences(data.influences, vertices);
    list_pulls(*this, data.influences, vertices);
}

Deformer::Deformer(const Mesh& unposed, DeformerData data)
    : store_(std::make_shared<const DeformerStore>(unposed, std::move(data))) {}

}  // namespace pinhole
