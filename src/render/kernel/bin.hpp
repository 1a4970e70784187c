// Bounds clusters on the screen, a lane for each, and lists those that may show in the tiles that they touch.
// Every test errs toward keeping: rejecting a cluster must never change a pixel.
#pragma once

#include "render/kernel/vertices.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Real sum_of_sizes(const Point& p) { return abs(p.x) + abs(p.y) + abs(p.z); }

struct Range {
    Real low, high;
};

/// The range of one camera coordinate over a cluster. `row` says what each model coordinate adds to it.
PINHOLE_INLINE Range range_of(const Point& row, float origin, const Arrays& bounds, std::ptrdiff_t first) {
    const Point centre = load_point(bounds, Clusters::centre, first);
    const Point sizes{abs(row.x), abs(row.y), abs(row.z)};
    const Real by_box = dot(sizes, load_point(bounds, Clusters::half_size, first));
    const Real by_ball = sqrt(dot(row, row)) * load(bounds[Clusters::radius] + first);
    const Real rounding =
        0x1p-20F * (dot(sizes, Point{abs(centre.x), abs(centre.y), abs(centre.z)}) + by_box + abs(Real(origin)));
    const Real reach = min(by_ball, by_box) + rounding;
    const Real middle = dot(row, centre) + origin;
    return {middle - reach, middle + reach};
}

/// Around a cluster, in camera space.
struct CameraBox {
    Range x, y, z;
};

PINHOLE_INLINE CameraBox camera_box_of(const DrawCall& call, std::ptrdiff_t first) {
    const Arrays bounds = call.clusters->bounds();
    const auto& [axes, origin] = call.placed;
    return {range_of({axes.x.x, axes.y.x, axes.z.x}, origin.x, bounds, first),
            range_of({axes.x.y, axes.y.y, axes.z.y}, origin.y, bounds, first),
            range_of({axes.x.z, axes.y.z, axes.z.z}, origin.z, bounds, first)};
}

/// Which sides a cluster's faces may turn to the eye: all one way, if the eye is far enough from their cone of normals.
PINHOLE_INLINE Int sides_in_view(const Eye& eye, const Arrays& bounds, std::ptrdiff_t first) {
    const Point eye_position{eye.position.x, eye.position.y, eye.position.z};
    const Point axis = load_point(bounds, Clusters::cone_axis, first);
    const Point centre = load_point(bounds, Clusters::centre, first);
    const Point to_eye = eye_position - centre * eye.weight;
    const Real rounding = 0x1p-19F * (sum_of_sizes(eye_position) + sum_of_sizes(centre * eye.weight));
    const Real doubt = load(bounds[Clusters::cone_sine] + first) * sqrt(dot(to_eye, to_eye)) +
                       load(bounds[Clusters::cone_slack] + first) * abs(Real(eye.weight * 1.001F)) + rounding;
    const Int side_of_all = select(facing(axis, dot(axis, centre), eye), Int(front_side), Int(back_side));
    return select(abs(dot(to_eye, axis)) > doubt, side_of_all, Int(both_sides));
}

/// The fields of a BinnedCluster, for a lane of clusters.
struct ClustersInView {
    Mask in_area, may_need_clipping;
    Int left, top, right, bottom, sides;
    Real nearest;
};

