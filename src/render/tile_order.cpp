#include "render/tile_order.hpp"

#include <algorithm>

namespace pinhole {
namespace {

PaintOrder order_given(const Frame& frame, const TileFaces& faces, int face) {
    const DrawCall& call = frame.calls[faces.call[face]];
    return {0, call.rank(), call.clusters->layout->given[faces.element[face]]};
}

/// Under `exact` any order gives the right picture. This one leaves each pixel's fragments nearly sorted, and gives
/// faces that tie in depth equal keys, so that they stay in the order given.
float depth_range_key(const Tile& tile, int face) {
    const auto& corners = tile.faces.corners[face];
    const ScreenVertex* vertices = tile.vertices.on_screen.data();
    const auto [farthest, nearest] =
        std::minmax({vertices[corners.a].nearness, vertices[corners.b].nearness, vertices[corners.c].nearness});
    return -(farthest + nearest);
}

void sort_as_given(const Frame& frame, const TileFaces& faces, std::span<std::int32_t> tied) {
    if (tied.size() <= 16) {
        std::ranges::sort(tied, std::less{}, [&](int face) { return order_given(frame, faces, face); });
        return;
    }
    std::vector<std::pair<PaintOrder, std::int32_t>> orders;
    orders.reserve(tied.size());
    for (const std::int32_t face : tied) orders.emplace_back(order_given(frame, faces, face), face);
    std::sort(orders.begin(), orders.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::ranges::transform(orders, tied.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace

std::span<const std::int32_t> sort_far_to_near(const Frame& frame, Layer layer, int first, Tile& tile) {
    const TileFaces& faces = tile.faces;
    const std::size_t count = faces.count - first;
    const bool keyless = layer == Layer::overlay || frame.visibility == Visibility::unsorted;
    const bool exact = frame.visibility == Visibility::exact;
    std::vector<Keyed>& order = tile.scratch.order;
    order.resize(count);
    for (int face = first; face < faces.count; ++face) {
        const float key = keyless ? 0 : exact ? depth_range_key(tile, face) : faces.key[face];
        order[face - first] = keyed(descending(key), face);
    }
    sort_by_key(order, tile.scratch.piles);

    const std::span sorted(tile.scratch.sorted.reserve(count), count);
    std::size_t first_tied = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sorted[i] = static_cast<std::int32_t>(item_of(order[i]));
        if (i + 1 < count && key_of(order[i + 1]) == key_of(order[i])) continue;
        if (i > first_tied) sort_as_given(frame, faces, sorted.subspan(first_tied, i + 1 - first_tied));
        first_tied = i + 1;
    }
    return sorted;
}

std::span<const Keyed> sort_near_to_far(const std::vector<BinnedCluster>& clusters, Tile& tile) {
    std::vector<Keyed>& order = tile.scratch.order;
    order.resize(clusters.size());
    for (std::uint32_t i = 0; i < clusters.size(); ++i) order[i] = keyed(descending(clusters[i].nearest), i);
    sort_by_key(order, tile.scratch.piles);
    return order;
}

bool wins_tie(const Frame& frame, const Tile& tile, int face, int other) {
    tile.assumed_wrongly = tile.assumes_opaque;  // translucent faces settle their ties in another way
    return other == 0 || order_given(frame, tile.faces, other) < order_given(frame, tile.faces, face);
}

}  // namespace pinhole
