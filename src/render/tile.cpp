#include "render/tile.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "pipeline/clip.hpp"

namespace pinhole {
namespace {

Turn turn_of(const Frame& frame, const Faces& faces, int face) {
    const Drawing& drawing = frame.drawing(faces.drawing[face]);
    return {0, drawing.rank(), drawing.clusters->layout->given[faces.element[face]]};
}

/// Under `exact` any order gives the right picture. This one leaves each pixel's fragments nearly sorted, and gives
/// faces that tie in depth equal keys, so that they stay in the order given.
float depth_range_key(const Tile& tile, int face) {
    const FaceCorners& corners = tile.faces.corners[face];
    const ScreenVertex* vertices = tile.vertices.on_screen.data();
    const auto [farthest, nearest] =
        std::minmax({vertices[corners.a].nearness, vertices[corners.b].nearness, vertices[corners.c].nearness});
    return -(farthest + nearest);
}

void sort_as_given(const Frame& frame, const Faces& faces, std::span<std::int32_t> run) {
    if (run.size() <= 16) {
        std::sort(run.begin(), run.end(),
                  [&](int a, int b) { return turn_of(frame, faces, a).comes_before(turn_of(frame, faces, b)); });
        return;
    }
    std::vector<std::pair<Turn, std::int32_t>> turns;
    turns.reserve(run.size());
    for (const std::int32_t face : run) turns.emplace_back(turn_of(frame, faces, face), face);
    std::sort(turns.begin(), turns.end(), [](const auto& a, const auto& b) { return a.first.comes_before(b.first); });
    std::ranges::transform(turns, run.begin(), [](const auto& turn) { return turn.second; });
}

bool shade_alike(const Drawing& a, const Drawing& b) {
    const auto all_that_counts = [](const Drawing& drawing) {
        return std::tuple(drawing.texture, drawing.shading, drawing.has_vertex_colors, drawing.has_uvs(),
                          drawing.finish.specular, drawing.finish.shininess, drawing.finish.bands, drawing.layer,
                          drawing.stroke_width, drawing.material->filter, drawing.material->alpha_cutoff);
    };
    return !a.material->fragment_shader && !b.material->fragment_shader && all_that_counts(a) == all_that_counts(b);
}

}  // namespace

Rect TileGrid::rect_of(int tile) const {
    const int left = area.left + (tile % across << width_bits);
    const int top = area.top + (tile / across << height_bits);
    return {left, top, std::min(left + (1 << width_bits), area.right), std::min(top + (1 << height_bits), area.bottom)};
}

void Surface::make_readable(int rows) {
    rows = (rows + block - 1) & -block;
    if (rows <= clean_rows_) return;
    constexpr int size = stride * TileGrid::most_scanlines;
    const std::ptrdiff_t clean = std::ptrdiff_t{clean_rows_} * stride;
    std::fill_n(face.reserve(size) + clean, (rows - clean_rows_) * stride, 0);
    std::fill_n(nearness.reserve(size) + clean, (rows - clean_rows_) * stride, infinitely_far);
    clean_rows_ = rows;
}

void Surface::touch(const Rect& pixels, int samples) {
    make_readable(pixels.bottom * samples);
    samples_ = samples;
    constexpr int blocks = TileGrid::widest / block * TileGrid::most_scanlines / block;
    if (is_blank()) std::fill_n(blocks_.reserve(blocks), blocks + most_lanes, infinitely_far);
    touched_ = around(touched_, {pixels.left & -most_lanes, pixels.top, (pixels.right + most_lanes - 1) & -most_lanes,
                                 pixels.bottom});
}

void start_tile(const Frame& frame, int number, Tile& tile) {
    if (!tile.pieces_in(Layer::translucent).empty()) std::ranges::for_each(tile.translucent, &std::vector<Span>::clear);
    if (!tile.pieces_in(Layer::overlay).empty()) std::ranges::for_each(tile.overlay, &std::vector<Span>::clear);
    std::ranges::for_each(tile.pieces, &std::vector<Piece>::clear);
    tile.vertices.count = 0;

    Faces& faces = tile.faces;
    faces.count = 1;
    faces.depth.reserve(1)[0] = {};
    faces.key.reserve(1)[0] = -infinitely_far;
    faces.look.reserve(1)[0] = Faces::plain;
    faces.bytes.reserve(1);

    tile.has_plain_faces = tile.has_strokes = false;
    tile.looks.clear();
    tile.spans.counts = {};
    tile.rect = frame.tiles.rect_of(number);
    for (int x = 0; x < TileGrid::widest; ++x) tile.column_centres[x] = static_cast<float>(tile.rect.left + x) + 0.5F;
    for (const Share& share : frame.shares) {
        for (const Piece& piece : share.bins[number]) {
            tile.pieces_in(piece.layer).push_back(piece);
            tile.has_plain_faces = tile.has_plain_faces || (piece.is_plain && piece.layer <= Layer::strokes);
            tile.has_strokes = tile.has_strokes || piece.is_stroke;
        }
    }
    tile.needs_nearness = tile.has_strokes || !tile.pieces_in(Layer::shadows).empty() || frame.survey != nullptr;
}

void sort_near_to_far(const std::vector<Piece>& pieces, Tile& tile) {
    tile.order.resize(pieces.size());
    for (std::uint32_t i = 0; i < pieces.size(); ++i) tile.order[i] = keyed(descending(pieces[i].nearest), i);
    sort_by_key(tile.order, tile.scratch);
}

std::int32_t look_of(const Frame& frame, std::int32_t drawing, Tile& tile) {
    if (frame.drawing(drawing).is_plain) return Faces::plain;
    // Only the latest are searched. A look that is listed twice costs a little time, and changes no pixel.
    for (const std::int32_t look : std::span(tile.looks).last(std::min<std::size_t>(tile.looks.size(), 8))) {
        if (look == drawing || shade_alike(frame.drawing(look), frame.drawing(drawing))) return look;
    }
    return tile.looks.emplace_back(drawing);
}

void reserve_vertices(const Drawing& drawing, int more, Tile& tile) {
    const std::size_t count = static_cast<std::size_t>(tile.vertices.count) + more;
    if (count > 1 << 29) throw Error("too many faces fall into one part of the picture: more than 2^29 vertices");
    tile.vertices.on_screen.reserve(count);
    for (int kind = 0; !drawing.is_plain && kind < attribute_kinds; ++kind) {
        if (has_attribute(drawing, kind)) tile.vertices.attributes[kind].reserve(count);
    }
}

void reserve_faces(const Frame& frame, const Drawing& drawing, int more, Tile& tile) {
    Faces& faces = tile.faces;
    const std::size_t count = static_cast<std::size_t>(faces.count) + more;
    if (count > faces.room) {
        faces.room = 2 * count;
        for (auto* array : {&faces.drawing, &faces.look, &faces.element, &faces.bytes}) array->reserve(faces.room);
        faces.corners.reserve(faces.room);
        faces.reach.reserve(faces.room);
    }
    if (needs_keys(frame, drawing)) faces.key.reserve(count);
    if (drawing.is_plain && drawing.layer >= Layer::translucent) faces.more_bytes.reserve(count);
    if (drawing.is_plain || drawing.shading != Shading::flat) return;
    faces.light.reserve(count);
    if (drawing.finish.specular != 0) faces.highlight.reserve(count);
}

std::span<const std::int32_t> in_painters_order(const Frame& frame, Layer layer, int first, Tile& tile) {
    const Faces& faces = tile.faces;
    const std::size_t count = faces.count - first;
    const bool keyless = layer == Layer::overlay || frame.visibility == Visibility::unsorted;
    const bool exact = frame.visibility == Visibility::exact;
    tile.order.resize(count);
    for (int face = first; face < faces.count; ++face) {
        const float key = keyless ? 0 : exact ? depth_range_key(tile, face) : faces.key[face];
        tile.order[face - first] = keyed(descending(key), face);
    }
    sort_by_key(tile.order, tile.scratch);

    const std::span sorted(tile.sorted.reserve(count), count);
    std::size_t run_start = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sorted[i] = static_cast<std::int32_t>(item_of(tile.order[i]));
        if (i + 1 < count && key_of(tile.order[i + 1]) == key_of(tile.order[i])) continue;
        if (i > run_start) sort_as_given(frame, faces, sorted.subspan(run_start, i + 1 - run_start));
        run_start = i + 1;
    }
    return sorted;
}

