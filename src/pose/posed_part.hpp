// From a pose of the nodes to a part that can be drawn. Loading, drawing, framing and `explain` all come this way.
#pragma once

#include <memory>
#include <vector>

#include "mesh/mesh_kernel.hpp"
#include "pinhole/scene.hpp"
#include "pose/deformer_store.hpp"

namespace pinhole {

/// From 0 to the animation's length.
double into_loop(const Animation& animation, double time);

/// What a pose means to one part.
struct PartPose {
    Transform transform;  ///< From the posed mesh's space to the object's.
    std::vector<WeighedTarget> targets{};
    std::vector<JointMatrix<float>> joints{};

    bool moves_vertices() const { return !targets.empty() || !joints.empty(); }
};

/// Throws Error if the part names a node, skin or joint that the rig lacks.
PartPose pose_of(const Part& part, const Rig& rig, const Pose& pose);

/// Throws Error if a vertex goes beyond what floats hold. The clusters' order is for a mesh of triangles.
std::unique_ptr<const MeshStore> deformed_mesh(const Deformer& deformer, const PartPose& posed, VertexOrder order,
                                               const MeshKernel& kernel);

struct PosedPart {
    const MeshStore* mesh = nullptr;
    Transform transform{};
    std::unique_ptr<const MeshStore> moved{};  ///< What `mesh` points to, where its vertices have moved.
};

/// Both of those, in the order that is quickest to draw.
PosedPart pose_part(const Part& part, const Rig& rig, const Pose& pose, const MeshKernel& kernel);

inline bool is_drawn(const Part& part) {
    return part.visible && part.mesh && !part.mesh.store()->original().indices.empty();
}

/// When, and by which instruction set, objects are posed.
struct Moment {
    double time;
    const MeshKernel& kernel;
    std::vector<std::unique_ptr<const MeshStore>>& kept;  ///< Takes the meshes that are made.
};

/// An animated object's parts, made ready to draw on all threads. Those that are not drawn have no mesh.
std::vector<PosedPart> pose_parts(const Object& object, const Moment& moment);

/// The object's own lights at that time, in its space.
std::vector<Light> lights_at(const Object& object, double time);

/// Sets a part's `mesh` and `transform` by a pose. Its `mesh` is the unposed one so far.
void settle_part(Part& part, const Rig& rig, const Pose& pose);

/// In the object's space.
Light posed_light(Light light, const Pose& pose);

}  // namespace pinhole
