// One tile, from its list of clusters to its pixels. `paint_tile`, at the end, is the table of contents.
#pragma once

#include "render/kernel/rows.hpp"
#include "render/kernel/scan.hpp"
#include "render/kernel/strokes.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The pixels that a piece may cover, relative to the tile.
inline Rect pixels_of(const Piece& piece, const Rect& tile) {
    const Rect shared = overlap({piece.left, piece.top, piece.right, piece.bottom}, tile);
    return {shared.left - tile.left, shared.top - tile.top, shared.right - tile.left, shared.bottom - tile.top};
}

/// Places, projects, clips, culls and lights a piece, and adds what is left to the tile's faces.
inline void set_up(const Frame& frame, const Piece& piece, const Drawing& drawing, Tile& tile) {
    const std::int32_t look = look_of(frame, piece.drawing, tile);
    if (drawing.stroke_width > 0) {
        return set_up_strokes({frame, piece, drawing, piece.cluster, drawing.sides, look}, tile);
    }
    for (const Sides side : {front_side, back_side}) {
        if ((side & drawing.sides & piece.sides) != 0)
            set_up_triangles({frame, piece, drawing, piece.cluster, side, look}, tile);
    }
}

/// A large mesh is not in any cache, and its clusters are read in no order that a processor could guess.
/// Returns whether the piece is of such a mesh.
PINHOLE_INLINE bool prefetch(const Frame& frame, const Piece& piece) {
    const Drawing& drawing = frame.drawing(piece.drawing);
    const Clusters& clusters = *drawing.clusters;
    if (clusters.count() < 64) return false;
    const Cluster& cluster = piece.cluster;
    prefetch_words(&clusters.layout->corners[cluster.first_element], cluster.element_count);
    prefetch_words(clusters.vertices_of(cluster)[0], cluster.vertex_count * clusters.vertex_arrays);
    if (needs_keys(frame, drawing)) prefetch_words(clusters.elements_of(cluster)[0], 3 * cluster.element_count);
    if (piece.sides == both_sides || drawing.shading == Shading::flat)
        prefetch_words(clusters.elements_of(cluster)[Clusters::first_plane], 4 * cluster.element_count);
    return true;
}

/// The least nearness in a block of samples, of those that lie in `area`.
PINHOLE_INLINE float farthest_in(const Surface& surface, int left, int top, const Rect& area) {
    Real farthest = std::numeric_limits<float>::infinity();
    const Real nothing = farthest;
    for (int x = left; x < left + Surface::block; x += lanes) {
        Real column = nothing;
        for (int row = std::max(top, area.top); row < std::min(top + Surface::block, area.bottom); ++row) {
            column = min(column, load(&surface.nearness[row * Surface::stride + x]));
        }
        farthest = min(farthest, select(lanes_below(x, area.right) && !lanes_below(x, area.left), column, nothing));
    }
    return least_of(farthest);
}

/// Whether every sample that a piece may cover already shows something nearer.
inline bool is_hidden(const Piece& piece, const Rect& pixels, int samples, Surface& surface) {
    const Rect area{pixels.left, pixels.top * samples, pixels.right, pixels.bottom * samples};
    // A piece that shows mostly does so in the middle.
    const int middle = (area.top + area.bottom) / 2 * Surface::stride + (area.left + area.right) / 2;
    if (!(surface.nearness[middle] > piece.nearest)) return false;

    constexpr int block = Surface::block;
    const int end = (area.right + block - 1) / block;
    for (int top = area.top & -block; top < area.bottom; top += block) {
        float* known = surface.at_least_as_near(top / block);
        for (int first = area.left / block; first < end; first += lanes) {
            const Mask in_doubt = lanes_below(first, end) && !(load(known + first) > piece.nearest);
            for (unsigned rest = lane_bits(in_doubt); rest != 0; rest &= rest - 1) {
                const int column = first + std::countr_zero(rest);
                const int left = column * block;
                known[column] = farthest_in(surface, left, top, {left, top, left + block, top + block});
                if (!(known[column] > piece.nearest || farthest_in(surface, left, top, area) > piece.nearest))
                    return false;
            }
        }
    }
    return true;
}

/// Each sample keeps the nearest face. Any order gives that picture; near to far lets hidden pieces be skipped.
template <int samples>
void paint_nearest(const Frame& frame, Layer layer, Surface& surface, Tile& tile) {
    const std::vector<Piece>& pieces = tile.pieces_in(layer);
    sort_near_to_far(pieces, tile);
    const auto shows = [&](const Piece& piece) {
        const Rect pixels = pixels_of(piece, tile.rect);
        surface.touch(pixels, samples);
        return !is_hidden(piece, pixels, samples, surface);
    };
    const auto paint = [&](const Piece& piece) {
        const int first = tile.faces.count;
        set_up(frame, piece, frame.drawing(piece.drawing), tile);
        paint_faces<samples>(frame, first, nullptr, {Fill::nearest, &surface}, tile);
    };
    // A piece of a large mesh waits for one turn, while its numbers come from memory.
    const Piece* waiting = nullptr;
    for (const Keyed entry : tile.order) {
        const Piece& piece = pieces[item_of(entry)];
        if (!shows(piece)) continue;
        const bool waits = prefetch(frame, piece);
        if (waiting != nullptr) paint(*waiting);
        waiting = waits ? &piece : nullptr;
        if (!waits) paint(piece);
    }
    if (waiting != nullptr) paint(*waiting);
}

