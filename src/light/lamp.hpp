// How much of a sun, a point light or a spot reaches a point, and from where.
#pragma once

#include "light/lighting.hpp"
#include "pipeline/surface_point.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A range fades the light out smoothly, so that it ends somewhere.
PINHOLE_INLINE Real within_range(Real distance_squared, float per_range_squared) {
    OPERANDS(distance_squared, per_range_squared);
    LET(ratio_squared, distance_squared * per_range_squared);
    LET(in_range, max(1.0F - ratio_squared * ratio_squared, 0.0F));
    return in_range;
}

PINHOLE_INLINE Real within_cone(const Point& l, const PlacedLight& spot) {
    const Vec3f axis = spot.toward;
    const float cos_outer = spot.cos_outer, per_cos = spot.per_cos;
    OPERANDS(l, axis, cos_outer, per_cos);
    LET(t, clamp((dot(l, axis) - cos_outer) * per_cos, 0.0F, 1.0F));
    LET(in_cone, t * t);
    return in_cone;
}

/// A point light spreads over a sphere, whose area grows with the square of the distance.
PINHOLE_INLINE IncomingLight from_position(const PlacedLight& lamp, const Point& position) {
    const Point lamp_position = to_point(lamp.position);
    OPERANDS(lamp_position, position);
    LET(to_lamp, lamp_position - position);
    LET(distance_squared, max(dot(to_lamp, to_lamp), 1e-30F));
    LET(per_distance, inverse_root(distance_squared));
    LET(l, to_lamp * per_distance);
    LET(falloff, per_distance * per_distance);
    Real arriving = falloff;
    if (lamp.per_range_squared != 0) arriving = arriving * within_range(distance_squared, lamp.per_range_squared);
    if (lamp.per_cos != 0) arriving = arriving * within_cone(l, lamp);
    return {l, arriving};
}

PINHOLE_INLINE IncomingLight incoming_light(const PlacedLight& lamp, const LambertPoint& point) {
    IncomingLight light{.l = to_point(lamp.toward), .arriving = 1.0F};
    if (lamp.has_position) light = from_position(lamp, point.position);
    if (lamp.shadow >= 0) light.arriving = light.arriving * point.unshadowed[lamp.shadow];
    return light;
}

}  // namespace pinhole::inline PINHOLE_ISA
