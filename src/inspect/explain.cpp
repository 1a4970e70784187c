// Puts a pixel's story together: which faces are over it, what became of each, and how they add up to its color.
#include "pinhole/explain.hpp"

#include <algorithm>
#include <map>

#include "inspect/blockers.hpp"
#include "inspect/replay.hpp"
#include "inspect/samples.hpp"
#include "render/frame_order.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {

/// The place to break. It takes one face from its model to its light, and then paints the pixel from all that are over
/// it: the sort, the fill, the depth test, the blend and the bytes.
[[gnu::noinline]] void debug_pixel_face(Subject& face, const Cover* cover) {
    replay_face(face);
    if (cover != nullptr) set_up_alone(face.probe, *cover, false);
    paint_pixel(face.probe);
}

namespace {

/// A face, line or point, with all of its elements that cover the pixel.
struct Entry {
    ElementRef ref;
    std::vector<const Cover*> covers;
    PaintOrder order;
    FaceStory story;
};

/// Why a frame never fills an element, if it does not. The kernel is asked, so that no decision is made twice.
Cause cause_of_dropping(Probe& probe, const Entry& entry, const Cover& cover) {
    const DrawCall& call = probe.frame.calls[cover.ref.call];
    set_up_alone(probe, cover, true);
    if (probe.tile->faces.count == 1) return call.sides == front_side ? Cause::faces_away : Cause::faces_eye;
    bool is_filled = false;
    for (int face = 1; face < probe.tile->faces.count; ++face)
        is_filled = is_filled || !std::ranges::all_of(spans_of(probe, face), &std::vector<Span>::empty);
    if (!is_filled) return Cause::turned_over;
    if (call.clip != nullptr && is_empty(overlap(*call.clip, probe.frame.tiles.area))) return Cause::outside_clip;
    const std::optional<PaintOrder>& last = probe.alone.last_painted;
    return call.is_sorted() && last && *last < entry.order ? Cause::not_yet_painted : Cause::none;
}

Entry entry_of(Probe& probe, const ElementRef& ref, std::vector<const Cover*> covers) {
    Entry entry{ref, std::move(covers), {}, {}};
    Subject face(probe, ref, entry.covers);
    replay_face(face);
    paint_alone(face);
    entry.story = std::move(face.story);
    const float key = probe.frame.visibility == Visibility::unsorted ? 0 : entry.story.key;
    entry.order = {key, probe.frame.calls[ref.call].rank(), probe.given_number_of(ref)};
    if (entry.covers.empty()) return entry;

    // It counts as covered until a sample is found to show it.
    Cause cause = cause_of_dropping(probe, entry, *entry.covers[0]);
    for (const Cover* cover : entry.covers)
        cause = cause_of_dropping(probe, entry, *cover) == Cause::none ? Cause::covered : cause;
    const bool is_culled = cause == Cause::faces_away || cause == Cause::faces_eye || cause == Cause::turned_over;
    entry.story.fate = is_culled ? Fate::culled : Fate::hidden;
    entry.story.cause = cause;
    return entry;
}

struct Entries {
    std::vector<Entry> faces, shadows, misses;
};

Entries entries_of(Probe& probe) {
    std::map<std::tuple<std::uint64_t, std::int32_t, std::uint32_t>, std::vector<const Cover*>> by_face;
    for (const Cover& cover : probe.covers) {
        const DrawCall& call = probe.frame.calls[cover.ref.call];
        const std::uint32_t given = probe.given_number_of(cover.ref);
        const std::uint32_t face = call.stroke_width > 0 ? given : call.clusters->elements->face(given);
        by_face[{call.rank(), cover.ref.call, face}].push_back(&cover);
    }
    Entries entries;
    for (const auto& [number, covers] : by_face) {
        Entry entry = entry_of(probe, covers[0]->ref, covers);
        const bool is_shadow = probe.frame.calls[entry.ref.call].layer == Layer::projected_shadows;
        if (!is_shadow || entry.story.fate != Fate::culled)
            (is_shadow ? entries.shadows : entries.faces).push_back(std::move(entry));
    }
    // At equal depth the one given later is on top, and screen space is on top of all.
    std::ranges::reverse(entries.faces);
    std::ranges::stable_sort(entries.faces, {}, [](const Entry& entry) {
        return entry.story.space == Space::screen ? -std::numeric_limits<float>::infinity() : entry.story.depth;
    });
    for (const Miss& miss : find_misses(probe, entries.faces.empty())) {
        FaceStory& story = entries.misses.emplace_back(entry_of(probe, miss.ref, {})).story;
        story.cause = miss.cause;
        story.depth = miss.depth;
        story.pixels_away = miss.pixels_away;
    }
    return entries;
}

/// Gives each face its place in the painter's order, and returns how many places there are.
std::size_t give_places(const Frame& frame, std::vector<Entry>& faces) {
    std::vector<PaintOrder> orders;
    orders.reserve(faces.size());
    for (const Entry& entry : faces) orders.push_back(entry.order);
    const Places places = places_of(frame, orders);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        FaceStory& face = faces[i].story;
        if (face.primitive == Primitive::face && face.space != Space::screen && face.fate != Fate::culled)
            face.place = places.before[i];
    }
    return places.total;
}

