// Shadows. A light sees only the nearest face in each direction, so a point is lit if it is the one that its light's
// depth map shows.
#pragma once

#include <span>

#include "light/lighting.hpp"
#include "pipeline/project.hpp"
#include "pipeline/surface_point.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A flat face stands for a curved surface, which rises above an edge by this much where the normal turns along it.
/// Shadows are looked up there, or a ball's facets would shadow it in steps.
PINHOLE_INLINE Real bulge_of(const Point& edge, const Point& turn_of_normal) {
    return max(dot(edge, turn_of_normal), 0.0F) * (1.0F / 6);
}

/// A point as a light sees it.
struct MapPoint {
    Vector2<Real> texel;
    Real nearness;
    Mask is_on_map;
};

/// A filter reads texels up to this far from its point, so each map has a rim of them that it does not answer for.
constexpr float map_rim = 2;

PINHOLE_INLINE MapPoint on_map(const Point& position, const DepthMap& map) {
    const Point in_light = to_camera(map.from_camera, position);
    const Film film = project(in_light, map.lens);
    const Vector2<Real> at = to_screen(film, map.lens);
    const float last = static_cast<float>(map.side) - map_rim;
    const Vector2<Real> texel{clamp(at.x, map_rim, last), clamp(at.y, map_rim, last)};
    return {texel, nearness_of(in_light, film, map.lens),
            texel.x == at.x && texel.y == at.y && in_light.z > map.lens.near};
}

/// Percentage-closer filtering: each texel around the point says yes or no, and their answers are mixed. This takes
/// two by two, weighted by how near they are.
PINHOLE_INLINE Real share_lit_of_four(const MapPoint& point, const DepthMap& map) {
    const Real x = point.texel.x - 0.5F, y = point.texel.y - 0.5F;
    const Real rightward = x - floor(x), downward = y - floor(y);
    const Int first = truncate(floor(y) * static_cast<float>(stride_for(map.side)) + floor(x));
    Real rows[2];
    for (int row = 0; row < 2; ++row) {
        const auto [left, right, third, fourth] = load_fields(map.nearness + row * stride_for(map.side), first);
        rows[row] =
            only_where(point.nearness >= left, 1.0F - rightward) + only_where(point.nearness >= right, rightward);
    }
    return mix(rows[0], rows[1], downward);
}

/// The weights of a quadratic B-spline, for a point this far past the middle of three texels.
PINHOLE_INLINE std::array<Real, 3> spline_weights(Real past) {
    const Real before = 0.5F * (0.5F - past) * (0.5F - past);
    const Real after = 0.5F * (0.5F + past) * (0.5F + past);
    return {before, 1.0F - before - after, after};
}

/// Three by three, which hides the texels' steps along an edge.
PINHOLE_INLINE Real share_lit_of_nine(const MapPoint& point, const DepthMap& map) {
    const Real x = floor(point.texel.x), y = floor(point.texel.y);
    const std::array<Real, 3> across = spline_weights(point.texel.x - x - 0.5F);
    const std::array<Real, 3> down = spline_weights(point.texel.y - y - 0.5F);
    const Int first = truncate((y - 1.0F) * static_cast<float>(stride_for(map.side)) + (x - 1.0F));
    Real hidden = 0.0F;
    for (int row = 0; row < 3; ++row) {
        const auto [left, middle, right, fourth] = load_fields(map.nearness + row * stride_for(map.side), first);
        hidden = hidden + down[row] * (only_where(left > point.nearness, across[0]) +
                                       only_where(middle > point.nearness, across[1]) +
                                       only_where(right > point.nearness, across[2]));
    }
    return max(1.0F - hidden, 0.0F);
}

/// A point's way through a light's maps, of which the first that holds it answers.
struct ShadowQuery {
    Real distance;  ///< From the light.
    Real lift;      ///< In texels.
    Real share;
    Mask is_open;
    MapPoint seen;  ///< On the map in hand.
};

PINHOLE_INLINE ShadowQuery query_for(Mask wanted, Real distance, Real lift) {
    return {distance, lift, only_where(wanted, Real(1.0F)), wanted, {}};
}

/// For a light in the unit direction l. A surface that is turned well away from it lies in its own shadow.
PINHOLE_INLINE ShadowQuery sharp_query(const SurfacePoint& point, const Point& l, Real distance) {
    const Real cosine = dot(point.smooth_normal, l);
    const Real sine = sqrt(max(1.0F - cosine * cosine, 0.0F));
    return query_for(cosine > -0.3F, distance, 0.3F + 1.9F * sine);
}

/// A slanting face is nearer than the point in some of the texels around it, and would shadow itself. So the point is
/// first lifted off its face. Unlike a bias in depth, that leaves no gap at an object's foot.
PINHOLE_INLINE void seek(ShadowQuery& query, const SurfacePoint& point, const DepthMap& map) {
    const Real height = query.lift * pixel_size_at(query.distance, map.lens) + point.clearance;
    query.seen = on_map(point.position + point.smooth_normal * height, map);
}

template <bool is_sharp>
PINHOLE_INLINE void answer(ShadowQuery& query, const DepthMap& map) {
    const Mask here = query.is_open && query.seen.is_on_map;
    if (map.nearness != nullptr && any(here)) {
        const Real share = is_sharp ? share_lit_of_nine(query.seen, map) : share_lit_of_four(query.seen, map);
        query.share = select(here, share, query.share);
    }
    query.is_open = query.is_open && !here;
}

/// The share of a light that reaches a point.
template <bool is_sharp>
PINHOLE_INLINE Real share_lit(const SurfacePoint& point, const DepthMaps& maps, ShadowQuery query) {
    for (const DepthMap& map : maps) {
        seek(query, point, map);
        answer<is_sharp>(query, map);
        if (!any(query.is_open)) break;
    }
    return query.share;
}

/// The same for each of the scene's lights. All points seek before any reads, so that none waits for its texels.
template <class Points>
PINHOLE_INLINE void find_shadows(Points& points, const Lighting& lighting) {
    ShadowQuery queries[Points::capacity];
    for (const PlacedLight& lamp : lighting.lights) {
        if (lamp.shadow < 0) continue;
        HEADING("shadow of light", &lamp - lighting.lights.data());
        for (ShadowQuery* query = queries; const SurfacePoint& point : points) {
            const Point to_lamp = lamp.has_position ? to_point(lamp.position) - point.position : to_point(lamp.toward);
            const Real distance = lamp.has_position ? sqrt(max(dot(to_lamp, to_lamp), 1e-30F)) : Real(1.0F);
            *query++ = sharp_query(point, lamp.has_position ? to_lamp * (1.0F / distance) : to_lamp, distance);
        }
        for (const DepthMap& map : lighting.shadows[lamp.shadow]) {
            for (ShadowQuery* query = queries; const SurfacePoint& point : points) {
                if (any(query->is_open)) seek(*query, point, map);
                ++query;
            }
            for (ShadowQuery& query : std::span(queries, points.count)) answer<true>(query, map);
        }
        for (const ShadowQuery* query = queries; SurfacePoint & point : points) {
            const Real unshadowed = query++->share;
            TELL(unshadowed);
            point.shadow_shares[lamp.shadow] = unshadowed;
            point.unshadowed = point.shadow_shares.data();
        }
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
