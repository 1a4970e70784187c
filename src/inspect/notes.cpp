#include "inspect/notes.hpp"

#include <algorithm>

namespace pinhole {
namespace {

constexpr std::size_t most_corners_told = 64;

Vec3f to_vector(const Rgb& color) { return {color.r, color.g, color.b}; }

/// The numbers of a part's vertices and faces go on from those of the meshes before it.
MeshCounts counts_before(const Object& object, std::size_t part) {
    MeshCounts before;
    for (std::size_t i = 0; i < part; ++i) {
        const MeshCounts counts = (i == 0 ? object.mesh : object.parts[i - 1].mesh).counts();
        before.vertices += counts.vertices;
        before.faces += counts.faces;
    }
    return before;
}

FaceStory heading_of(const Drawing& drawing, const Object& object, std::uint32_t given, std::size_t faces_before) {
    const Elements& elements = *drawing.clusters->elements;
    constexpr std::array primitives{Primitive::point, Primitive::line, Primitive::face};
    constexpr std::array culls{Cull::none, Cull::back, Cull::front, Cull::none};
    return {.object = drawing.object,
            .name = object.name,
            .face = elements.faces_each > 0 ? faces_before + elements.face(given) : given,
            .primitive = primitives[elements.corners_each - 1],
            .is_edge = elements.corners_each == 2 && elements.faces_each > 0,
            .shading = drawing.shading,
            .material = *drawing.material,
            .cull = culls[drawing.sides]};
}

/// Where an element's corner is among the vertices told. One that is not there yet is added.
std::size_t corner_told(Subject& face, const ElementRef& ref, int k) {
    const Elements& elements = *face.drawing.clusters->elements;
    const std::uint32_t vertex = face.mesh.indices[elements.corner(face.probe.given_number_of(ref), k)];
    const auto corner = static_cast<std::size_t>(std::ranges::find(face.vertices, vertex) - face.vertices.begin());
    if (corner == face.vertices.size()) face.vertices.push_back(vertex);
    return corner;
}

void add_lit_corners(Subject& face, const ElementRef& ref) {
    const Clusters& clusters = *face.drawing.clusters;
    const Arrays arrays = clusters.vertices_of(face.probe.cluster_of(ref));
    for (int k = 0; k < 3; ++k) {
        const int i = clusters.layout->vertex_of(face.probe.place_of(ref), k);
        const std::size_t corner = corner_told(face, ref, k);
        if (std::ranges::count(face.lit_corners, corner, &Subject::LitCorner::corner) > 0) continue;
        face.lit_corners.push_back({corner, load_point(arrays, clusters.normal, i), eye_from(face.drawing, arrays, i)});
    }
}

Shares shares_over_pixel(const Subject& face, const Cover& cover, const Vec2f& centre) {
    const Corner a = corner_over_pixel(face, cover, 0);
    const Corner b = corner_over_pixel(face, cover, 1);
    const Corner c = corner_over_pixel(face, cover, 2);
    const WeightPlanes planes = weight_planes_of(a, b, c);
    return weights_at(centre, planes, face.probe.frame.grid.samples > 1).shares;
}

}  // namespace

Subject::Subject(const Probe& of_pixel, const ElementRef& element, const std::vector<const Cover*>& over_pixel)
    : probe(of_pixel),
      drawing(probe.frame.drawing(element.drawing)),
      mesh(drawing.clusters->store->data()),
      lens(*drawing.lens),
      covers(over_pixel) {
    const Object& object = probe.setting.scene.objects[drawing.object];
    const Elements& elements = *drawing.clusters->elements;
    const Arrays arrays = drawing.clusters->elements_of(probe.cluster_of(element));
    const std::uint32_t given = probe.given_number_of(element);
    const MeshCounts before = counts_before(object, drawing.part);
    first_vertex = before.vertices;
    heading = heading_of(drawing, object, given, before.faces);
    plane.middle = load_point(arrays, 0, element.element);

    if (heading.primitive == Primitive::face) {
        outline = elements.outline(mesh, elements.face(given));
        plane.normal = load_point(arrays, Clusters::first_plane, element.element);
        plane.offset = load_four(arrays, Clusters::first_plane, element.element).fourth;
        to_eye = eye_from(drawing, arrays, element.element);
    }
    if (outline.size() <= most_corners_told) vertices.assign(outline.begin(), outline.end());
    for (int k = 0; k < elements.corners_each; ++k) own_corners.push_back(corner_told(*this, element, k));
    heading.corner_count = std::max(outline.size(), vertices.size());
    if (drawing.shading != Shading::gouraud) return;
    add_lit_corners(*this, element);
    for (const Cover* cover : covers) add_lit_corners(*this, cover->ref);
}

Placement placement_of_shadow(const Subject& face) {
    const auto& [axes, origin] = face.drawing.placed;
    Transform in_camera{to_double(axes.x), to_double(axes.y), to_double(axes.z), to_double(origin)};
    in_camera.origin = transform_point(in_camera, -face.mesh.origin);
    return {world_from({in_camera, Space::camera}, face.probe.setting.viewpoint), Space::world};
}

std::vector<Vec3f> corners_to_clip(const Subject& face, const FaceStory& story) {
    std::vector<Vec3f> in_camera;
    bool is_whole = true;
    for (const std::size_t corner : face.own_corners) {
        in_camera.push_back(story.corners[corner].camera);
        is_whole = is_whole && story.corners[corner].snapped;
    }
    return is_whole ? std::vector<Vec3f>{} : in_camera;
}

Corner corner_over_pixel(const Subject& face, const Cover& cover, int k) {
    const Tile& tile = *face.probe.unculled;
    const FaceCorners& vertices = tile.faces.corners[cover.face];
    return load_corner(tile.vertices.on_screen.data(), std::array{vertices.a, vertices.b, vertices.c}.at(k));
}

std::unique_ptr<PixelBatch> batch_of_one(const Subject& face, const Cover& cover) {
    auto batch = std::make_unique<PixelBatch>();
    batch->y = face.probe.y;
    batch->look = cover.ref.drawing;
    Pixels& pixel = batch->add(cover.face);
    pixel.centre_x = static_cast<float>(face.probe.x) + 0.5F;
    pixel.wanted = true;
    return batch;
}

void note_clipped(const Clipped& left, FaceStory& story) {
    for (int k = 0; k < left.count; ++k) story.clipped.push_back(to_float(left.corners[k].in_camera));
}

LightingStory note_lighting(const Subject& face, const Vec3f& normal, const Vec3f& to_eye, const Illumination& sum) {
    const Finish& finish = face.drawing.finish;
    LightingStory story{normal, to_eye, {}, to_vector(sum.light), to_vector(sum.highlight)};
    for (const Lamp& lamp : face.probe.frame.lighting.lamps) {
        const float n_dot_l = dot(normal, lamp.toward);
        const Point half_way = normalized(lamp.toward + to_eye);
        story.lights.push_back({.toward = lamp.toward,
                                .color = lamp.color,
                                .n_dot_l = n_dot_l,
                                .lambert = lambert(n_dot_l, finish),
                                .half_way = half_way,
                                .n_dot_half = std::max(dot(normal, half_way), 0.0F),
                                .highlight = blinn(normal, lamp.toward, to_eye, finish)});
    }
    return story;
}

void note_shading(const Subject& face, const Cover& cover, PixelBatch& batch, FillStory& story) {
    const Probe& probe = face.probe;
    const Drawing& drawing = face.drawing;
    Pixels& pixel = batch.groups[0];
    const Shares shares = shares_over_pixel(face, cover, centre_of(pixel, probe.y));
    story.shares = {1 - shares.b - shares.c, shares.b, shares.c};
    story.base = drawing.color;
    if (drawing.is_plain) return;

    interpolate_colors(drawing, batch);
    story.base = to_color(pixel.color);
    if (drawing.has_uvs()) story.uv = pixel.uv;
    if (drawing.lights_pixels()) {
        const Point to_eye = nearly_normalized(toward_eye(centre_of(pixel, probe.y), *drawing.lens));
        const Illumination sum = illuminate(pixel.sheen, to_eye, probe.frame.lighting, drawing.finish);
        story.lighting = note_lighting(face, pixel.sheen, to_eye, sum);
    }
    if (drawing.texture == nullptr) return;
    if (drawing.material->filter == Filter::trilinear) story.mip_level = pixel.mip_level;
    pixel.color = {1, 1, 1, 1};
    multiply_by_texels(drawing, batch);
    story.texel = to_color(pixel.color);
}

void note_summary(FaceStory& story) {
    if (!story.fills.empty()) story.depth = story.fills[0].spans[0].depth;
    // A back that is culled is never lit, so its terms are those of its front.
    const float side = !story.sees_front && story.cull == Cull::back ? -1 : 1;
    const bool by_pixel = !story.fills.empty() && story.fills[0].lighting;
    if (const std::optional<LightingStory>& lighting = by_pixel ? story.fills[0].lighting : story.lighting) {
        for (const LightStory& light : lighting->lights) story.lambert.push_back(light.n_dot_l * side);
    }
}

Color to_color(const Rgba& color) { return {color.r, color.g, color.b, color.a}; }

Illumination to_illumination(const LightingStory& lighting) {
    const auto to_rgb = [](const Vec3f& color) { return Rgb{color.x, color.y, color.z}; };
    return {to_rgb(lighting.light), to_rgb(lighting.highlight)};
}

}  // namespace pinhole
