#include "render/draw_calls.hpp"

#include <algorithm>

#include "mesh/curves.hpp"
#include "pinhole/shapes.hpp"
#include "pipeline/cull.hpp"
#include "render/extent.hpp"
#include "render/shading_plan.hpp"

namespace pinhole {
namespace {

double determinant(const Transform& t) { return dot(t.x, cross(t.y, t.z)); }

double sum_of_sizes(const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

Axes to_axes(const Vec3& x, const Vec3& y, const Vec3& z, double factor) {
    return {to_float(x * factor), to_float(y * factor), to_float(z * factor)};
}

/// Brings the eye into the model's space, and finds what turns its normals into the camera's. `sense` is -1 where a
/// front is seen counter-clockwise, since camera space is left-handed.
void orient(DrawCall& call, const Transform& placed, double sense) {
    const auto [x, y, z, unmoved] = for_cross_products(placed);
    const double size = sum_of_sizes(x) + sum_of_sizes(y) + sum_of_sizes(z);
    call.turns_normals = to_axes(x, y, z, size > 0 ? sense / size : 0);

    const bool perspective = call.lens->perspective;
    const Vec3 to_eye = perspective ? -placed.origin : Vec3{0, 0, -1};
    const Vec3 eye{dot(x, to_eye), dot(y, to_eye), dot(z, to_eye)};
    const double weight = perspective ? dot(placed.x, x) : 0;
    const double eye_size = sum_of_sizes(eye) + std::abs(weight);
    const double factor = eye_size > 0 ? sense / eye_size : 0;
    call.eye = {to_float(eye * factor), static_cast<float>(weight * factor)};
    call.winding = static_cast<float>(sense) * sign_of_front();
}

Sides sides_of(const Material& material, const MeshData& mesh) {
    switch (material.cull) {
        case Cull::back: return front_side;
        case Cull::front: return back_side;
        case Cull::none: return both_sides;
        default: return mesh.closed ? front_side : both_sides;
    }
}

void choose_sides(DrawCall& call, const PlacedMesh& given, const Transform& placed, Form form) {
    const MeshData& mesh = given.mesh->original();
    const bool clockwise = given.material->front == Winding::clockwise;
    const bool mirrored = determinant(given.transform) < 0;
    // Left-handed axes mirror a solid, whose outside must stay its outside.
    const bool in_camera = given.space == Space::camera;
    const bool solid_in_camera = in_camera && mesh.closed;
    orient(call, placed, (clockwise != mirrored) != solid_in_camera ? 1 : -1);

    const bool normals_oppose = in_camera ? !call.clusters->normals_follow_cross : clockwise && form != Form::smooth;
    call.normal_sign = normals_oppose ? -1 : 1;
    const bool has_sides = call.clusters->elements->faces_each > 0 && given.space != Space::screen;
    call.sides = has_sides ? sides_of(*given.material, mesh) : both_sides;
}

const MeshStore* keep(std::unique_ptr<const MeshStore> mesh, ThreadList& list) {
    return list.meshes.emplace_back(std::move(mesh)).get();
}

/// A crowd with one mesh and one vertex function is moved once by each thread. Only the latest results are searched.
const MeshStore& moved_by(const VertexShader& shader, const MeshStore& mesh, float time,
                          const Transform& world_from_mesh, ThreadList& list) {
    for (const ThreadList::Moved& known : std::span(list.moved).last(std::min<std::size_t>(list.moved.size(), 64))) {
        if (known.from == &mesh && *known.by == shader) return *known.to;
    }
    const MeshStore& moved = *keep(run_vertex_shader(mesh, shader, time, world_from_mesh), list);
    if (!shader.reads_placement()) list.moved.push_back({&mesh, &moved, &shader});
    return moved;
}

/// Floats place the corners of a floor a million wide only to within a twentieth, which shows beside a thing of size
/// 1. The faces of such a mesh that come near the eye are clipped, so that is done in doubles. Gives about the greatest
/// coordinate that is rounded all the same.
double mind_rounding(DrawCall& call, const MeshStore& mesh, const Transform& placed, ThreadList& list) {
    const Vec3 extent = to_double(mesh.box().high) - to_double(mesh.box().low);
    const double origin = sum_of_sizes(placed.origin);
    const double farthest = origin + sum_of_sizes(transform_direction(placed, extent));
    const double huge = 1024.0 * call.lens->target_distance;
    if (farthest <= huge || (origin > huge && call.clusters->count() > 1)) return farthest;
    call.placed_exactly = list.transforms.emplace_back(std::make_unique<const Transform>(placed)).get();
    return huge;
}

void add_form(const PlacedMesh& given, Form form, bool is_projected_shadow, const Frame& frame, ThreadList& list) {
    const bool on_screen = given.space == Space::screen;
    DrawCall call{};
    call.lens = on_screen ? &frame.screen_lens : &frame.view.lens;
    call.material = given.material;
    call.object = given.object;
    call.part = given.part;
    call.clip = given.clip;

    Transform placed = camera_from(given.transform, given.space, frame.view);
    const bool curved = given.mesh->original().topology == Topology::curves && form != Form::points;
    const MeshStore& mesh = curved ? *keep(flatten_for_view(*given.mesh, placed, *call.lens), list) : *given.mesh;
    call.clusters = &mesh.clusters(form);
    call.placed = in_floats(placed, mesh.original().origin);
    placed.origin = transform_point(placed, mesh.original().origin);
    const double farthest = on_screen ? 0 : mind_rounding(call, mesh, placed, list);

    const int corners = call.clusters->elements->corners_each;
    if (corners < 3) call.stroke_width = corners == 2 ? given.material->line_width : given.material->point_size;
    choose_sides(call, given, placed, form);
    // The far side of a solid adds nothing to its shadow. Any other face casts one whichever way it is turned.
    const bool is_solid = mesh.original().closed && corners == 3;
    if (is_projected_shadow) {
        call.sides = is_solid ? front_side : both_sides;
        plan_coverage(call, Layer::projected_shadows);
        return list.calls.push_back(call);
    }
    const bool is_for_light = frame.output.depths && frame.output.depths->is_for_light;
    if (is_for_light && !(is_solid && call.sides == front_side)) call.sides = both_sides;
    list.farthest = std::max(list.farthest, farthest);
    if (corners == 3) list.triangles += call.clusters->elements->count;
    if (!plan_shading(call, form, on_screen, frame)) return;
    list.shades_pixels = list.shades_pixels || call.shades_pixels || call.glows;
    list.calls.push_back(call);
}

/// Each point slides along the light until it meets the ground.
void add_projected_shadow(PlacedMesh given, const Vec3& middle, const ShadowCast& cast, const Frame& frame,
                          ThreadList& list) {
    const Vec3 light = cast.position ? unit(middle - *cast.position) : cast.light;
    if (light.y > -1e-9) return;
    const auto slid = [&](const Vec3& point, double ground) {
        const Vec3 end = point + light * ((ground - point.y) / light.y);
        return Vec3{end.x, ground, end.z};
    };
    Transform& t = given.transform;
    t = {slid(t.x, 0), slid(t.y, 0), slid(t.z, 0), slid(t.origin, cast.ground)};
    add_form(given, form_for(*given.mesh, *given.material), true, frame, list);
}

void add_blob_shadow(std::uint32_t object, const ObjectSize& size, const ShadowCast& cast, const Frame& frame,
                     ThreadList& list) {
    static const Mesh disc = circle({.segments = 64});
    static const Material plain;
    const Transform lying{.x = {size.half_width, 0, 0}, .y = {0, 0, size.half_width}, .z = {}, .origin = size.centre};
    add_projected_shadow({disc.store(), &plain, lying, Space::world, object, 0}, size.centre, cast, frame, list);
}

void add_caster(PlacedMesh given, const Frame& frame, ThreadList& list) {
    const Draw draw = given.material->draw;
    if (given.space == Space::screen || !has_faces(given.mesh->original()) || draw == Draw::wire ||
        draw == Draw::points)
        return;
    given.transform = world_from(given.transform, given.space, frame.view.from);
    given.space = Space::world;
    list.casters.push_back(given);
}

}  // namespace

void add_draw_calls(const PlacedMesh& placed, const Frame& frame, ThreadList& list) {
    const Material& material = *placed.material;
    add_form(placed, form_for(*placed.mesh, material), false, frame, list);
    const bool is_for_light = frame.output.depths && frame.output.depths->is_for_light;
    if (material.draw == Draw::fill_and_wire && has_faces(placed.mesh->original()) && !is_for_light)
        add_form(placed, Form::edges, false, frame, list);
}

void add_draw_calls(const Setting& setting, const Frame& frame, std::size_t number, ThreadList& list) {
    const Object& object = setting.scene.objects[number];
    const Placement placed = setting.placements.of(number);
    if (!placed.visible || (placed.space == Space::screen && frame.output.depths)) return;
    const auto object_number = static_cast<std::uint32_t>(number);
    const Rect* clip = placed.space == Space::screen && object.clip ? &*object.clip : nullptr;
    const bool needs_casters = !frame.lighting.shadows.empty() || frame.lighting.has_occlusion;
    const ShadowCast* cast =
        setting.projected_shadows && placed.space == Space::world ? &*setting.projected_shadows : nullptr;

    const auto add = [&](const MeshStore& at_rest, const Material& material, const Transform& to, std::size_t part) {
        check_material(material, setting.scene, number);
        const VertexShader& shader = material.vertex_shader;
        const MeshStore& mesh =
            shader ? moved_by(shader, at_rest, frame.time, world_from(to, placed.space, frame.view.from), list)
                   : at_rest;
        const PlacedMesh given{&mesh, &material, to, placed.space, object_number, static_cast<std::uint32_t>(part),
                               clip};
        add_draw_calls(given, frame, list);
        if (needs_casters) add_caster(given, frame, list);
        if (cast != nullptr && object.shadow == Shadow::projected)
            add_projected_shadow(given, placed.transform.origin, *cast, frame, list);
    };
    const Moment moment{setting.placements.time(), setting.posing, list.meshes};
    for_each_mesh(object, placed.transform, moment, add);
    if (cast != nullptr && object.shadow == Shadow::blob)
        add_blob_shadow(object_number, size_of(object, placed.transform, &moment), *cast, frame, list);
}

}  // namespace pinhole