std::vector<FaceStory> stories_of(std::vector<Entry>& entries) {
    std::vector<FaceStory> stories;
    stories.reserve(entries.size());
    for (Entry& entry : entries) stories.push_back(std::move(entry.story));
    return stories;
}

Explanation explanation_of(Probe& probe, Entries& entries) {
    const Scene& scene = probe.setting.scene;
    const Viewpoint& viewpoint = probe.frame.view.from;
    Explanation told{.x = probe.x,
                     .y = probe.y,
                     .time = probe.time,
                     .image = scene.image,
                     .visibility = scene.visibility,
                     .ambient = scene.ambient,
                     .camera = probe.setting.camera,
                     .eye = viewpoint.position,
                     .right = viewpoint.right,
                     .up = viewpoint.up,
                     .forward = viewpoint.forward,
                     .faces_painted = give_places(probe.frame, entries.faces),
                     .faces = stories_of(entries.faces),
                     .shadows = stories_of(entries.shadows),
                     .misses = stories_of(entries.misses)};
    std::vector<std::size_t> face_of_cover(probe.covers.size(), told.faces.size());
    for (std::size_t i = 0; i < entries.faces.size(); ++i) {
        for (const Cover* cover : entries.faces[i].covers) face_of_cover[cover->binned.call] = i;
    }
    tell_samples(probe, face_of_cover, told);
    find_blockers(probe, told.faces);
    told.marks = marks_of(told, probe.frame.view.lens);
    return told;
}

}  // namespace

Explanation explain_pixel(const Scene& scene, int x, int y, double time) {
    const StandardFloatMode mode;
    Probe probe(scene, x, y, time);
    Entries entries = entries_of(probe);
    return explanation_of(probe, entries);
}

std::optional<FaceStory> debug_pixel(const Scene& scene, int x, int y, double time) {
    const StandardFloatMode mode;
    Probe probe(scene, x, y, time);
    Entries entries = entries_of(probe);
    const Explanation told = explanation_of(probe, entries);
    if (told.faces.empty() && told.misses.empty()) return std::nullopt;
    const std::size_t shown = told.marks ? told.marks->face : 0;
    const Entry& entry = told.faces.empty() ? entries.misses[0] : entries.faces[shown];
    Subject face(probe, entry.ref, entry.covers);
    debug_pixel_face(face, entry.covers.empty() ? nullptr : entry.covers[0]);
    return told.faces.empty() ? told.misses[0] : told.faces[shown];
}

void explain_vertices(const Scene& scene, double time,
                      const std::function<void(std::size_t, const CornerStory&)>& visit) {
    const StandardFloatMode mode;
    Frame frame{};
    const Setting setting = set_scene(scene, time, fastest_mesh_kernel(), frame);
    for (std::size_t number = 0; number < scene.objects.size(); ++number) {
        const Placement placed = setting.placements.of(number);
        if (!placed.visible) continue;
        const Lens& lens = placed.space == Space::screen ? frame.screen_lens : frame.view.lens;
        std::size_t vertices_before = 0;
        const auto tell = [&](const MeshStore& given, const Material& material, const Transform& transform,
                              std::size_t) {
            const Transform world_from_model = world_from(transform, placed.space, frame.view.from);
            const auto moved = material.vertex_shader ? run_vertex_shader(given, material.vertex_shader,
                                                                          static_cast<float>(time), world_from_model)
                                                      : nullptr;
            const MeshData& mesh = moved ? moved->data() : given.data();
            const CameraFromModel in_camera = in_floats(camera_from(transform, placed.space, frame.view), mesh.origin);
            for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
                CornerStory corner = replay_corner(mesh, vertex, world_from_model, in_camera, lens);
                corner.vertex += vertices_before;
                visit(number, corner);
            }
            vertices_before += mesh.positions.size();
        };
        std::vector<std::unique_ptr<const MeshStore>> posed;
        for_each_mesh(scene.objects[number], placed.transform, {time, setting.posing, posed}, tell);
    }
}

std::size_t faces_to_paint(const Scene& scene, double time) {
    const StandardFloatMode mode;
    Frame frame{};
    prepare_frame(scene, {.time = time, .area = Rect{0, 0, 1, 1}}, usable_kernels().front(), frame);
    return places_of(frame, {}).total;
}

}  // namespace pinhole
