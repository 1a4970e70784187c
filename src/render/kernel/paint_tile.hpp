// One tile, from its list of clusters to its pixels. `paint_layers`, near the end, is the table of contents.
#pragma once

#include "render/kernel/fill.hpp"
#include "render/kernel/hidden.hpp"
#include "render/kernel/points.hpp"
#include "render/kernel/rows.hpp"
#include "render/kernel/strokes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The pixels that a cluster may cover, relative to the tile.
inline Rect pixels_of(const BinnedCluster& binned, const Rect& tile) {
    const Rect shared = overlap({binned.left, binned.top, binned.right, binned.bottom}, tile);
    return {shared.left - tile.left, shared.top - tile.top, shared.right - tile.left, shared.bottom - tile.top};
}

PINHOLE_INLINE std::int32_t material_for(const Frame& frame, const BinnedCluster& binned, Tile& tile) {
    return frame.calls[binned.call].is_plain ? TileFaces::plain : material_of(frame, binned.call, tile);
}

/// Culls, projects, clips and lights a cluster, and adds what is left to the tile's faces.
inline void set_up(const Frame& frame, const DrawCall& call, const BinnedCluster& binned, Tile& tile) {
    const std::int32_t material = material_for(frame, binned, tile);
    if (call.stroke_width > 0) return set_up_strokes({frame, call, binned, call.sides, material}, tile);
    for (const Sides side : {front_side, back_side}) {
        if ((side & call.sides & binned.sides) != 0) set_up_triangles({frame, call, binned, side, material}, tile);
    }
}

/// A large mesh is not in any cache, and its clusters are read in no order that a processor could guess.
/// Returns whether the cluster is of such a mesh.
PINHOLE_INLINE bool prefetch(const Frame& frame, const BinnedCluster& binned) {
    const DrawCall& call = frame.calls[binned.call];
    const Clusters& clusters = *call.clusters;
    if (clusters.count() < 64) return false;
    const Cluster& cluster = binned.cluster;
    prefetch_words(&clusters.layout->corners[cluster.first_element], cluster.element_count);
    prefetch_words(clusters.vertices_of(cluster)[0],
                   cluster.vertex_count * (call.of_vertices != 0 ? clusters.vertex_arrays : 3));
    if (needs_keys(frame, call)) prefetch_words(clusters.elements_of(cluster)[0], 3 * cluster.element_count);
    if (binned.sides == both_sides || call.shading == Shading::flat)
        prefetch_words(clusters.elements_of(cluster)[Clusters::first_plane], 4 * cluster.element_count);
    return true;
}

/// The painter's algorithm: sort a layer's faces from far to near, and paint each over those before it.
inline void paint_far_to_near(const Frame& frame, Layer layer, const FillTarget& target, Tile& tile) {
    const std::vector<BinnedCluster>& clusters = tile.clusters_in(layer);
    if (clusters.empty()) return;
    const int first = tile.faces.count;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        if (i + 1 < clusters.size()) prefetch(frame, clusters[i + 1]);
        if (target.buffer != nullptr) target.buffer->touch(pixels_of(clusters[i], tile.rect), frame.grid.samples);
        set_up(frame, frame.calls[clusters[i].call], clusters[i], tile);
    }
    const std::span<const std::int32_t> sorted = sort_far_to_near(frame, layer, first, tile);
    fill_faces(frame, first, sorted.data(), target, tile);
}

inline void paint_cluster(const Frame& frame, const BinnedCluster& binned, const FillTarget& target, Tile& tile) {
    const DrawCall& call = frame.calls[binned.call];
    if (target.fill == Fill::nearest && has_small_points(call)) {
        const ClusterSide job{frame, call, binned, call.sides, material_for(frame, binned, tile)};
        return (frame.grid.samples == 4 ? paint_small_points<4> : paint_small_points<1>)(job, *target.buffer, tile);
    }
    const int first = tile.faces.count;
    set_up(frame, call, binned, tile);
    fill_faces(frame, first, nullptr, target, tile);
}

/// Each sample keeps the nearest face.
inline void paint_nearest(const Frame& frame, Layer layer, VisibilityBuffer& buffer, Tile& tile) {
    const std::vector<BinnedCluster>& clusters = tile.clusters_in(layer);
    if (clusters.empty()) return;
    const FillTarget target{Fill::nearest, &buffer};
    // A cluster of a large mesh waits for the next, while its numbers come from memory.
    const BinnedCluster* waiting = nullptr;
    for (const Keyed entry : sort_near_to_far(clusters, tile)) {
        const BinnedCluster& binned = clusters[item_of(entry)];
        const Rect pixels = pixels_of(binned, tile.rect);
        buffer.touch(pixels, frame.grid.samples);
        if (frame.skip_hidden && is_hidden(binned, pixels, frame.grid.samples, buffer)) continue;
        const bool waits = prefetch(frame, binned);
        if (waiting != nullptr) paint_cluster(frame, *waiting, target, tile);
        waiting = waits ? &binned : nullptr;
        if (!waits) paint_cluster(frame, binned, target, tile);
    }
    if (waiting != nullptr) paint_cluster(frame, *waiting, target, tile);
}

inline void paint_projected_shadows(const Frame& frame, Tile& tile) {
    const FrameStats stats = tile.stats;
    for (const BinnedCluster& binned : tile.clusters_in(Layer::projected_shadows)) {
        tile.shadow.touch(pixels_of(binned, tile.rect), frame.grid.samples);
        paint_cluster(frame, binned, {Fill::any, &tile.shadow}, tile);
    }
    tile.stats = stats;  // a shadow's faces are not the scene's
}

inline void wipe(VisibilityBuffer& buffer) {
    const Rect area = buffer.touched();
    std::int32_t* const faces = buffer.face.data();
    float* const nearnesses = buffer.nearness.data();
    for (int row = area.top * buffer.samples(); row < area.bottom * buffer.samples(); ++row) {
        const int start = row * VisibilityBuffer::stride;
        for (int at = start + area.left; at < start + area.right; at += lanes) {
            store(faces + at, Int(0));
            store(nearnesses + at, Real(infinitely_far));
        }
    }
    buffer.set_blank();
}

inline void paint_layers(const Frame& frame, Tile& tile) {
    for (VisibilityBuffer* buffer : {&tile.opaque, &tile.strokes, &tile.shadow}) wipe(*buffer);
    if (frame.visibility == Visibility::exact) {
        paint_nearest(frame, Layer::opaque, tile.opaque, tile);
    } else {
        paint_far_to_near(frame, Layer::opaque, {Fill::latest, &tile.opaque}, tile);
    }
    paint_nearest(frame, Layer::strokes, tile.opaque.is_blank() ? tile.opaque : tile.strokes, tile);
    if (!tile.strokes.is_blank()) merge_strokes(frame.grid.samples, tile);
    tile.opaque_materials = tile.materials.size();
    paint_projected_shadows(frame, tile);
    paint_far_to_near(frame, Layer::translucent, {Fill::for_later, nullptr, tile.translucent.data()}, tile);
    paint_far_to_near(frame, Layer::overlay, {Fill::for_later, nullptr, tile.overlay.data()}, tile);
    frame.output.depths ? finish_depths(frame, tile) : finish_rows(frame, tile);
}

inline void paint_tile(const Frame& frame, int number, Tile& tile) {
    const FrameStats before = tile.stats;
    start_tile(frame, number, tile, true);
    paint_layers(frame, tile);
    if (!tile.assumed_wrongly) return;
    tile.stats = before;
    start_tile(frame, number, tile, false);
    paint_layers(frame, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