unsigned given_before(const Frame& frame, const Tile& tile, int face, const std::int32_t* others, unsigned lane_set) {
    const Turn turn = turn_of(frame, tile.faces, face);
    unsigned earlier = 0;
    for (; lane_set != 0; lane_set &= lane_set - 1) {
        const int lane = std::countr_zero(lane_set);
        if (others[lane] == 0 || turn_of(frame, tile.faces, others[lane]).comes_before(turn)) earlier |= 1U << lane;
    }
    return earlier;
}

void write_survey(const Frame& frame, const Tile& tile) {
    const Rect& touched = tile.surface.touched();
    for (int y = touched.top; y < touched.bottom; ++y) {
        for (int x = touched.left; x < touched.right; ++x) {
            const int face = tile.surface.face[y * Surface::stride + x];
            if (face == 0) continue;
            const std::size_t pixel =
                static_cast<std::size_t>(tile.rect.top + y) * frame.survey->width + tile.rect.left + x;
            frame.survey->depth[pixel] = camera_z_of(tile.surface.nearness[y * Surface::stride + x], frame.lens);
            frame.survey->objects[pixel] = frame.drawing(tile.faces.drawing[face]).object + 1;
        }
    }
}

int add_clipped_vertices(const Drawing& drawing, const Cluster& cluster, int element, int first_vertex, Tile& tile) {
    const Clusters& clusters = *drawing.clusters;
    const Arrays in_model = clusters.vertices_of(cluster);
    const int corner_count = clusters.layout->corners_each;
    std::array<int, 3> vertex{first_vertex, first_vertex, first_vertex};
    std::array<Vec3f, 3> in_camera{};
    for (int k = 0; k < corner_count; ++k) {
        const int i = clusters.layout->vertex_of(cluster.first_element + element, k);
        vertex[k] += i;
        in_camera[k] = to_camera(drawing.placed, {in_model[0][i], in_model[1][i], in_model[2][i]});
    }
    const Lens& lens = *drawing.lens;
    const Clipped left = clip(std::span(in_camera).first(corner_count), lens);
    reserve_vertices(drawing, left.count, tile);
    for (const ClippedCorner& corner : std::span(left.corners).first(left.count)) {
        Vec3f point = to_float(corner.in_camera);
        point.z = max(point.z, lens.near);
        const Film film = project(point, lens);
        const Subpixel at = snap(within_guard_band(to_screen(film, lens), lens));
        const int added = tile.vertices.count++;
        tile.vertices.on_screen[added] = {at.x, at.y, nearness_of(point, film, lens), film.shrink};
        for (int kind = 0; kind < attribute_kinds; ++kind) {
            if (!has_attribute(drawing, kind)) continue;
            const Buffer<Attribute>& values = tile.vertices.attributes[kind];
            for (int part = 0; part < 4; ++part) {
                const Vec3 given{values[vertex[0]][part], values[vertex[1]][part], values[vertex[2]][part]};
                values[added][part] = static_cast<float>(dot(given, corner.share));
            }
        }
    }
    return left.count;
}

}  // namespace pinhole
