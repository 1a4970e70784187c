#include "render/tile.hpp"

#include <algorithm>
#include <tuple>

#include "pipeline/material_keys.hpp"

namespace pinhole {
namespace {

bool shade_alike(const DrawCall& a, const DrawCall& b) {
    const auto form_of = [](const DrawCall& call) {
        return std::tuple(call.texture, call.lens, call.shading, call.layer, call.of_vertices, call.of_faces,
                          call.has_vertex_colors, call.stroke_width, call.clusters->second_uv != 0, call.is_glass);
    };
    // The depth of glass grows with its object, which only its own draw call knows.
    return form_of(a) == form_of(b) && !a.is_glass &&
           same_material(*a.material, *b.material, Compare::all_but_color_and_opacity);
}

/// Opaque colors are rounded to bytes and blended ones are not, so nothing may be blended over them.
bool can_assume_opaque(const Frame& frame, Tile& tile) {
    const auto may_be_opaque = [&](const BinnedCluster& binned) { return frame.calls[binned.call].may_be_opaque; };
    return frame.visibility == Visibility::exact && frame.output.background.a >= 1 && !frame.output.depths &&
           !tile.has_strokes && tile.clusters_in(Layer::projected_shadows).empty() &&
           tile.clusters_in(Layer::overlay).empty() &&
           std::ranges::all_of(tile.clusters_in(Layer::translucent), may_be_opaque);
}

}  // namespace

void start_tile(const Frame& frame, int number, Tile& tile, bool may_assume_opaque) {
    std::vector<BinnedCluster>& translucent = tile.clusters_in(Layer::translucent);
    if (!translucent.empty()) std::ranges::for_each(tile.translucent, &std::vector<Span>::clear);
    if (!tile.clusters_in(Layer::overlay).empty()) std::ranges::for_each(tile.overlay, &std::vector<Span>::clear);
    std::ranges::for_each(tile.clusters, &std::vector<BinnedCluster>::clear);
    tile.vertices.count = 0;
    tile.faces.clear();
    tile.materials.clear();
    tile.scratch.spans.counts = {};
    tile.has_plain_faces = tile.has_strokes = tile.has_glass = tile.assumed_wrongly = false;

    tile.rect = frame.tiles.rect_of(number);
    for (int x = 0; x < TileGrid::widest; ++x) tile.column_centres[x] = static_cast<float>(tile.rect.left + x) + 0.5F;
    for (const ThreadList& list : frame.calls.threads) {
        for (const BinnedCluster& binned : list.bins[number]) {
            tile.clusters_in(binned.layer).push_back(binned);
            tile.has_plain_faces = tile.has_plain_faces || (binned.is_plain && binned.layer <= Layer::strokes);
            tile.has_strokes = tile.has_strokes || binned.is_stroke;
        }
    }
    tile.needs_nearness =
        tile.has_strokes || !tile.clusters_in(Layer::projected_shadows).empty() || frame.output.depths;

    tile.assumes_opaque = may_assume_opaque && !translucent.empty() && can_assume_opaque(frame, tile);
    if (!tile.assumes_opaque) return;
    std::ranges::copy(translucent, std::back_inserter(tile.clusters_in(Layer::opaque)));
    translucent.clear();
}

std::int32_t material_of(const Frame& frame, std::int32_t call, Tile& tile) {
    if (frame.calls[call].is_plain) return TileFaces::plain;
    tile.has_glass = tile.has_glass || frame.calls[call].is_glass;
    // Only the latest are searched. A material that is listed twice costs a little time, and changes no pixel.
    for (const std::int32_t known : std::span(tile.materials).last(std::min<std::size_t>(tile.materials.size(), 8))) {
        if (known == call || shade_alike(frame.calls[known], frame.calls[call])) return known;
    }
    return tile.materials.emplace_back(call);
}

}  // namespace pinhole
