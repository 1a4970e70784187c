// One face through the pipeline, a stage at a time and on plain floats, with every number written down. These are the
// functions that draw, so this is also the way to step through them in a debugger.
#include "inspect/probe.hpp"
#include "pipeline/face.hpp"
#include "render/kernel/blended.hpp"

namespace pinhole {
namespace {

constexpr std::size_t most_corners_told = 64;

Color to_color(const Rgba& color) { return {color.r, color.g, color.b, color.a}; }
Vec3f to_vector(const Rgb& color) { return {color.r, color.g, color.b}; }

/// The face in hand, and where its numbers are kept.
struct Subject {
    const Probe& probe;
    const ElementRef& ref;
    const Drawing& drawing;
    const Clusters& clusters;
    const Cluster& cluster;
    const Object& object;
    std::uint32_t given;  ///< The element's number in the order given.
};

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

/// The vertices of a face, or the ends of a line.
std::vector<std::uint32_t> vertices_told(const Subject& face) {
    const Elements& elements = *face.clusters.elements;
    if (elements.corners_each == 3) {
        const auto outline = elements.outline(*face.clusters.mesh, elements.face(face.given));
        if (outline.size() <= most_corners_told) return {outline.begin(), outline.end()};
    }
    std::vector<std::uint32_t> vertices(elements.corners_each);
    for (int k = 0; k < elements.corners_each; ++k)
        vertices[k] = face.clusters.mesh->indices[elements.corner(face.given, k)];
    return vertices;
}

/// Stage 1: the object's own placement, and then its parents'.
Placement replay_place(const Subject& face) {
    Placement placed = face.probe.setting.placements.of(face.drawing.object);
    if (face.drawing.part > 0)
        placed.transform = compose(placed.transform, face.object.parts[face.drawing.part - 1].transform);
    if (face.drawing.layer != Layer::shadows) return placed;
    // A shadow's placement is flattened, and only its drawing has that.
    const auto& [axes, origin] = face.drawing.placed;
    Transform in_camera{to_double(axes.x), to_double(axes.y), to_double(axes.z), to_double(origin)};
    in_camera.origin = transform_point(in_camera, -face.clusters.mesh->origin);
    return {world_from({in_camera, Space::camera}, face.probe.setting.viewpoint), Space::world};
}

/// Stage 3.
void replay_clip(const Subject& face, FaceStory& story) {
    const Lens& lens = *face.drawing.lens;
    std::vector<Vec3f> in_camera;
    bool is_whole = true;
    for (int k = 0; k < face.clusters.layout->corners_each; ++k) {
        const int vertex = face.clusters.layout->vertex_of(face.probe.place_of(face.ref), k);
        const Point corner =
            to_camera(face.drawing.placed, load_point(face.clusters.vertices_of(face.cluster), 0, vertex));
        is_whole = is_whole && needs_no_clipping(corner, to_screen(project(corner, lens), lens), lens);
        in_camera.push_back(corner);
    }
    if (is_whole) return;
    const Clipped left = clip(in_camera, lens);
    for (int k = 0; k < left.count; ++k) story.clipped.push_back(to_float(left.corners[k].in_camera));
}

/// Stage 6. The first half is the cull as it is written; the second is the same test as a frame makes it.
void replay_cull(const Subject& face, const Placement& placed, FaceStory& story) {
    const MeshData& mesh = *face.clusters.mesh;
    const Viewpoint& viewpoint = face.probe.setting.viewpoint;
    const auto outline = face.clusters.elements->outline(mesh, face.clusters.elements->face(face.given));
    story.corner_count = outline.size();
    const Vec3 in_model = cross_product_of(mesh.positions.data(), outline);
    story.cross_product = transform_direction(for_cross_products(placed.transform), in_model);
    const Vec3 a = transform_point(placed.transform, mesh.origin + to_double(mesh.positions[outline[0]]));
    const bool in_world = placed.space == Space::world;
    const Vec3 eye = in_world ? viewpoint.position : Vec3{};
    const Vec3 forward = in_world ? viewpoint.forward : Vec3{0, 0, 1};
    story.to_eye = face.drawing.lens->perspective ? eye - a : -forward;
    story.flipped = (face.drawing.winding > 0) == in_world;

    const Fields plane = load_four(face.clusters.elements_of(face.cluster), Clusters::first_plane, face.ref.element);
    const Point normal{plane.first, plane.second, plane.third};
    story.sees_front = facing(normal, plane.fourth, face.drawing.eye) > 0.0F;
    const Vec3 in_camera = to_double(seen_normal(face.drawing, normal, 1));
    story.normal = viewpoint.right * in_camera.x + viewpoint.up * in_camera.y + viewpoint.forward * in_camera.z;
}

/// Stage 7, for one normal.
LightingStory replay_light(const Subject& face, const Point& normal, const Point& to_eye) {
    const Lighting& lighting = face.probe.frame.lighting;
    const Finish& finish = face.drawing.finish;
    const Illumination sum = illuminate(normal, to_eye, lighting, finish);
    LightingStory story{normal, to_eye, {}, to_vector(sum.light), to_vector(sum.highlight)};
    for (const Lamp& lamp : lighting.lamps) {
        const float n_dot_l = dot(normal, lamp.toward);
        const Point half_way = normalized(lamp.toward + to_eye);
        const float highlight = n_dot_l > 0 ? blinn(normal, lamp.toward, to_eye, finish) : 0;
        story.lights.push_back(
            {lamp.toward, lamp.color, n_dot_l, lambert(n_dot_l, finish), half_way, dot(normal, half_way), highlight});
    }
    return story;
}

std::vector<float> lambert_terms(const LightingStory& lighting) {
    std::vector<float> terms;
    terms.reserve(lighting.lights.size());
    for (const LightStory& light : lighting.lights) terms.push_back(light.n_dot_l);
    return terms;
}

/// Stage 7, for the face and, under Gouraud shading, for each corner.
void replay_shade(const Subject& face, const std::vector<std::uint32_t>& vertices, FaceStory& story) {
    const Drawing& drawing = face.drawing;
    const bool is_lit_from_behind = !story.sees_front && (drawing.sides & back_side) != 0;
    const float side = is_lit_from_behind ? -1 : 1;
    const Arrays elements = face.clusters.elements_of(face.cluster);
    const Point normal = seen_normal(drawing, load_point(elements, Clusters::first_plane, face.ref.element), side);
    story.lighting = replay_light(face, normal, eye_from(drawing, elements, face.ref.element));
    story.lambert = lambert_terms(*story.lighting);

    const Arrays arrays = face.clusters.vertices_of(face.cluster);
    for (int k = 0; drawing.shading == Shading::gouraud && k < 3; ++k) {
        const int i = face.clusters.layout->vertex_of(face.probe.place_of(face.ref), k);
        const Point at_corner =
            seen_normal(drawing, load_point(arrays, face.clusters.normal, i), drawing.normal_sign * side);
        const std::uint32_t vertex = face.clusters.mesh->indices[face.clusters.elements->corner(face.given, k)];
        const auto corner = std::find(vertices.begin(), vertices.end(), vertex) - vertices.begin();
        story.corners[corner].lighting = replay_light(face, at_corner, eye_from(drawing, arrays, i));
    }
}

/// The color that the kernel gives a face at the pixel, and the steps on the way.
void replay_color(const Subject& face, const Cover& cover, FillStory& story) {
    const Probe& probe = face.probe;
    const Drawing& drawing = face.drawing;
    const Tile& tile = *probe.unculled;
    const auto batch = std::make_unique<PixelBatch>();
    batch->y = probe.y;
    batch->drawing = face.ref.drawing;
    batch->count = 1;
    Pixels& pixel = batch->groups[0];
    pixel.face = pixel.only_face = cover.face;
    const Shares shares =
        weigh(cover.face, centre_of(pixel, probe.y, tile), probe.frame.grid.samples > 1, tile.faces).shares;
    story.shares = {1 - shares.b - shares.c, shares.b, shares.c};
    story.base = drawing.color;
    if (drawing.is_plain) return;

    shade_pixels(probe.frame, tile, *batch);
    story.color = to_color(pixel.color);
    if (drawing.colors_vertices()) {
        const Fields color = attribute_at(vertices_of(cover.face, tile.faces), shares, color_attribute, tile);
        story.base = {color.first, color.second, color.third, color.fourth};
    }
    if (drawing.has_uvs()) story.uv = pixel.uv;
    if (drawing.lights_pixels()) {
        const Point to_eye = nearly_normalized(toward_eye(centre_of(pixel, probe.y, tile), *drawing.lens));
        story.lighting = replay_light(face, pixel.sheen, to_eye);
    }
    if (drawing.texture == nullptr) return;
    if (drawing.material->filter == Filter::trilinear) story.mip_level = pixel.mip_level;
    pixel.color = {1, 1, 1, 1};
    multiply_by_texels(drawing, *batch);
    story.texel = to_color(pixel.color);
}

/// Stage 9, for one triangle over the pixel.
FillStory replay_fill(const Subject& face, const Cover& cover) {
    const Probe& probe = face.probe;
    const Tile& tile = *probe.unculled;
    const FaceCorners& vertices = tile.faces.corners[cover.face];
    const Corner a = load_corner(tile.vertices.on_screen.data(), vertices.a);
    const Corner b = load_corner(tile.vertices.on_screen.data(), vertices.b);
    const Corner c = load_corner(tile.vertices.on_screen.data(), vertices.c);
    const Triangle triangle = from_the_top(a, b, c);
    const Outline outline = outline_of(triangle);
    const DepthPlane plane = depth_plane_of(triangle);

    FillStory story{.corners = {in_pixels(a.at), in_pixels(b.at), in_pixels(c.at)}};
    for (const auto& covered : cover.spans) {
        const int sample = covered.first;
        const Subpixel scanline = scanline_start(probe.y * probe.frame.grid.samples + sample, probe.frame.grid);
        const Columns span = span_of(outline, scanline);
        const float below_top = nearness_below_top(plane, to_real(scanline.y - triangle.top.at.y));
        const float right_of_top = to_real(probe.x * subpixels + scanline.x - triangle.top.at.x);
        const float nearness = nearness_along(below_top, plane.per_x, right_of_top, plane.nearest);
        story.spans.push_back({sample, span.left, span.right, camera_z_of(nearness, *face.drawing.lens)});
    }
    replay_color(face, cover, story);
    return story;
}

/// A face of one color gets it before any pixel is filled.
Color plain_color(const Drawing& drawing, const FaceStory& story) {
    if (drawing.shading != Shading::flat || !story.lighting) return drawing.color;
    const Vec3f& light = story.lighting->light;
    const Vec3f& highlight = story.lighting->highlight;
    return to_color(
        lit(to_rgba(drawing.color), {{light.x, light.y, light.z}, {highlight.x, highlight.y, highlight.z}}));
}

FaceStory heading_of(const Subject& face, const MeshCounts& before) {
    const Elements& elements = *face.clusters.elements;
    constexpr std::array primitives{Primitive::point, Primitive::line, Primitive::face};
    constexpr std::array culls{Cull::none, Cull::back, Cull::front, Cull::none};
    return {.object = face.drawing.object,
            .name = face.object.name,
            .face = elements.faces_each > 0 ? before.faces + elements.face(face.given) : face.given,
            .primitive = primitives[elements.corners_each - 1],
            .is_edge = elements.corners_each == 2 && elements.faces_each > 0,
            .shading = face.drawing.shading,
            .material = *face.drawing.material,
            .cull = culls[face.drawing.sides]};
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

FaceStory replay_face(const Probe& probe, const ElementRef& ref, const std::vector<const Cover*>& covers) {
    const Drawing& drawing = probe.frame.drawing(ref.drawing);
    const Object& object = probe.setting.scene.objects[drawing.object];
    const Subject face{
        probe, ref, drawing, *drawing.clusters, probe.cluster_of(ref), object, probe.given_number_of(ref)};
    const MeshCounts before = counts_before(object, drawing.part);
    const std::vector<std::uint32_t> vertices = vertices_told(face);
    FaceStory story = heading_of(face, before);

    const Placement placed = replay_place(face);
    const Transform world_from_model = world_from(placed, probe.setting.viewpoint);
    story.space = placed.space;
    for (const std::uint32_t vertex : vertices) {
        CornerStory corner =
            replay_corner(*face.clusters.mesh, vertex, world_from_model, drawing.placed, *drawing.lens);
        corner.vertex += before.vertices;
        story.corners.push_back(corner);
    }
    story.corner_count = vertices.size();
    replay_clip(face, story);
    if (story.primitive == Primitive::face) {
        replay_cull(face, placed, story);
        replay_shade(face, vertices, story);
    }
    story.key = painters_key(drawing.placed, load_point(face.clusters.elements_of(face.cluster), 0, ref.element));
    for (const Cover* cover : covers) {
        FillStory fill = replay_fill(face, *cover);
        if (drawing.is_plain) fill.color = plain_color(drawing, story);
        if (story.fills.empty()) story.depth = fill.spans[0].depth;
        if (story.fills.empty() && fill.lighting) story.lambert = lambert_terms(*fill.lighting);
        story.fills.push_back(std::move(fill));
    }
    return story;
}

}  // namespace pinhole
