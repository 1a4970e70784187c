#include "inspect/notes.hpp"

#include <algorithm>

#include "pipeline/clip.hpp"
#include "render/kernel/vertices.hpp"
#include "render/survey.hpp"

namespace pinhole {
namespace {

constexpr std::size_t most_corners_told = 64;

FaceStory heading_of(const DrawCall& call, const Object& object, std::size_t place) {
    const Elements& elements = *call.clusters->elements;
    constexpr std::array primitives{Primitive::point, Primitive::line, Primitive::face};
    constexpr std::array culls{Cull::none, Cull::back, Cull::front, Cull::none};
    return {.object = call.object,
            .name = object.name,
            .face = face_number(call, place, object),
            .primitive = primitives[elements.corners_each - 1],
            .is_edge = elements.corners_each == 2 && elements.faces_each > 0,
            .shading = call.shading,
            .material = *call.material,
            .cull = culls[call.sides]};
}

float part_of(std::span<const double> parts, std::size_t i) {
    return i < parts.size() ? static_cast<float>(parts[i]) : 0;
}

}  // namespace

Subject::Subject(Probe& of_pixel, const ElementRef& element, const std::vector<const Cover*>& over_pixel)
    : probe(of_pixel),
      call(probe.frame.calls[element.call]),
      mesh(call.clusters->store->data()),
      lens(*call.lens),
      ref(element),
      covers(over_pixel) {
    const Object& object = probe.setting.scene.objects[call.object];
    const Elements& elements = *call.clusters->elements;
    first_vertex = counts_before(object, call.part).vertices;
    story = heading_of(call, object, probe.place_of(ref));
    middle = load_point(call.clusters->elements_of(probe.cluster_of(ref)), 0, ref.element);

    if (story.primitive == Primitive::face) outline = elements.outline(mesh, elements.face(probe.given_number_of(ref)));
    if (outline.size() <= most_corners_told) vertices.assign(outline.begin(), outline.end());
    for (int k = 0; k < elements.corners_each; ++k) own_corners.push_back(corner_told(ref, k));
    story.corner_count = std::max(outline.size(), vertices.size());
    for (const Cover* cover : covers) {
        for (int k = 0; call.shading == Shading::gouraud && k < 3; ++k) corner_told(cover->ref, k);
    }
}

std::size_t Subject::corner_told(const ElementRef& element, int k) {
    const std::uint32_t vertex = mesh.indices[call.clusters->elements->corner(probe.given_number_of(element), k)];
    const auto corner = static_cast<std::size_t>(std::ranges::find(vertices, vertex) - vertices.begin());
    if (corner == vertices.size()) vertices.push_back(vertex);
    return corner;
}

Placement placement_of_shadow(const Subject& face) {
    const auto& [axes, origin] = face.call.placed;
    Transform in_camera{to_double(axes.x), to_double(axes.y), to_double(axes.z), to_double(origin)};
    in_camera.origin = transform_point(in_camera, -face.mesh.origin);
    return {world_from(in_camera, Space::camera, face.probe.frame.view.from), Space::world};
}

std::vector<Vec3> corners_to_clip(const Subject& face) {
    std::vector<Vec3> in_camera;
    bool is_whole = true;
    for (const std::size_t corner : face.own_corners) {
        in_camera.push_back(to_double(face.story.corners[corner].camera));
        is_whole = is_whole && face.story.corners[corner].snapped;
    }
    return is_whole ? std::vector<Vec3>{} : in_camera;
}

void note_clipped(const Clipped& left, FaceStory& story) {
    for (int k = 0; k < left.count; ++k) {
        const Vec3f& corner_left = story.clipped.emplace_back(to_float(left.corners[k].in_camera));
        TELL(corner_left);
    }
}

void note_eye(const Eye& eye) {
    if (eye.weight != 0) TELL_AS(eye_in_model, to_double(eye.position) * (1.0 / eye.weight));
}

void note_sides(Subject& face, const Placement& placed, const FacePlane& plane) {
    UNTRACED;
    FaceStory& story = face.story;
    const Viewpoint& viewpoint = face.probe.frame.view.from;
    const bool in_world = placed.space == Space::world;
    const Vec3 in_model = cross_product_of(face.mesh.positions.data(), face.outline);
    const Vec3 a =
        transform_point(placed.transform, face.mesh.origin + to_double(face.mesh.positions[face.outline[0]]));
    story.cross_product = transform_direction(for_cross_products(placed.transform), in_model);
    story.to_eye = face.lens.perspective ? (in_world ? viewpoint.position : Vec3{}) - a
                                         : -(in_world ? viewpoint.forward : Vec3{0, 0, 1});
    story.flipped = (face.call.winding > 0) == in_world;
    story.normal =
        transform_direction(world_from_camera(viewpoint), to_double(seen_normal(face.call, plane.normal, 1)));
}

void add_steps(std::vector<Section>& sections, const char* title, std::vector<Step> steps) {
    if (steps.empty()) return;
    auto section = std::ranges::find(sections, title, &Section::title);
    if (section == sections.end()) section = sections.insert(section, {title});
    std::ranges::move(steps, std::back_inserter(section->steps));
}

std::vector<Step> under_heading(std::string title, std::vector<Step> steps) {
    const int least = steps.empty() ? 0 : std::ranges::min_element(steps, {}, &Step::level)->level;
    for (Step& step : steps) step.level += 1 - least;
    steps.insert(steps.begin(), Step{NamedValue{std::move(title)}});
    return steps;
}

std::optional<std::size_t> number_after(const Step& step, std::string_view title) {
    if (!step.value.empty() || !step.name.starts_with(title)) return std::nullopt;
    return std::stoul(step.name.substr(title.size()));
}

const Step* find_step(std::span<const Step> steps, std::string_view name) {
    const auto found = std::ranges::find(steps.rbegin(), steps.rend(), name, &Step::name);
    return found == steps.rend() ? nullptr : &*found;
}

std::span<const double> operand_of(const Step& step, std::string_view name) {
    const auto found = std::ranges::find(step.operands, name, &NamedValue::name);
    return found == step.operands.end() ? std::span<const double>() : found->value;
}

Vec3f to_vector(std::span<const double> parts) { return {part_of(parts, 0), part_of(parts, 1), part_of(parts, 2)}; }

Color to_color(std::span<const double> parts) {
    return {part_of(parts, 0), part_of(parts, 1), part_of(parts, 2), part_of(parts, 3)};
}

Pixel to_pixel(std::span<const double> parts) {
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(part_of(parts, i)); };
    return {byte(0), byte(1), byte(2), byte(3)};
}

