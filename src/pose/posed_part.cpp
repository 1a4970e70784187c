#include "pose/posed_part.hpp"

#include <algorithm>
#include <string>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"

namespace pinhole {
namespace {

void need_index(std::size_t index, std::size_t count, const std::string& what) {
    if (index < count) return;
    throw Error(what + " " + std::to_string(index) + " is out of range: there are " + std::to_string(count) +
                ", counted from 0");
}

/// From the mesh's floats, through each joint that it uses, to the object's space.
std::vector<Transform> joint_transforms(const DeformerStore& store, const Skin& skin, const Pose& pose) {
    need_index(store.used_joints().back(), skin.joints.size(), "joint");
    const Transform mesh_from_floats{.origin = store.unposed().original().origin};
    std::vector<Transform> transforms;
    transforms.reserve(store.used_joints().size());
    for (const std::uint32_t number : store.used_joints()) {
        const Joint& joint = skin.joints[number];
        transforms.push_back(compose(pose.transforms[joint.node], compose(joint.node_from_mesh, mesh_from_floats)));
    }
    return transforms;
}

/// The space in which a skinned mesh is posed, as a transform to the object's. It goes along with a figure that is too
/// far away for floats, and is mirrored with it, so that the figure's outside stays its outside.
Transform skinning_space(const Box& box, const std::vector<Transform>& joints) {
    const Vec3 middle = transform_point(joints[0], to_double(box.low) * 0.5 + to_double(box.high) * 0.5);
    const double size = length(transform_direction(joints[0], to_double(box.high) - to_double(box.low)));
    const std::size_t mirrored =
        std::ranges::count_if(joints, [](const Transform& t) { return dot(t.x, cross(t.y, t.z)) < 0; });
    return {.x = {2 * mirrored > joints.size() ? -1.0 : 1.0, 0, 0},
            .origin = length(middle) > 64 * size ? middle : Vec3{}};
}

void follow_skin(const DeformerStore& store, const Skin& skin, const Pose& pose, PartPose& posed) {
    const MeshStore& mesh = store.unposed();
    const std::vector<Transform> joints = joint_transforms(store, skin, pose);
    const Transform space = skinning_space(mesh.box(), joints);
    const Transform into_space{.x = space.x, .origin = -transform_direction(space, space.origin)};
    for (const Transform& joint : joints) {
        const auto [x, y, z, origin] = compose(into_space, joint);
        posed.joints.push_back({to_float(x), to_float(y), to_float(z), to_float(origin)});
    }
    posed.transform = compose(space, {.origin = -mesh.original().origin});
}

}  // namespace

PartPose pose_of(const Part& part, const Rig& rig, const Pose& pose) {
    if (!part.node) return {part.transform};
    need_index(*part.node, pose.transforms.size(), "node");
    PartPose posed{compose(pose.transforms[*part.node], part.node_from_mesh)};
    if (const DeformerStore* store = part.deformer.store()) {
        const std::vector<float>& weights = pose.weights[*part.node];
        for (std::size_t i = 0; i < std::min(weights.size(), store->target_count()); ++i) {
            if (weights[i] != 0) posed.targets.push_back({i, weights[i]});
        }
        if (part.skin && !store->used_joints().empty()) {
            need_index(*part.skin, rig.data().skins.size(), "skin");
            follow_skin(*store, rig.data().skins[*part.skin], pose, posed);
        }
    }
    const Transform& t = posed.transform;
    if (!is_finite(t.x + t.y + t.z + t.origin)) throw Error("a node's transform is not a finite number");
    return posed;
}

PosedPart pose_part(const Part& part, const Rig& rig, const Pose& pose, const MeshKernel& kernel) {
    const PartPose posed = pose_of(part, rig, pose);
    const DeformerStore* store = part.node ? part.deformer.store() : nullptr;
    if (store == nullptr) return {part.mesh.store(), posed.transform};
    if (!posed.moves_vertices()) return {&store->unposed(), posed.transform};
    const MeshStore& unposed = store->unposed();
    const bool drawn_as_posed = unposed.original().topology == Topology::triangles && !part.material.vertex_shader &&
                                form_for(unposed, part.material) == Form::as_given;
    std::unique_ptr<const MeshStore> moved =
        deformed_mesh(part.deformer, posed, drawn_as_posed ? VertexOrder::of_clusters : VertexOrder::of_mesh, kernel);
    const MeshStore* mesh = moved.get();
    return {mesh, posed.transform, std::move(moved)};
}

std::vector<PosedPart> pose_parts(const Object& object, const Moment& moment) {
    const Pose posed = pose(object.rig, object.animation, moment.time);
    std::vector<PosedPart> parts(object.parts.size());
    std::vector<std::size_t> deformed;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Part& part = object.parts[i];
        if (!is_drawn(part)) continue;
        if (part.deformer) deformed.push_back(i);
        if (!part.deformer) parts[i] = pose_part(part, object.rig, posed, moment.kernel);
    }
    for_each_index(deformed.size(), 1, [&](std::size_t k) {
        const Part& part = object.parts[deformed[k]];
        const MeshStore& mesh = *(parts[deformed[k]] = pose_part(part, object.rig, posed, moment.kernel)).mesh;
        // While its vertices are in this thread's cache.
        if (!part.material.vertex_shader && mesh.original().topology != Topology::curves)
            mesh.clusters(form_for(mesh, part.material));
    });
    for (PosedPart& part : parts) {
        if (part.moved) moment.kept.push_back(std::move(part.moved));
    }
    return parts;
}

std::vector<Light> lights_at(const Object& object, double time) {
    std::vector<Light> lights = object.lights;
    if (!object.animation || lights.empty()) return lights;
    const Pose posed = pose(object.rig, object.animation, time);
    for (Light& light : lights) light = posed_light(light, posed);
    return lights;
}

void settle_part(Part& part, const Rig& rig, const Pose& pose) {
    const StandardFloatMode mode;
    const PartPose posed = pose_of(part, rig, pose);
    part.transform = posed.transform;
    if (posed.moves_vertices())
        part.mesh = Mesh::from_store(deformed_mesh(part.deformer, posed, VertexOrder::of_mesh, fastest_mesh_kernel()));
}

Light posed_light(Light light, const Pose& pose) {
    if (!light.node) return light;
    need_index(*light.node, pose.transforms.size(), "node");
    const Transform& placed = pose.transforms[*light.node];
    if (light.position) light.position = placed.origin;
    if (light.direction && length(placed.z) > 0) light.direction = -unit(placed.z);
    return light;
}

}  // namespace pinhole
