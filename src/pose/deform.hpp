// Posing a vertex: morph targets add their steps to it, and then its joints, each by its weight, say where it goes.
#pragma once

#include <algorithm>

#include "mesh/fill_cluster.hpp"
#include "pose/deformer_store.hpp"
#include "trace/trace.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A vertex for each lane: those of a block, from one of its lanes on.
struct BlockPlace {
    std::size_t block;
    int lane;
};

PINHOLE_INLINE Vector3<Real> vectors_at(const std::vector<VectorBlock>& blocks, BlockPlace at) {
    const auto& [x, y, z] = blocks[at.block];
    return {load(&x.of[at.lane]), load(&y.of[at.lane]), load(&z.of[at.lane])};
}

PINHOLE_INLINE Vector3<Real> morphed(const Deformation& pose, VectorKind kind, BlockPlace at) {
    Vector3<Real> vector = vectors_at(pose.blocks->vectors[kind], at);
    TELL_AS(unposed, vector);
    for (const Deformation::Morph& morph : pose.morphs) {
        if ((*morph.steps)[kind].empty()) continue;
        const Vector3<Real> step = vectors_at((*morph.steps)[kind], at);
        const Real weight = morph.weight;
        TELL_AS(target, morph.target);
        OPERANDS(vector, step, weight);
        LET(moved, vector + step * weight);
        vector = moved;
    }
    return vector;
}

/// Linear blend skinning: the mean of the joints' matrices, by the vertex's weights.
PINHOLE_INLINE JointMatrix<Real> blended_joints(const Deformation& pose, BlockPlace at) {
    const VertexBlocks& blocks = *pose.blocks;
    const Vector3<Real> zero = in_all_lanes({});
    const Real unmoved = pose.joints.empty() ? 1.0F : 0.0F;
    JointMatrix<Real> blend{{unmoved, 0.0F, 0.0F}, {0.0F, unmoved, 0.0F}, {0.0F, 0.0F, unmoved}, zero};
    const std::uint32_t end = pose.joints.empty() ? 0 : blocks.first_pull[at.block + 1];
    for (std::uint32_t pull = blocks.first_pull[at.block]; pull < end; ++pull) {
        const JointMatrix<float>& joint = pose.joints[blocks.pull_joints[pull]];
        const Real weight = load(&blocks.pull_weights[pull].of[at.lane]);
        if (lanes == 1 && all(weight == Real(0.0F))) continue;
        TELL_AS(joint, pose.joint_numbers[blocks.pull_joints[pull]]);
        TELL(weight);
        blend.x = blend.x + in_all_lanes(joint.x) * weight;
        blend.y = blend.y + in_all_lanes(joint.y) * weight;
        blend.z = blend.z + in_all_lanes(joint.z) * weight;
        blend.origin = blend.origin + in_all_lanes(joint.origin) * weight;
    }
    TELL(blend.x, blend.y, blend.z, blend.origin);
    return blend;
}

PINHOLE_INLINE Vector3<Real> turned_by(const JointMatrix<Real>& joints, const Vector3<Real>& vector) {
    return joints.x * vector.x + joints.y * vector.y + joints.z * vector.z;
}

PINHOLE_INLINE Vector3<Real> placed_by(const JointMatrix<Real>& blend, const Vector3<Real>& p) {
    OPERANDS(p.x, p.y, p.z);
    LET(posed, blend.x * p.x + blend.y * p.y + blend.z * p.z + blend.origin);
    return posed;
}

/// A normal or a tangent. One that has lost all its length, or outgrown floats, becomes 0.
PINHOLE_INLINE Vector3<Real> of_unit_length(const Vector3<Real>& direction) {
    const Real size = sqrt(dot(direction, direction));
    const Mask sound = size > Real(0.0F) && size < Real(1e19F);
    const Vector3<Real> scaled = direction * (Real(1.0F) / size);
    return {only_where(sound, scaled.x), only_where(sound, scaled.y), only_where(sound, scaled.z)};
}

inline bool deform(const Deformation& pose, std::size_t first_block, const PosedArrays& into) {
    const int count = static_cast<int>(into.arrays.length);
    prefetch_words(into.arrays.start, count * (into.normal + 3));
    Real zero_if_finite = 0.0F;
    for (int due = 0; due < count; due += block_size) {
        for (int lane = 0; lane < block_size && (lanes == block_size || lane < count); lane += lanes) {
            const BlockPlace at{first_block + due / block_size, lane};
            const int i = start_of_block(due, count) + lane;
            JointMatrix<Real> joints = blended_joints(pose, at);  // GCC keeps a const one in memory
            const Vector3<Real> position = placed_by(joints, morphed(pose, position_vectors, at));
            put_vector(into.arrays, 0, i, position);
            zero_if_finite = zero_if_finite + dot(position, in_all_lanes({}));

            if (into.normal != 0)
                put_vector(into.arrays, into.normal, i,
                           of_unit_length(turned_by(joints, morphed(pose, normal_vectors, at))));
            if (into.tangent == 0) continue;
            put_vector(into.arrays, into.tangent, i,
                       of_unit_length(turned_by(joints, morphed(pose, tangent_vectors, at))));
            store(into.arrays[into.tangent + 3] + i, load(&pose.blocks->handedness[at.block].of[lane]));
        }
    }
    return all(zero_if_finite == Real(0.0F));
}

}  // namespace pinhole::inline PINHOLE_ISA
