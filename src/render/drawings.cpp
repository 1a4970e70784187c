#include "render/drawings.hpp"

#include <algorithm>

#include "geometry/mesh_data.hpp"
#include "pinhole/shapes.hpp"
#include "render/curves.hpp"
#include "render/extent.hpp"

namespace pinhole {
namespace {

double determinant(const Transform& t) { return dot(t.x, cross(t.y, t.z)); }

double sum_of_sizes(const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

Axes to_axes(const Vec3& x, const Vec3& y, const Vec3& z, double factor) {
    return {to_float(x * factor), to_float(y * factor), to_float(z * factor)};
}

/// Brings the eye into the model's space, and finds what turns its normals into the camera's. `sense` is -1 where a
/// front is seen counter-clockwise, since camera space is left-handed.
void orient(Drawing& drawing, const Transform& placed, double sense) {
    const auto [x, y, z, unmoved] = for_cross_products(placed);
    const double size = sum_of_sizes(x) + sum_of_sizes(y) + sum_of_sizes(z);
    drawing.turns_normals = to_axes(x, y, z, size > 0 ? sense / size : 0);

    const bool perspective = drawing.lens->perspective;
    const Vec3 to_eye = perspective ? -placed.origin : Vec3{0, 0, -1};
    const Vec3 eye{dot(x, to_eye), dot(y, to_eye), dot(z, to_eye)};
    const double weight = perspective ? dot(placed.x, x) : 0;
    const double eye_size = sum_of_sizes(eye) + std::abs(weight);
    const double factor = eye_size > 0 ? sense / eye_size : 0;
    drawing.eye = {to_float(eye * factor), static_cast<float>(weight * factor)};
    drawing.winding = static_cast<float>(sense);
}

Sides sides_of(const Material& material, const MeshData& mesh) {
    switch (material.cull) {
        case Cull::back: return front_side;
        case Cull::front: return back_side;
        case Cull::none: return both_sides;
        default: return mesh.closed ? front_side : both_sides;
    }
}

void check(const Material& material, const Scene& scene, std::size_t object) {
    const auto need = [&](bool holds, const char* rule) {
        if (!holds) throw Error(object_label(scene, object) + ": " + rule);
    };
    static_assert(limits::stroke == 1024);
    need(material.line_width > 0 && material.line_width <= limits::stroke && material.point_size > 0 &&
             material.point_size <= limits::stroke,
         "line_width and point_size must be greater than 0 and at most the limit of 1024 pixels");
    need(material.bands >= 1, "bands must be 1 or more");
    const Color& c = material.color;
    need(std::isfinite(c.r + c.g + c.b + c.a + material.opacity + material.specular + material.shininess),
         "its color, opacity, specular or shininess is not a finite number");
}

/// One mesh of one object, on its way to becoming drawings.
struct Subject {
    const MeshStore& mesh;
    const Material& material;
    Placement placed;
    std::size_t object, part;
};

class DrawingMaker {
public:
    DrawingMaker(const Setting& setting, const Frame& frame, Share& share)
        : setting_(setting), frame_(frame), share_(share) {}

    void add(const Subject& subject) {
        const Material& material = subject.material;
        add_form(subject, form_for(subject.mesh, material), false);
        if (material.draw == Draw::fill_and_wire && has_faces(subject.mesh.original()))
            add_form(subject, Form::edges, false);
    }

    /// Each point slides along the light until it meets the ground.
    void add_projected_shadow(Subject subject, const ShadowCast& cast) {
        const auto slid = [&](const Vec3& point, double ground) {
            const Vec3 end = point + cast.light * ((ground - point.y) / cast.light.y);
            return Vec3{end.x, ground, end.z};
        };
        Transform& t = subject.placed.transform;
        t = {slid(t.x, 0), slid(t.y, 0), slid(t.z, 0), slid(t.origin, cast.ground)};
        add_form(subject, form_for(subject.mesh, subject.material), true);
    }

    void add_blob_shadow(std::size_t object, const Transform& placed, const ShadowCast& cast) {
        static const Mesh disc = circle({.segments = 64});
        static const Material plain;
        const auto [centre, radius] = size_of(setting_.scene.objects[object], placed);
        const Transform lying{.x = {radius, 0, 0}, .y = {0, 0, radius}, .z = {}, .origin = centre};
        add_projected_shadow({*disc.store(), plain, {lying, Space::world}, object, 0}, cast);
    }

    const MeshStore& keep(std::unique_ptr<const MeshStore> mesh) {
        return *share_.meshes.emplace_back(std::move(mesh));
    }

private:
    void add_form(const Subject& subject, Form form, bool is_shadow) {
        const bool on_screen = subject.placed.space == Space::screen;
        Drawing drawing{};
        drawing.lens = on_screen ? &frame_.screen_lens : &frame_.lens;
        drawing.material = &subject.material;
        drawing.object = static_cast<std::uint32_t>(subject.object);
        drawing.part = static_cast<std::uint32_t>(subject.part);

        Transform placed = camera_from(subject.placed, setting_.viewpoint, frame_.lens);
        const bool curved = subject.mesh.original().topology == Topology::curves && form != Form::points;
        const MeshStore& mesh = curved ? keep(flatten_for_view(subject.mesh, placed, *drawing.lens)) : subject.mesh;
        drawing.clusters = &mesh.clusters(form);
        drawing.placed = in_floats(placed, mesh.original().origin);
        placed.origin = transform_point(placed, mesh.original().origin);

        const int corners = drawing.clusters->elements->corners_each;
        if (corners < 3)
            drawing.stroke_width = corners == 2 ? subject.material.line_width : subject.material.point_size;
        choose_sides(drawing, subject, placed, form);
        choose_look(drawing, subject, form);
        if (is_shadow) {
            drawing.layer = Layer::shadows;
            drawing.sides = mesh.original().closed && corners == 3 ? front_side : both_sides;
        }
        if (is_shadow || frame_.survey != nullptr) strip_look(drawing);

        const Vec3 extent = to_double(mesh.box().high) - to_double(mesh.box().low);
        const double across = sum_of_sizes(transform_direction(placed, extent));
        if (!is_shadow && !on_screen) share_.farthest = std::max(share_.farthest, sum_of_sizes(placed.origin) + across);
        if (!is_shadow && corners == 3) share_.triangles += drawing.clusters->elements->count;
        share_.drawings.push_back(drawing);
    }

    static void choose_sides(Drawing& drawing, const Subject& subject, const Transform& placed, Form form) {
        const MeshData& mesh = subject.mesh.original();
        const bool clockwise = subject.material.front == Winding::clockwise;
        const bool mirrored = determinant(subject.placed.transform) < 0;
        // Left-handed axes mirror a solid, whose outside must stay its outside.
        const bool in_camera = subject.placed.space == Space::camera;
        const bool solid_in_camera = in_camera && mesh.closed;
        orient(drawing, placed, (clockwise != mirrored) != solid_in_camera ? 1 : -1);

        const bool normals_oppose =
            in_camera ? !drawing.clusters->normals_follow_cross : clockwise && form != Form::smooth;
        drawing.normal_sign = normals_oppose ? -1 : 1;
        const bool has_sides = drawing.clusters->elements->faces_each > 0 && subject.placed.space != Space::screen;
        drawing.sides = has_sides ? sides_of(subject.material, mesh) : both_sides;
    }

    void choose_look(Drawing& drawing, const Subject& subject, Form form) const {
        const Material& material = subject.material;
        const Clusters& clusters = *drawing.clusters;
        const bool on_screen = subject.placed.space == Space::screen;
        const bool is_stroke = drawing.stroke_width > 0;
        const bool over_fill = form == Form::edges && material.draw == Draw::fill_and_wire;
        const bool in_wire_color = over_fill || (material.wire_color && clusters.elements->corners_each == 2);

        drawing.shading = is_stroke || on_screen ? Shading::unlit : material.shading;
        drawing.color = in_wire_color ? material.wire_color.value_or(Color{0, 0, 0}) : material.color;
        drawing.color.a *= material.opacity;
        drawing.has_vertex_colors = clusters.color != 0 && !in_wire_color;
        drawing.texture = in_wire_color ? nullptr : material.texture.mipmaps();
        drawing.finish = {.specular = material.specular,
                          .shininess = material.shininess,
                          .bands = drawing.shading == Shading::toon ? static_cast<float>(material.bands) : 0};
        drawing.is_plain = (drawing.shading == Shading::unlit || drawing.shading == Shading::flat) &&
                           !drawing.has_vertex_colors && drawing.texture == nullptr && !material.fragment_shader;
        if (drawing.is_plain && material.alpha_cutoff)
            drawing.color.a = drawing.color.a < *material.alpha_cutoff ? 0 : 1;

        const bool all_alpha_is_1 = drawing.color.a >= 1 && (!drawing.has_vertex_colors || clusters.opaque) &&
                                    (drawing.texture == nullptr || drawing.texture->opaque);
        const bool opaque = (all_alpha_is_1 || material.alpha_cutoff.value_or(1) <= 0) && !material.fragment_shader;
        drawing.layer = is_stroke ? Layer::strokes : Layer::opaque;
        if (!opaque && frame_.survey == nullptr) drawing.layer = Layer::translucent;
        if (!on_screen) return;
        drawing.layer = Layer::overlay;
        if (const auto& clip = setting_.scene.objects[subject.object].clip) drawing.clip = &*clip;
    }

    /// For a drawing of which only the coverage counts.
    static void strip_look(Drawing& drawing) {
        static const Material nothing;
        drawing.material = &nothing;
        drawing.shading = Shading::unlit;
        drawing.has_vertex_colors = false;
        drawing.texture = nullptr;
        drawing.is_plain = true;
    }

    const Setting& setting_;
    const Frame& frame_;
    Share& share_;
};

}  // namespace

Transform camera_from(const Placement& placed, const Viewpoint& viewpoint, const Lens& lens) {
    if (placed.space == Space::world) return look(viewpoint, placed.transform);
    if (placed.space == Space::camera) return placed.transform;
    // The screen's lens shrinks nothing, so all there is to undo is its flip of y and its move of the origin.
    return compose({.y = {0, -1, 0}, .z = {}, .origin = {-lens.centre.x, lens.centre.y, 0}}, placed.transform);
}

void add_drawings(const Setting& setting, const Frame& frame, std::size_t number, Share& share) {
    const Object& object = setting.scene.objects[number];
    const Placement placed = setting.placements.of(number);
    if (placed.space == Space::screen && frame.survey != nullptr) return;
    const ShadowCast* cast = setting.shadows && placed.space == Space::world ? &*setting.shadows : nullptr;
    DrawingMaker maker(setting, frame, share);
    for_each_mesh(object, placed.transform, {setting.placements.time(), fastest_mesh_kernel(), share.meshes},
                  [&](const MeshStore& given, const Material& material, const Transform& transform, std::size_t part) {
                      check(material, setting.scene, number);
                      const VertexShader& shader = material.vertex_shader;
                      const MeshStore& mesh = shader ? maker.keep(run_vertex_shader(given, shader, frame.time)) : given;
                      const Subject subject{mesh, material, {transform, placed.space}, number, part};
                      maker.add(subject);
                      if (cast != nullptr && object.shadow == Shadow::projected)
                          maker.add_projected_shadow(subject, *cast);
                  });
    if (cast != nullptr && object.shadow == Shadow::blob) maker.add_blob_shadow(number, placed.transform, *cast);
}

}  // namespace pinhole
