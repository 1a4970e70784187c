// What a Deformer handle points to: a mesh's vertices, morph targets and joint weights, laid out for lanes.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "pinhole/animation.hpp"
#include "render/mesh/mesh_store.hpp"
#include "render/pose/sweep.hpp"

namespace pinhole {

/// Vertices are posed in blocks of this many neighbours.
inline constexpr int block_size = most_lanes;

/// A vector for each vertex of a block. The last block is filled up with repeats of the last vertex.
struct alignas(64) VectorBlock {
    float x[block_size], y[block_size], z[block_size];
};

/// Positions, normals and tangents' directions. Each has nothing, or all blocks.
using VectorArrays = std::array<std::vector<VectorBlock>, 3>;
enum VectorKind { position_vectors, normal_vectors, tangent_vectors };

/// One joint's weight for each vertex of a block.
struct alignas(64) WeightBlock {
    float of[block_size];
};

class DeformerStore {
public:
    DeformerStore(const Mesh& mesh, DeformerData data);

    std::size_t blocks() const { return vectors[position_vectors].size(); }

    Mesh unposed;
    VectorArrays vectors;
    std::vector<VectorArrays> targets;

    /// Neighbours hang from the same few joints, so each block lists its own, and all its lanes read one matrix at a
    /// time. Block b has the items from `first_pull[b]` to `first_pull[b + 1]` of the next two lists.
    std::vector<std::uint32_t> first_pull;
    std::vector<std::uint32_t> pull_joints;  ///< Indices into `used_joints`.
    std::vector<WeightBlock> pull_weights;
    std::vector<std::uint32_t> used_joints;  ///< In order; numbers within a skin.

    mutable SweepCache sweeps;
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

/// One mesh's share of a pose, and where its posed vertices go.
struct Deformation {
    const DeformerStore* store;
    std::span<const WeighedTarget> targets;      ///< Those whose weight is not 0.
    std::span<const JointMatrix<float>> joints;  ///< For each used joint, or none where there is no skin.
    Vec3f* positions;
    Vec3f* normals;
    Tangent* tangents;
};

}  // namespace pinhole