PINHOLE_INLINE ClustersInView bound_clusters(const DrawCall& call, const Rect& area, std::ptrdiff_t first) {
    const Lens& lens = *call.lens;
    const auto [x, y, z] = camera_box_of(call, first);

    // The box's outline on the screen is within those of its near and its far end.
    const Real near_z = max(z.low, lens.near);
    const Film near_film = project({x.low, y.high, near_z}, lens);
    const Vector2<Real> near_start = to_screen(near_film, lens);
    const Vector2<Real> near_end = to_screen(project({x.high, y.low, near_z}, lens), lens);
    const Vector2<Real> far_start = to_screen(project({x.low, y.high, z.high}, lens), lens);
    const Vector2<Real> far_end = to_screen(project({x.high, y.low, z.high}, lens), lens);
    const float margin = 0.05F + call.reach();
    const Vector2<Real> start{min(near_start.x, far_start.x) - margin, min(near_start.y, far_start.y) - margin};
    const Vector2<Real> end{max(near_end.x, far_end.x) + margin, max(near_end.y, far_end.y) + margin};

    const Point nearest_point{0.0F, 0.0F, z.low};
    ClustersInView view;
    view.may_need_clipping =
        !(needs_no_clipping(nearest_point, start, lens) && needs_no_clipping(nearest_point, end, lens));
    view.left = truncate(clamp(start.x, static_cast<float>(area.left), static_cast<float>(area.right)));
    view.top = truncate(clamp(start.y, static_cast<float>(area.top), static_cast<float>(area.bottom)));
    view.right = truncate(max(min(end.x + 1.0F, static_cast<float>(area.right)), static_cast<float>(area.left)));
    view.bottom = truncate(max(min(end.y + 1.0F, static_cast<float>(area.bottom)), static_cast<float>(area.top)));
    view.nearest = nearness_of({0.0F, 0.0F, near_z}, near_film, lens);
    view.sides = sides_in_view(call.eye, call.clusters->bounds(), first);
    view.in_area = !(z.high < lens.near) && view.left < view.right && view.top < view.bottom;
    return view;
}

/// What stands in for the bounds when rejection is turned off.
PINHOLE_INLINE ClustersInView anywhere_in(const Rect& area) {
    return {.in_area = Mask(true),
            .may_need_clipping = Mask(true),
            .left = area.left,
            .top = area.top,
            .right = area.right,
            .bottom = area.bottom,
            .sides = Int(both_sides),
            .nearest = std::numeric_limits<float>::infinity()};
}

inline void add_to_bins(const BinnedCluster& binned, const TileGrid& tiles, ThreadList& list) {
    const int first_column = (binned.left - tiles.area.left) >> tiles.width_bits;
    const int last_column = (binned.right - 1 - tiles.area.left) >> tiles.width_bits;
    const int last_row = (binned.bottom - 1 - tiles.area.top) >> tiles.height_bits;
    for (int row = (binned.top - tiles.area.top) >> tiles.height_bits; row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column) {
            list.bins[row * tiles.across + column].push_back(binned);
        }
    }
}

inline void bin_clusters(const Frame& frame, std::int32_t number, std::size_t begin, std::size_t end,
                         ThreadList& list) {
    const DrawCall& call = frame.calls[number];
    const Rect area = call.clip != nullptr ? overlap(frame.tiles.area, *call.clip) : frame.tiles.area;
    if (is_empty(area)) return;
    for (auto first = static_cast<int>(begin); first < static_cast<int>(end); first += lanes) {
        const ClustersInView view = frame.skip_hidden ? bound_clusters(call, area, first) : anywhere_in(area);
        const unsigned need_clipping = lane_bits(view.may_need_clipping);
        const Mask kept =
            view.in_area && (view.sides & Int(call.sides)) > 0 && lanes_below(first, static_cast<int>(end));
        for (const int lane : lanes_of(kept)) {
            add_to_bins({.call = number,
                         .cluster = call.clusters->layout->clusters[first + lane],
                         .nearest = std::bit_cast<float>(in_lane(bits_of(view.nearest), lane)),
                         .left = static_cast<std::int16_t>(in_lane(view.left, lane)),
                         .top = static_cast<std::int16_t>(in_lane(view.top, lane)),
                         .right = static_cast<std::int16_t>(in_lane(view.right, lane)),
                         .bottom = static_cast<std::int16_t>(in_lane(view.bottom, lane)),
                         .sides = static_cast<Sides>(in_lane(view.sides, lane)),
                         .layer = call.layer,
                         .may_need_clipping = (need_clipping >> lane & 1) != 0,
                         .is_plain = call.is_plain,
                         .is_stroke = call.stroke_width > 0},
                        frame.tiles, list);
        }
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
