// What a Deformer handle points to: a mesh's vertices, morph targets and joint weights, laid out for lanes.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "geometry/lazy.hpp"
#include "mesh/mesh_store.hpp"
#include "pinhole/animation.hpp"
#include "pose/sweep.hpp"

namespace pinhole {

/// Vertices are posed in blocks of this many neighbours.
inline constexpr int block_size = most_lanes;

/// The last block of `count` vertices steps back to end with them, if it can.
inline int start_of_block(int due, int count) { return std::max(0, std::min(due, count - block_size)); }

/// A number, and a vector, for each vertex of a block.
struct alignas(64) NumberBlock {
    float of[block_size];
};
struct VectorBlock {
    NumberBlock x, y, z;
};

/// Positions, normals and tangents' directions. Each has nothing, or all blocks.
using VectorArrays = std::array<std::vector<VectorBlock>, 3>;
enum VectorKind { position_vectors, normal_vectors, tangent_vectors };

/// A mesh's vertices in some order, which may repeat them.
struct VertexBlocks {
    std::vector<std::uint32_t> order;        ///< The mesh's number for each vertex of each block.
    std::vector<std::uint32_t> first_block;  ///< Of each cluster, where the order is theirs.
    VectorArrays vectors;
    std::vector<NumberBlock> handedness;
    mutable std::vector<Lazy<VectorArrays>> targets;  ///< Most of a face's many targets are never used.

    /// Neighbours hang from the same few joints, so each block lists its own, and all its lanes read one matrix at a
    /// time. Block b has the items from `first_pull[b]` to `first_pull[b + 1]` of the next two lists.
    std::vector<std::uint32_t> first_pull;
    std::vector<std::uint32_t> pull_joints;  ///< Indices into DeformerStore::used_joints.
    std::vector<NumberBlock> pull_weights;

    std::size_t count() const { return order.size() / block_size; }
};

/// Where a joint takes a vertex: to `x * p.x + y * p.y + z * p.z + origin`.
template <class Number>
struct JointMatrix {
    Vector3<Number> x, y, z, origin;
};

struct WeighedTarget {
    std::size_t target;
    float weight;
};

/// One mesh's share of a pose, ready for the kernel.
struct Deformation {
    struct Morph {
        std::size_t target;
        const VectorArrays* steps;
        float weight;
    };
    const VertexBlocks* blocks;
    std::vector<Morph> morphs;
    std::span<const JointMatrix<float>> joints;    ///< For each used joint, or none where there is no skin.
    std::span<const std::uint32_t> joint_numbers;  ///< The same within their skin.
};

/// In the mesh's order, posed vertices serve any purpose. In its clusters' order, they are drawn as they come.
enum class VertexOrder { of_mesh, of_clusters };

class DeformerStore {
public:
    DeformerStore(const Mesh& mesh, DeformerData data);

    const MeshStore& unposed() const { return *unposed_.store(); }
    std::size_t target_count() const { return data_.targets.size(); }
    /// In order; numbers within a skin.
    const std::vector<std::uint32_t>& used_joints() const { return used_joints_; }
    std::span<const Influence> influences_on(std::uint32_t vertex) const;
    const MorphTarget& target(std::size_t number) const { return data_.targets[number]; }

    Deformation deformation(VertexOrder order, std::span<const WeighedTarget> targets,
                            std::span<const JointMatrix<float>> joints) const;

    mutable SweepCache sweeps;

private:
    VertexBlocks arrange(VertexOrder order) const;
    void list_pulls(VertexBlocks& blocks) const;

    Mesh unposed_;
    DeformerData data_;  ///< Its influences are in the order of their vertices, and count only the used joints.
    std::vector<std::uint32_t> first_influence_, used_joints_;
    mutable std::array<Lazy<VertexBlocks>, 2> blocks_;
};

}  // namespace pinhole
