#include "inspect/probe.hpp"

#include <algorithm>

#include "render/kernel/bin.hpp"
#include "render/kernel/paint_tile.hpp"

namespace pinhole {
namespace {

FrameRequest request_for(const Scene& scene, Probe& probe) {
    const ImageSettings& image = scene.image;
    if (probe.x < 0 || probe.y < 0 || probe.x >= image.width || probe.y >= image.height) {
        throw Error("pixel " + std::to_string(probe.x) + "," + std::to_string(probe.y) + " is outside the picture of " +
                    std::to_string(image.width) + "x" + std::to_string(image.height) + "; pixels count from 0");
    }
    return {.time = probe.time,
            .target = {.pixels = &probe.color, .width = 1, .height = 1, .bytes_per_row = 4},
            .area = Rect{probe.x, probe.y, probe.x + 1, probe.y + 1}};
}

/// Sets up and scans a cluster as a frame does, but with culling off, and lists the spans in place of filling them.
void add_covers(std::int32_t number, std::uint32_t cluster_number, bool may_need_clipping, Probe& probe) {
    Drawing two_sided = probe.frame.drawing(number);
    two_sided.sides = both_sides;
    Piece piece{};
    piece.drawing = number;
    piece.cluster = two_sided.clusters->layout->clusters[cluster_number];
    piece.sides = both_sides;
    piece.may_need_clipping = may_need_clipping;

    Tile& tile = *probe.unculled;
    const int first = tile.faces.count;
    set_up(probe.frame, piece, two_sided, tile);
    std::array<std::vector<Span>, 4> scanlines;
    const Canvas list{Fill::for_later, nullptr, scanlines.data()};
    (probe.frame.grid.samples == 4 ? paint_faces<4> : paint_faces<1>)(probe.frame, first, nullptr, list, tile);

    const auto first_element = static_cast<int>(piece.cluster.first_element);
    for (int face = first; face < tile.faces.count; ++face) {
        Cover cover{{number, cluster_number, tile.faces.element[face] - first_element}, face, {}};
        for (int sample = 0; sample < probe.frame.grid.samples; ++sample) {
            const auto span = std::ranges::find(scanlines[sample], face, &Span::face);
            if (span != scanlines[sample].end()) cover.spans.emplace_back(sample, *span);
        }
        if (!cover.spans.empty()) probe.covers.push_back(std::move(cover));
    }
}

}  // namespace

Probe::Probe(const Scene& scene, int pixel_x, int pixel_y, double seconds)
    : x(pixel_x),
      y(pixel_y),
      time(seconds),
      setting(prepare_frame(scene, request_for(scene, *this), usable_kernels().front(), frame)) {
    start_tile(frame, 0, *painted);
    paint_tile(frame, *painted);

    last_turn = std::exchange(frame.last_turn, std::nullopt);
    start_tile(frame, 0, *unculled);
    for (const std::int32_t number : frame.drawing_numbers()) {
        const Drawing& drawing = frame.drawing(number);
        for (std::uint32_t cluster = 0; cluster < drawing.clusters->count(); ++cluster) {
            const ClustersInView view = bound_clusters(drawing, frame.tiles.area, cluster);
            if (view.in_area) add_covers(number, cluster, view.may_need_clipping, *this);
        }
    }
}

Transform world_from(const Placement& placed, const Viewpoint& viewpoint) {
    if (placed.space != Space::camera) return placed.transform;
    return compose({viewpoint.right, viewpoint.up, viewpoint.forward, viewpoint.position}, placed.transform);
}

}  // namespace pinhole
