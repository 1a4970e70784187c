// fill.hpp's two loops, packed into SIMD lanes. Most spans are shorter than a group of lanes and most faces have few,
// so the spans of many faces are solved together into a queue, and filled from there.
#pragma once

#include "render/kernel/drain_spans.hpp"
#include "render/kernel/solve_spans.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE bool keeps_order(const FillTarget& target) {
    return target.fill == Fill::latest || target.fill == Fill::for_later;
}

PINHOLE_INLINE void drain_if_many(const Frame& frame, const FillTarget& target, Tile& tile) {
    if (tile.scratch.spans.counts.slots > SpanQueue::many) drain_spans(frame, target, tile);
}

template <int samples, class AnyEdge>
[[gnu::noinline]] void queue_one_by_one(const Frame& frame, const FaceGroup& group, const Outline<AnyEdge>& outlines,
                                        const FillTarget& target, Tile& tile) {
    for (const int lane : lanes_of(group.rows.rows > 0)) {
        keeps_order(target) ? solve_alone<samples, true>(group, outlines, lane, tile.scratch.spans)
                            : solve_alone<samples, false>(group, outlines, lane, tile.scratch.spans);
        drain_if_many(frame, target, tile);
    }
}

template <int samples>
PINHOLE_INLINE void queue_spans(const Frame& frame, const FaceGroup& group, const FillTarget& target, Tile& tile) {
    const Mask is_drawn = group.rows.rows > 0;
    if (any(is_drawn && group.rows.size >= small_size(SampleGrid::of(samples))))
        return queue_one_by_one<samples>(frame, group, outline_of(group.rows.triangle), target, tile);
    // Side by side, all lanes take as many steps as the tallest face. Alone, each face takes a few.
    const int steps_alone = 4 * count_lanes(is_drawn);
    if (any(group.rows.rows > std::min(steps_alone, SpanQueue::short_face)))
        return queue_one_by_one<samples>(frame, group, group.outline, target, tile);
    keeps_order(target) ? solve_side_by_side<samples, true>(group, tile.scratch.spans)
                        : solve_side_by_side<samples, false>(group, tile.scratch.spans);
    drain_if_many(frame, target, tile);
}

/// A face's way from corners to spans is one long chain of steps that wait for each other. So several groups take each
/// step together, and the processor overlaps them.
template <int samples>
void fill_groups(const Frame& frame, int first, const std::int32_t* sorted, const FillTarget& target, Tile& tile) {
    constexpr SampleGrid grid = SampleGrid::of(samples);
    constexpr int groups_together = 4;
    TileFaces& faces = tile.faces;
    const int end = faces.count;
    if (target.fill == Fill::for_later || tile.has_strokes) faces.depth.reserve(end);
    // Lanes past the end work on spare faces, which have no area.
    store_records(&faces.corners[end], FaceCorners{0, 0, 0, 0.0F});
    store(&faces.reach[end], Real(0.0F));

    FaceGroup groups[groups_together];
    for (int i = first; i < end;) {
        int count = 0;
        for (; count < groups_together && i < end; ++count, i += lanes) {
            const Mask exists = lanes_below(i, end);
            const Int face =
                sorted == nullptr ? lane_numbers() + i : select(exists, load(sorted + (i - first)), Int(end));
            const FaceCorners corners = sorted == nullptr ? load_records<FaceCorners>(&faces.corners[i])
                                                          : load_record<FaceCorners>(faces.corners.data(), face);
            groups[count].face = face;
            groups[count].rows = rows_of(corners, exists, tile, grid);
        }
        for (FaceGroup& group : std::span(groups, count)) {
            group.start = scan_start_of(group.rows, tile.rect, grid);
            note_faces(group.face, group.rows.starts_here, group.start.plane, target, tile);
        }
        for (FaceGroup& group : std::span(groups, count))
            group.outline = small_outline_of(group.rows.triangle, group.start.column, group.rows.first_row, grid);
        for (const FaceGroup& group : std::span(groups, count)) queue_spans<samples>(frame, group, target, tile);
    }
    drain_spans(frame, target, tile);
}

/// Fills the tile's faces from `first` on: in the order of `sorted`, or as they come if there is none.
inline void fill_faces(const Frame& frame, int first, const std::int32_t* sorted, const FillTarget& target,
                       Tile& tile) {
    if (first == tile.faces.count) return;
    (frame.grid.samples == 4 ? fill_groups<4> : fill_groups<1>)(frame, first, sorted, target, tile);
}

}  // namespace pinhole::inline PINHOLE_ISA
