// A normal map tilts the normal within the tangent frame: red along +u, green along +v, and blue along the normal.
#pragma once

#include "pipeline/surface_point.hpp"

namespace pinhole::inline PINHOLE_ISA {

struct TangentOf {
    Point direction;  ///< In which u grows.
    Real handedness;  ///< v grows along cross(normal, direction) times this.
};

/// For a face with these edges from one corner, along which its uv changes by these steps. Each edge is so much of the
/// tangent and so much of the bitangent; this solves the two equations for the tangent.
PINHOLE_INLINE TangentOf tangent_of(const Point& to_b, const Point& to_c, const Uv& uv_to_b, const Uv& uv_to_c,
                                    const Point& to_eye) {
    const Real uv_turn = select(uv_to_b.x * uv_to_c.y < uv_to_c.x * uv_to_b.y, Real(-1.0F), Real(1.0F));
    const Point direction = normalized((to_b * uv_to_c.y - to_c * uv_to_b.y) * uv_turn);
    return {direction, select(dot(cross(to_b, to_c), to_eye) < 0.0F, -uv_turn, uv_turn)};
}

PINHOLE_INLINE Point tilted_normal(const SurfacePoint& point, const Rgb& normal_texel, float normal_scale) {
    const Point n = point.normal;
    const Point t = nearly_normalized(point.tangent - n * dot(n, point.tangent));
    const Point b = cross(n, t) * point.handedness;
    TELL(normal_texel);
    OPERANDS(n, t, b, normal_scale);
    LET(tilt, normal_texel * 2.0F - gray(1.0F));
    OPERANDS(tilt.r, tilt.g, tilt.b);
    LET(tilted, nearly_normalized((t * tilt.r + b * tilt.g) * normal_scale + n * tilt.b));
    return tilted;
}

}  // namespace pinhole::inline PINHOLE_ISA
