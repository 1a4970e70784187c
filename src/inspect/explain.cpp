// Puts a pixel's story together: which faces are over it, what became of each, and how they add up to its color.
#include "pinhole/explain.hpp"

#include <algorithm>
#include <map>

#include "inspect/notes.hpp"
#include "render/kernel/blended.hpp"
#include "render/turns.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {

/// The place to break. Everything below this call is one face's way through the pipeline.
[[gnu::noinline]] FaceStory debug_pixel_face(const Subject& face) { return replay_face(face); }

namespace {

/// A face, line or point, with all of its pieces that cover the pixel.
struct Entry {
    ElementRef ref;
    std::vector<const Cover*> covers;
    Turn turn;
    FaceStory story;
};

/// Why a frame never fills a piece, if it does not.
Cause cause_of_dropping(const Probe& probe, const Entry& entry, const Cover& cover) {
    const Drawing& drawing = probe.frame.drawing(cover.ref.drawing);
    const Piece piece{};
    const Job job{probe.frame, piece, drawing, probe.cluster_of(cover.ref), drawing.sides};
    if (drawing.sides != both_sides) {
        const bool is_edge = drawing.stroke_width > 0;
        const bool is_kept =
            shows_side(job, cover.ref.element, 0) || (is_edge && shows_side(job, cover.ref.element, 1));
        if (!is_kept) return drawing.sides == front_side ? Cause::faces_away : Cause::faces_eye;
        const FaceCorners& corners = probe.unculled->faces.corners[cover.face];
        const auto at = [&](int vertex) { return load_corner(probe.unculled->vertices.on_screen.data(), vertex).at; };
        if (!is_edge && is_turned_over(twice_area(at(corners.a), at(corners.b), at(corners.c)), winding_of(job)))
            return Cause::turned_over;
    }
    if (drawing.clip != nullptr && is_empty(overlap(*drawing.clip, probe.frame.tiles.area))) return Cause::outside_clip;
    const bool takes_turns = drawing.layer != Layer::overlay && drawing.layer != Layer::shadows;
    if (takes_turns && probe.last_turn && probe.last_turn->comes_before(entry.turn)) return Cause::not_yet_painted;
    return Cause::none;
}

Entry entry_of(const Probe& probe, const ElementRef& ref, std::vector<const Cover*> covers) {
    Entry entry{ref, std::move(covers), {}, {}};
    entry.story = replay_face({probe, ref, entry.covers});
    const float key = probe.frame.visibility == Visibility::unsorted ? 0 : entry.story.key;
    entry.turn = {key, probe.frame.drawing(ref.drawing).rank(), probe.given_number_of(ref)};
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

class Storyteller {
public:
    explicit Storyteller(const Probe& probe) : probe_(probe), painted_(*probe.painted) {
        gather_faces();
        for (int sample = 0; sample < probe.frame.grid.samples; ++sample) samples.push_back(tell_sample(sample));
        for (const Miss& miss : find_misses(probe, faces.empty())) {
            FaceStory& story = misses.emplace_back(entry_of(probe, miss.ref, {})).story;
            story.cause = miss.cause;
            story.depth = miss.depth;
            story.pixels_away = miss.pixels_away;
        }
    }

    std::vector<Entry> faces, shadows, misses;
    std::vector<SampleStory> samples;

private:
    void gather_faces() {
        std::map<std::tuple<std::uint64_t, std::int32_t, std::uint32_t>, std::vector<const Cover*>> by_face;
        for (const Cover& cover : probe_.covers) {
            const Drawing& drawing = probe_.frame.drawing(cover.ref.drawing);
            const std::uint32_t given = probe_.given_number_of(cover.ref);
            const std::uint32_t face = drawing.stroke_width > 0 ? given : drawing.clusters->elements->face(given);
            by_face[{drawing.rank(), cover.ref.drawing, face}].push_back(&cover);
        }
        for (const auto& [number, covers] : by_face) {
            Entry entry = entry_of(probe_, covers[0]->ref, covers);
            const bool is_shadow = probe_.frame.drawing(entry.ref.drawing).layer == Layer::shadows;
            if (!is_shadow || entry.story.fate != Fate::culled)
                (is_shadow ? shadows : faces).push_back(std::move(entry));
        }
        // At equal depth the one given later is on top, and screen space is on top of all.
        std::ranges::reverse(faces);
        std::ranges::stable_sort(faces, {}, [](const Entry& entry) {
            return entry.story.space == Space::screen ? -std::numeric_limits<float>::infinity() : entry.story.depth;
        });
        for (std::size_t i = 0; i < faces.size(); ++i) {
            for (std::size_t k = 0; k < faces[i].covers.size(); ++k) {
                const Cover& cover = *faces[i].covers[k];
                for (const auto& span : cover.spans)
                    fills_[{cover.ref.drawing, probe_.place_of(cover.ref), span.first}] = {i, k};
            }
        }
    }

    /// Which entry a face of the painted tile belongs to, and its color.
    std::pair<std::size_t, Rgba> find(int face, int sample) const {
        const auto [entry, fill] = fills_.at({painted_.faces.drawing[face], painted_.faces.element[face], sample});
        return {entry, to_rgba(faces[entry].story.fills[fill].color)};
    }

    void set_fate(std::size_t entry, Fate fate) {
        faces[entry].story.fate = fate;
        faces[entry].story.cause = Cause::none;
    }

    float nearness_of(const Span& span) const {
        const FaceDepth& depth = painted_.faces.depth[span.face];
        return nearness_along(span.below_top, depth.per_x, span.right_of_top, depth.nearest);
    }

    SampleStory tell_sample(int sample) {
        const Frame& frame = probe_.frame;
        const Subpixel scanline = scanline_start(probe_.y * frame.grid.samples + sample, frame.grid);
        SampleStory story{.position = in_pixels({probe_.x * subpixels + scanline.x, scanline.y})};
        int bytes = to_bytes(to_rgba(frame.background));
        if (const int face = painted_.surface.is_blank() ? 0 : painted_.surface.face[sample * Surface::stride];
            face != 0) {
            const auto [entry, color] = find(face, sample);
            set_fate(entry, Fate::visible);
            story.opaque_face = entry;
            bytes = to_opaque_bytes(color);
        }
        story.opaque_color = std::bit_cast<Pixel>(bytes);
        const bool opaque = frame.background.a >= 1;
        const Paint blended = tell_blends(sample, bytes_to_paint(bytes, opaque), story.blends);
        story.color = std::bit_cast<Pixel>(finished_bytes(blended, bytes, opaque));
        return story;
    }

    Paint tell_blends(int sample, Paint color, std::vector<BlendStory>& steps) {
        const Frame& frame = probe_.frame;
        const auto lay = [&](std::optional<std::size_t> entry, const Rgba& over, const Paint& paint) {
            const bool is_stacked =
                entry && frame.visibility == Visibility::exact && faces[*entry].story.space != Space::screen;
            color = is_stacked ? blend_or_cover(paint, color) : blend(paint, color);
            const Rgba result = from_paint(color);
            steps.push_back({entry, {over.r, over.g, over.b, over.a}, {result.r, result.g, result.b, result.a}});
        };
        const auto lay_span = [&](const Span& span, bool is_shadowed) {
            const auto [entry, unclamped] = find(span.face, sample);
            if (faces[entry].story.cause == Cause::outside_clip) return;
            const float kept = is_shadowed ? 0.5F : 1;
            const Rgba over = clamped(unclamped) * Rgba{kept, kept, kept, 1};
            if (over.a == 0 && faces[entry].story.fate == Fate::hidden) faces[entry].story.cause = Cause::transparent;
            if (over.a == 0) return;
            set_fate(entry, over.a < 1 ? Fate::blended : Fate::visible);
            lay(entry, over, is_shadowed ? halved(to_paint(unclamped)) : to_paint(unclamped));
        };

        const bool has_shadow = !painted_.shadow.is_blank();
        if (has_shadow && opaque_in_shadow(frame, painted_, sample, 0)) {
            lay(std::nullopt, {0, 0, 0, 0.5F}, shadow_film());
            for (Entry& shadow : shadows) shadow.story.fate = Fate::blended, shadow.story.cause = Cause::none;
        }
        std::vector<Span> spans = painted_.translucent[sample];
        if (frame.visibility == Visibility::exact)
            std::ranges::stable_sort(spans, {}, [&](const Span& span) { return nearness_of(span); });
        for (const Span& span : spans) {
            const float nearness = nearness_of(span);
            if (!painted_.surface.is_blank() &&
                !shows_over_opaque(frame, painted_, span.face, nearness, span.start, true))
                continue;
            lay_span(span, has_shadow &&
                               in_shadow(frame, painted_, sample, 0, nearness, painted_.faces.depth[span.face].reach));
        }
        for (const Span& span : painted_.overlay[sample]) lay_span(span, false);
        return color;
    }

    const Probe& probe_;
    const Tile& painted_;
    /// From a drawing, an element and a sample to an entry and its fill.
    std::map<std::array<int, 3>, std::pair<std::size_t, std::size_t>> fills_;
};

/// A face that was blended with an alpha of 1 hides what lies under it as an opaque one does.
void hide_what_is_overpainted(Explanation& told) {
    std::vector<bool> shows(told.faces.size());
    for (const SampleStory& sample : told.samples) {
        auto step = sample.blends.rbegin();
        for (; step != sample.blends.rend(); ++step) {
            if (step->face) shows[*step->face] = true;
            if (step->color.a == 1) break;
        }
        if (step == sample.blends.rend() && sample.opaque_face) shows[*sample.opaque_face] = true;
    }
    for (std::size_t i = 0; i < shows.size(); ++i) {
        FaceStory& face = told.faces[i];
        if (!shows[i] && face.cause == Cause::none) face.fate = Fate::hidden, face.cause = Cause::covered;
    }
}

std::vector<FaceStory> stories_of(std::vector<Entry>& entries) {
    std::vector<FaceStory> stories;
    stories.reserve(entries.size());
    for (Entry& entry : entries) stories.push_back(std::move(entry.story));
    return stories;
}

}  // namespace

Explanation explain_pixel(const Scene& scene, int x, int y, double time) {
    const StandardFloatMode mode;
    const Probe probe(scene, x, y, time);
    Storyteller teller(probe);

    std::vector<Turn> turns;
    turns.reserve(teller.faces.size());
    for (const Entry& entry : teller.faces) turns.push_back(entry.turn);
    const Places places = places_of(probe.frame, turns);
    for (std::size_t i = 0; i < turns.size(); ++i) {
        FaceStory& face = teller.faces[i].story;
        if (face.primitive == Primitive::face && face.space != Space::screen && face.fate != Fate::culled)
            face.place = places.before[i];
    }

    const Viewpoint& viewpoint = probe.setting.viewpoint;
    Explanation told{.x = x,
                     .y = y,
                     .time = time,
                     .image = scene.image,
                     .visibility = scene.visibility,
                     .ambient = scene.ambient,
                     .camera = probe.setting.camera,
                     .eye = viewpoint.position,
                     .right = viewpoint.right,
                     .up = viewpoint.up,
                     .forward = viewpoint.forward,
                     .faces_painted = places.total,
                     .faces = stories_of(teller.faces),
                     .shadows = stories_of(teller.shadows),
                     .misses = stories_of(teller.misses),
                     .samples = std::move(teller.samples),
                     .color = probe.color};
    hide_what_is_overpainted(told);
    return told;
}

std::optional<FaceStory> debug_pixel(const Scene& scene, int x, int y, double time) {
    const StandardFloatMode mode;
    const Probe probe(scene, x, y, time);
    const Storyteller teller(probe);
    const std::vector<Entry>& entries = teller.faces.empty() ? teller.misses : teller.faces;
    if (entries.empty()) return std::nullopt;
    const auto shown = std::ranges::find(entries, Cause::none, [](const Entry& entry) { return entry.story.cause; });
    const Entry& entry = shown == entries.end() ? entries[0] : *shown;
    FaceStory story = debug_pixel_face({probe, entry.ref, entry.covers});
    story.fate = entry.story.fate;
    story.cause = entry.story.cause;
    return story;
}

void explain_vertices(const Scene& scene, double time,
                      const std::function<void(std::size_t, const CornerStory&)>& visit) {
    const StandardFloatMode mode;
    Frame frame{};
    const Setting setting = set_scene(scene, time, frame);
    for (std::size_t number = 0; number < scene.objects.size(); ++number) {
        const Placement placed = setting.placements.of(number);
        const Lens& lens = placed.space == Space::screen ? frame.screen_lens : frame.lens;
        std::size_t vertices_before = 0;
        const auto tell = [&](const MeshStore& given, const Material& material, const Transform& transform,
                              std::size_t) {
            const auto moved = material.vertex_shader
                                   ? run_vertex_shader(given, material.vertex_shader, static_cast<float>(time))
                                   : nullptr;
            const MeshData& mesh = moved ? moved->data() : given.data();
            const Transform world_from_model = world_from({transform, placed.space}, setting.viewpoint);
            const CameraFromModel in_camera =
                in_floats(camera_from({transform, placed.space}, setting.viewpoint, lens), mesh.origin);
            for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
                CornerStory corner = replay_corner(mesh, vertex, world_from_model, in_camera, lens);
                corner.vertex += vertices_before;
                visit(number, corner);
            }
            vertices_before += mesh.positions.size();
        };
        for_each_mesh(scene.objects[number], placed.transform, tell);
    }
}

std::size_t faces_to_paint(const Scene& scene, double time) {
    const StandardFloatMode mode;
    Frame frame{};
    prepare_frame(scene, {.time = time, .area = Rect{0, 0, 1, 1}}, usable_kernels().front(), frame);
    return places_of(frame, {}).total;
}

}  // namespace pinhole
