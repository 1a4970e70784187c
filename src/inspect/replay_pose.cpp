// Stage 0, for an object that plays an animation: where its node, its morph targets and its joints take the corners.
#include <set>

#include "inspect/replay.hpp"
#include "pose/deform.hpp"
#include "pose/posed_part.hpp"

namespace pinhole {
namespace {

std::string with_name(const char* kind, std::size_t number, const std::string& name) {
    return kind + std::to_string(number) + (name.empty() ? "" : " (\"" + name + "\")");
}

/// The joints that pull the face's corners, and where each has the mesh's axes and origin.
void tell_joints(const Subject& face, const Part& part, const RigData& rig, const PartPose& posed) {
    const DeformerStore& store = *part.deformer.store();
    std::set<std::uint32_t> pulling;
    for (const std::uint32_t vertex : face.vertices) {
        for (const Influence& influence : store.influences_on(vertex)) pulling.insert(influence.joint);
    }
    for (const std::uint32_t used : pulling) {
        const std::uint32_t number = store.used_joints()[used];
        const std::size_t node = rig.skins[part.skin.value_or(0)].joints[number].node;
        HEADING(with_name("joint ", number, rig.nodes[node].name).c_str(), -1);
        const JointMatrix<float>& joint = posed.joints[used];
        TELL(joint.x, joint.y, joint.z, joint.origin);
    }
}

}  // namespace

void replay_pose(const Subject& face) {
    const Object& object = face.probe.setting.scene.objects[face.call.object];
    if (!object.animation || face.call.part == 0) return;
    const Part& part = object.parts[face.call.part - 1];
    if (!part.node) return;
    const RigData& rig = object.rig.data();
    const PartPose posed = pose_of(part, object.rig, pose(object.rig, object.animation, face.probe.time));

    const Animation& animation = rig.animations[*object.animation];
    HEADING(with_name("animation ", *object.animation, animation.name).c_str(), -1);
    TELL_AS(seconds_into_it, into_loop(animation, face.probe.time));
    if (posed.joints.empty()) {
        HEADING(with_name("node ", *part.node, rig.nodes[*part.node].name).c_str(), -1);
        const Transform& node = posed.transform;
        TELL(node.x, node.y, node.z, node.origin);
    }
    // A vertex function may have numbered the vertices anew.
    if (!posed.moves_vertices() ||
        &face.call.clusters->store->original() != &part.deformer.store()->unposed().original())
        return;
    if (!posed.joints.empty()) tell_joints(face, part, rig, posed);

    const Deformation deformation =
        part.deformer.store()->deformation(VertexOrder::of_mesh, posed.targets, posed.joints);
    for (const std::uint32_t vertex : face.vertices) {
        HEADING("vertex", face.first_vertex + vertex);
        const BlockPlace at{vertex / block_size, static_cast<int>(vertex % block_size)};
        const Vec3f before_joints = morphed(deformation, position_vectors, at);
        placed_by(blended_joints(deformation, at), before_joints);
    }
}

}  // namespace pinhole
