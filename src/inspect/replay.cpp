// One face through the pipeline, a stage at a time and on plain floats. It calls the functions that draw, so this is
// the way to step through them in a debugger. `replay_face`, at the end, is the table of contents.
#include "inspect/notes.hpp"

namespace pinhole {
namespace {

/// Stage 1: the object's own placement, and then its parents'.
Placement replay_place(const Subject& face) {
    if (face.drawing.layer == Layer::shadows) return placement_of_shadow(face);
    const Setting& setting = face.probe.setting;
    Placement placed = setting.placements.of(face.drawing.object);
    if (face.drawing.part > 0) {
        const Part& part = setting.scene.objects[face.drawing.object].parts[face.drawing.part - 1];
        placed.transform = compose(placed.transform, part.transform);
    }
    return placed;
}

/// Stage 2: from the world to the camera.
CameraFromModel replay_look(const Subject& face, const Placement& placed) {
    if (face.drawing.layer == Layer::shadows) return face.drawing.placed;
    const Transform camera_from_model = camera_from(placed, face.probe.setting.viewpoint, face.lens);
    return in_floats(camera_from_model, face.mesh.origin);
}

/// Stages 4 and 5, for each corner.
void replay_project(const Subject& face, const Placement& placed, const CameraFromModel& seen, FaceStory& story) {
    const Transform world_from_model = world_from(placed, face.probe.setting.viewpoint);
    for (const std::uint32_t vertex : face.vertices) {
        CornerStory corner = replay_corner(face.mesh, vertex, world_from_model, seen, face.lens);
        corner.vertex += face.first_vertex;
        story.corners.push_back(corner);
    }
}

/// Stage 3. It is projecting that shows which few faces need it.
void replay_clip(const Subject& face, FaceStory& story) {
    const std::vector<Vec3f> in_camera = corners_to_clip(face, story);
    if (in_camera.empty()) return;
    const Clipped left = clip(in_camera, face.lens);
    note_clipped(left, story);
}

/// Stage 6. The first half is the cull as it is written; the second is the same test as a frame makes it.
void replay_cull(const Subject& face, const Placement& placed, FaceStory& story) {
    const Viewpoint& viewpoint = face.probe.setting.viewpoint;
    const bool in_world = placed.space == Space::world;
    const Vec3 n_in_model = cross_product_of(face.mesh.positions.data(), face.outline);
    const Vec3 n = transform_direction(for_cross_products(placed.transform), n_in_model);
    const Vec3 a =
        transform_point(placed.transform, face.mesh.origin + to_double(face.mesh.positions[face.outline[0]]));
    const Vec3 eye = in_world ? viewpoint.position : Vec3{};
    const Vec3 forward = in_world ? viewpoint.forward : Vec3{0, 0, 1};
    const Vec3 to_eye = face.lens.perspective ? eye - a : -forward;
    story.cross_product = n;
    story.to_eye = to_eye;
    story.flipped = (face.drawing.winding > 0) == in_world;

    const float toward_the_eye = facing(face.plane.normal, face.plane.offset, face.drawing.eye);
    story.sees_front = toward_the_eye > 0;
}

LightingStory replay_light(const Subject& face, const Point& normal, const Point& to_eye) {
    const Illumination sum = illuminate(normal, to_eye, face.probe.frame.lighting, face.drawing.finish);
    return note_lighting(face, normal, to_eye, sum);
}

/// Stage 7, for the face and, under Gouraud shading, for each corner.
void replay_shade(const Subject& face, FaceStory& story) {
    const Viewpoint& viewpoint = face.probe.setting.viewpoint;
    const float side = story.sees_front ? 1 : -1;  // a face seen from behind uses -n
    const Point normal = seen_normal(face.drawing, face.plane.normal, side);
    story.normal = (viewpoint.right * normal.x + viewpoint.up * normal.y + viewpoint.forward * normal.z) * side;
    story.lighting = replay_light(face, normal, face.to_eye);

    for (const Subject::LitCorner& vertex : face.lit_corners) {
        const Point vertex_normal = seen_normal(face.drawing, vertex.normal, face.drawing.normal_sign * side);
        story.corners[vertex.corner].lighting = replay_light(face, vertex_normal, vertex.to_eye);
    }
}

/// Where one of the pixel's scanlines crosses a triangle, and how far away the triangle is at the sample.
SpanStory replay_span(const Subject& face, const Triangle& triangle, int sample) {
    const Probe& probe = face.probe;
    const Subpixel scanline = scanline_start(probe.y * probe.frame.grid.samples + sample, probe.frame.grid);
    const Outline outline = outline_of(triangle);
    const Columns span = span_of(outline, scanline);

    const DepthPlane plane = depth_plane_of(triangle);
    const float below_top = nearness_below_top(plane, to_real(scanline.y - triangle.top.at.y));
    const float right_of_top = to_real(probe.x * subpixels + scanline.x - triangle.top.at.x);
    const float nearness = nearness_along(below_top, plane.per_x, right_of_top, plane.nearest);
    const float z = camera_z_of(nearness, face.lens);
    return {sample, span.left, span.right, z};
}

/// A face of one color has it before any pixel is filled. Any other is shaded pixel by pixel.
Rgba replay_color(const Subject& face, const FaceStory& story, PixelBatch& batch) {
    if (face.drawing.is_plain) {
        const Rgba base = to_rgba(face.drawing.color);
        if (face.drawing.shading != Shading::flat || !story.lighting) return base;
        return lit(base, to_illumination(*story.lighting));
    }
    shade_pixels(face.probe.frame, *face.probe.unculled, batch);
    return batch.groups[0].color;
}

/// Stage 9, for one triangle over the pixel.
void replay_fill(const Subject& face, const Cover& cover, FaceStory& story) {
    const Corner a = corner_over_pixel(face, cover, 0);
    const Corner b = corner_over_pixel(face, cover, 1);
    const Corner c = corner_over_pixel(face, cover, 2);
    const Triangle triangle = from_the_top(a, b, c);
    FillStory& fill = story.fills.emplace_back();
    fill.corners = {in_pixels(a.at), in_pixels(b.at), in_pixels(c.at)};
    for (const auto& covered : cover.spans) fill.spans.push_back(replay_span(face, triangle, covered.first));

    const std::unique_ptr<PixelBatch> batch = batch_of_one(face, cover);
    const Rgba color = replay_color(face, story, *batch);
    const auto bytes = std::bit_cast<Pixel>(to_bytes(color));
    fill.color = to_color(color);
    fill.bytes = bytes;
    note_shading(face, cover, *batch, fill);
}

}  // namespace

CornerStory replay_corner(const MeshData& mesh, std::uint32_t vertex, const Transform& world_from_model,
                          const CameraFromModel& placed, const Lens& lens) {
    const Point offset = mesh.positions[vertex];
    const Vec3 in_model = mesh.origin + to_double(offset);
    const Vec3 in_world = transform_point(world_from_model, in_model);
    const Point in_camera = to_camera(placed, offset);
    const Film film = project(in_camera, lens);
    const Vec2f on_screen = to_screen(film, lens);
    CornerStory story{vertex, in_model, in_world, in_camera, film.shrink, film.h, film.v, on_screen};
    if (needs_no_clipping(in_camera, on_screen, lens)) story.snapped = in_pixels(snap(on_screen));
    return story;
}

FaceStory replay_face(const Subject& face) {
    const Placement placed = replay_place(face);
    const CameraFromModel seen = replay_look(face, placed);
    FaceStory story = face.heading;
    story.space = placed.space;
    replay_project(face, placed, seen, story);
    replay_clip(face, story);
    if (story.primitive == Primitive::face) {
        replay_cull(face, placed, story);
        replay_shade(face, story);
    }
    story.key = painters_key(seen, face.plane.middle);
    for (const Cover* cover : face.covers) replay_fill(face, *cover, story);
    note_summary(story);
    return story;
}

}  // namespace pinhole