/// The painter's algorithm: sort a layer's faces from far to near, and paint each over those before it.
template <int samples>
void paint_in_order(const Frame& frame, Layer layer, const Canvas& canvas, Tile& tile) {
    const std::vector<Piece>& pieces = tile.pieces_in(layer);
    if (pieces.empty()) return;
    const int first = tile.faces.count;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        if (i + 1 < pieces.size()) prefetch(frame, pieces[i + 1]);
        if (canvas.surface != nullptr) canvas.surface->touch(pixels_of(piece, tile.rect), samples);
        set_up(frame, piece, frame.drawing(piece.drawing), tile);
    }
    paint_faces<samples>(frame, first, in_painters_order(frame, layer, first, tile).data(), canvas, tile);
}

/// Lays the nearest strokes over the faces, except where a face that they do not lie on hides them.
inline void merge_strokes(int samples, Tile& tile) {
    const Rect area = tile.strokes.touched();
    const FaceDepth* depths = tile.faces.depth.data();
    tile.surface.touch(area, samples);
    for (int row = area.top * samples; row < area.bottom * samples; ++row) {
        for (int at = row * Surface::stride + area.left; at < row * Surface::stride + area.right; at += lanes) {
            const Int stroke = load(&tile.strokes.face[at]);
            if (!any(stroke > 0)) continue;
            const Int face = load(&tile.surface.face[at]);
            const Real face_nearness = load(&tile.surface.nearness[at]);
            const Real stroke_nearness = load(&tile.strokes.nearness[at]);
            const Real limit = pushed_back(face_nearness, load_fields(depths, face << 2).third,
                                           load_fields(depths, stroke << 2).fourth);
            const Mask shows = stroke > 0 && stroke_nearness >= limit;
            store(&tile.surface.face[at], select(shows, stroke, face));
            store(&tile.surface.nearness[at], select(shows, max(stroke_nearness, face_nearness), face_nearness));
        }
    }
}

template <int samples>
void paint_layers(const Frame& frame, Tile& tile) {
    if (frame.visibility == Visibility::exact) {
        paint_nearest<samples>(frame, Layer::opaque, tile.surface, tile);
    } else {
        paint_in_order<samples>(frame, Layer::opaque, {Fill::latest, &tile.surface}, tile);
    }
    paint_nearest<samples>(frame, Layer::strokes, tile.surface.is_blank() ? tile.surface : tile.strokes, tile);
    if (!tile.strokes.is_blank()) merge_strokes(samples, tile);
    tile.opaque_looks = tile.looks.size();
    if (frame.survey != nullptr) return write_survey(frame, tile);

    const FrameStats stats = tile.stats;
    for (const Piece& piece : tile.pieces_in(Layer::shadows)) {
        const int first = tile.faces.count;
        tile.shadow.touch(pixels_of(piece, tile.rect), samples);
        set_up(frame, piece, frame.drawing(piece.drawing), tile);
        paint_faces<samples>(frame, first, nullptr, {Fill::any, &tile.shadow}, tile);
    }
    tile.stats = stats;  // a shadow's faces are not the scene's

    // Rows that no opaque face has touched are read too, by what is blended over them.
    for (Surface* surface : {&tile.surface, &tile.shadow}) {
        if (!surface->is_blank()) surface->make_readable((tile.rect.bottom - tile.rect.top) * samples);
    }
    paint_in_order<samples>(frame, Layer::translucent, {Fill::for_later, nullptr, tile.translucent.data()}, tile);
    paint_in_order<samples>(frame, Layer::overlay, {Fill::for_later, nullptr, tile.overlay.data()}, tile);
    finish_rows<samples>(frame, tile);
}

inline void wipe(Surface& surface) {
    const Rect area = surface.touched();
    std::int32_t* const faces = surface.face.data();
    float* const nearnesses = surface.nearness.data();
    for (int row = area.top * surface.samples(); row < area.bottom * surface.samples(); ++row) {
        for (int at = row * Surface::stride + area.left; at < row * Surface::stride + area.right; at += lanes) {
            store(faces + at, Int(0));
            store(nearnesses + at, Real(infinitely_far));
        }
    }
    surface.set_blank();
}

inline void paint_tile(const Frame& frame, Tile& tile) {
    for (Surface* surface : {&tile.surface, &tile.strokes, &tile.shadow}) wipe(*surface);
    frame.grid.samples == 4 ? paint_layers<4>(frame, tile) : paint_layers<1>(frame, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
