// Posing a vertex: morph targets add their steps to it, and then its joints, each by its weight, say where it goes.
#pragma once

#include "render/mesh/fill_shape.hpp"
#include "render/pose/deformer_store.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// These take a vertex for each lane, from number `first` on.
PINHOLE_INLINE Vector3<Real> vectors_at(const std::vector<VectorBlock>& blocks, std::size_t first) {
    const VectorBlock& block = blocks[first / block_size];
    const std::size_t lane = first % block_size;
    return {load(&block.x[lane]), load(&block.y[lane]), load(&block.z[lane])};
}

PINHOLE_INLINE Vector3<Real> morphed(const Deformation& pose, VectorKind kind, std::size_t first) {
    Vector3<Real> vector = vectors_at(pose.store->vectors[kind], first);
    for (const auto& [target, weight] : pose.targets) {
        const std::vector<VectorBlock>& steps = pose.store->targets[target][kind];
        if (!steps.empty()) vector = vector + vectors_at(steps, first) * Real(weight);
    }
    return vector;
}

/// Linear blend skinning: the mean of the joints' matrices, by the vertex's weights.
PINHOLE_INLINE JointMatrix<Real> blended_joints(const Deformation& pose, std::size_t first) {
    const DeformerStore& store = *pose.store;
    const std::size_t block = first / block_size;
    const Vector3<Real> zero = in_all_lanes({});
    JointMatrix<Real> sum{zero, zero, zero, zero};
    for (std::uint32_t pull = store.first_pull[block]; pull < store.first_pull[block + 1]; ++pull) {
        const JointMatrix<float>& joint = pose.joints[store.pull_joints[pull]];
        const Real weight = load(&store.pull_weights[pull].of[first % block_size]);
        sum.x = sum.x + in_all_lanes(joint.x) * weight;
        sum.y = sum.y + in_all_lanes(joint.y) * weight;
        sum.z = sum.z + in_all_lanes(joint.z) * weight;
        sum.origin = sum.origin + in_all_lanes(joint.origin) * weight;
    }
    return sum;
}

PINHOLE_INLINE Vector3<Real> turned_by(const JointMatrix<Real>& joints, const Vector3<Real>& vector) {
    return joints.x * vector.x + joints.y * vector.y + joints.z * vector.z;
}

/// A normal or a tangent. One that has lost all its length, or outgrown floats, becomes 0.
PINHOLE_INLINE Vector3<Real> posed_direction(const Deformation& pose, VectorKind kind, std::size_t first,
                                             const JointMatrix<Real>& joints) {
    Vector3<Real> direction = morphed(pose, kind, first);
    if (!pose.joints.empty()) direction = turned_by(joints, direction);
    const Real size = sqrt(dot(direction, direction));
    const Mask sound = size > Real(0.0F) && size < Real(1e19F);
    direction = direction * (Real(1.0F) / size);
    return {only_where(sound, direction.x), only_where(sound, direction.y), only_where(sound, direction.z)};
}

/// From lanes to a record for each vertex.
struct VectorRecords {
    PINHOLE_INLINE explicit VectorRecords(const Vector3<Real>& v) { store_fields(of, {v.x, v.y, v.z, v.z}); }
    alignas(64) float of[lanes][4];
};

/// Copying whole records is quickest. Each spills into the next one's place, but for the last.
PINHOLE_INLINE void store_vectors(Vec3f* into, const Vector3<Real>& vectors) {
    const VectorRecords records(vectors);
    for (int lane = 0; lane + 1 < lanes; ++lane)
        std::memcpy(static_cast<void*>(into + lane), records.of[lane], sizeof records.of[0]);
    std::memcpy(into + lanes - 1, records.of[lanes - 1], sizeof(Vec3f));
}

inline Box deform(const Deformation& pose, std::size_t begin, std::size_t end) {
    const DeformerStore& store = *pose.store;
    const std::span<const Tangent> given_tangents = store.unposed.store()->vertices().tangents;
    GrowingBox around;
    Real zero_if_finite = 0.0F;
    for (std::size_t first = begin * block_size; first < end * block_size; first += lanes) {
        JointMatrix<Real> joints{};
        Vector3<Real> position = morphed(pose, position_vectors, first);
        if (!pose.joints.empty()) {
            joints = blended_joints(pose, first);
            position = turned_by(joints, position) + joints.origin;
        }
        store_vectors(pose.positions + first, position);
        around.add(position);
        zero_if_finite = zero_if_finite + dot(position, in_all_lanes({}));

        if (pose.normals != nullptr)
            store_vectors(pose.normals + first, posed_direction(pose, normal_vectors, first, joints));
        if (pose.tangents == nullptr) continue;
        const VectorRecords tangents(posed_direction(pose, tangent_vectors, first, joints));
        for (std::size_t lane = 0; lane < lanes && first + lane < given_tangents.size(); ++lane) {
            const float* direction = tangents.of[lane];
            pose.tangents[first + lane] = {{direction[0], direction[1], direction[2]},
                                           given_tangents[first + lane].handedness};
        }
    }
    Box box = around.box();
    if (!all(zero_if_finite == Real(0.0F))) box.high.x = std::numeric_limits<float>::infinity();
    return box;
}

}  // namespace pinhole::inline PINHOLE_ISA
