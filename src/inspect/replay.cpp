// One face through the stages that come before any pixel, one at a time and on plain floats. A frame does these for
// whole objects and clusters at once, by the same functions. `replay_face`, at the end, is the table of contents.
#include "inspect/replay.hpp"

#include "pipeline/clip.hpp"
#include "pipeline/cull.hpp"
#include "pipeline/order.hpp"

namespace pinhole {
namespace {

/// Stage 1: the object's own placement, and then its parents'.
Placement replay_place(const Subject& face) {
    if (face.call.layer == Layer::projected_shadows) return placement_of_shadow(face);
    const Setting& setting = face.probe.setting;
    Placement placed = setting.placements.of(face.call.object);
    if (face.call.part > 0) {
        const Object& object = setting.scene.objects[face.call.object];
        const Part& part = object.parts[face.call.part - 1];
        const Transform own =
            object.animation ? pose_of(part, object.rig, pose(object.rig, object.animation, face.probe.time)).transform
                             : part.transform;
        placed.transform = compose(placed.transform, own);
    }
    return placed;
}

/// Stage 2: from the world to the camera.
CameraFromModel replay_look(const Subject& face, const Placement& placed) {
    if (face.call.layer == Layer::projected_shadows) return face.call.placed;
    const Transform camera_from_model = camera_from(placed.transform, placed.space, face.probe.frame.view);
    return in_floats(camera_from_model, face.mesh.origin);
}

/// Stages 4 and 5, for each corner.
void replay_project(Subject& face, const Placement& placed, const CameraFromModel& seen) {
    const Transform world_from_model = world_from(placed.transform, placed.space, face.probe.frame.view.from);
    for (const std::uint32_t vertex : face.vertices) {
        HEADING("vertex", face.first_vertex + vertex);
        CornerStory corner = replay_corner(face.mesh, vertex, world_from_model, seen, face.lens);
        corner.vertex += face.first_vertex;
        face.story.corners.push_back(corner);
    }
}

/// Stage 3. It is projecting that shows which few faces need it.
void replay_clip(Subject& face) {
    const std::vector<Vec3> in_camera = corners_to_clip(face);
    if (!in_camera.empty()) note_clipped(clip(in_camera, face.lens), face.story);
}

/// Stage 6. A mesh works each face's plane out once, and keeps it.
void replay_cull(Subject& face, const Placement& placed) {
    const FacePlane plane = plane_of(face.mesh.positions.data(), face.outline);
    note_eye(face.call.eye);
    face.story.sees_front = facing(plane.normal, plane.offset, face.call.eye);
    note_sides(face, placed, plane);
}

}  // namespace

CornerStory replay_corner(const MeshData& mesh, std::uint32_t vertex, const Transform& world_from_model,
                          const CameraFromModel& placed, const Lens& lens) {
    const Point offset = mesh.positions[vertex];
    const Vec3 in_model = mesh.origin + to_double(offset);
    const Vec3 in_world = transform_point(world_from_model, in_model);
    const Point in_camera = to_camera(placed, offset);
    TELL(in_model, in_world, in_camera);
    const Film film = project(in_camera, lens);
    const Vec2f on_screen = to_screen(film, lens);
    CornerStory story{vertex, in_model, in_world, in_camera, film.shrink, film.h, film.v, on_screen};
    if (needs_no_clipping(in_camera, on_screen, lens)) story.snapped = in_pixels(snap(on_screen));
    return story;
}

void replay_face(Subject& face) {
    trace::Recording recording;
    std::vector<Section>& sections = face.story.sections;
    replay_pose(face);
    add_steps(sections, "Pose", recording.take());
    const Placement placed = replay_place(face);
    const CameraFromModel seen = replay_look(face, placed);
    face.story.space = placed.space;

    replay_project(face, placed, seen);
    add_steps(sections, "Corners", recording.take());
    replay_clip(face);
    add_steps(sections, "Clip", recording.take());
    if (face.story.primitive == Primitive::face) replay_cull(face, placed);
    add_steps(sections, "Cull", recording.take());
    face.story.key = painters_key(to_camera(seen, face.middle));
    add_steps(sections, "Order", recording.take());
}

}  // namespace pinhole