LightingStory lighting_in(std::span<const Step> steps, const Lighting& lighting) {
    LightingStory story{.to_eye = {0, 0, -1}, .light = {lighting.ambient, lighting.ambient, lighting.ambient}};
    for (const PlacedLight& lamp : lighting.lights)
        story.lights.push_back({.toward = lamp.toward, .color = {lamp.color.r, lamp.color.g, lamp.color.b}});
    LightStory none;
    LightStory* light = &none;
    for (const Step& step : steps) {
        for (const char* title : {"light ", "highlight of light "}) {
            if (const auto number = number_after(step, title)) light = &story.lights.at(*number);
        }
        const float number = part_of(step.value, 0);
        if (step.name == "normal") story.normal = to_vector(step.value);
        if (step.name == "l") light->toward = to_vector(step.value);
        if (step.name == "n_dot_l") light->n_dot_l = number;
        if (step.name == "cosine" || step.name == "banded") light->lambert = number;
        if (step.name == "light") story.light = to_vector(step.value);
        if (step.name == "sum") story.to_eye = to_vector(operand_of(step, "e"));
        if (step.name == "shine") light->highlight = number;
        if (step.name == "highlighted")
            story.highlight = story.highlight + to_vector(step.value) - to_vector(operand_of(step, "so_far"));
        if (step.name == "grazing") light = &none;  // a clear coat's cosine follows the surface's own
    }
    for (LightStory& each : story.lights) {
        // Physical shading stops at a light of which nothing arrives.
        if (each.n_dot_l == 0) each.n_dot_l = dot(story.normal, each.toward);
        each.half_way = normalized(each.toward + story.to_eye);
        each.n_dot_half = std::max(dot(story.normal, each.half_way), 0.0F);
    }
    return story;
}

}  // namespace pinhole
