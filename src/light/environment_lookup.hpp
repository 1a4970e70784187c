// The light that comes from one direction of the environment, blurred as a rough mirror blurs it.
#pragma once

#include "light/environment_maps.hpp"
#include "light/lighting.hpp"
#include "light/octahedron.hpp"
#include "pipeline/color.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// An EnvironmentMaps::Level on lanes.
struct EnvironmentLevel {
    Int first, stride;
    Real side, unit;
};

PINHOLE_INLINE Rgb weighted_texel(Real bits, Real weight) {
    const Int texel = bits_of(bits);
    const Real scale = from_bits(((texel >> 27 & 31) + 127) << 23) * weight;
    return Rgb{to_real(texel & 511), to_real(texel >> 9 & 511), to_real(texel >> 18 & 511)} * scale;
}

PINHOLE_INLINE Rgb radiance_in(const EnvironmentMaps& maps, const EnvironmentLevel& level,
                               const Vector2<Real>& square) {
    const Real x = (square.x + 1.0F) * (0.5F * level.side) - 0.5F, y = (square.y + 1.0F) * (0.5F * level.side) - 0.5F;
    const Real right = x - floor(x), next = (y - floor(y)) * level.unit, own = level.unit - next;
    const Int index = level.first + truncate(floor(y)) * level.stride + truncate(floor(x));
    const auto [left_own, left_next, right_own, right_next] = load_fields(maps.texels.data(), index << 1);
    return (weighted_texel(left_own, own - own * right) + weighted_texel(right_own, own * right)) +
           (weighted_texel(left_next, next - next * right) + weighted_texel(right_next, next * right));
}

PINHOLE_INLINE Vector2<Real> place_in_environment(const Point& direction, const Lighting& lighting) {
    return on_square(along(lighting.world_from_camera.axes, direction));
}

/// What a white matte surface with this normal gives back.
PINHOLE_INLINE Rgb matte_radiance(const Point& normal, const Lighting& lighting) {
    const EnvironmentMaps& maps = *lighting.environment;
    return radiance_in(maps, load_one_record<EnvironmentLevel>(&maps.levels.back()),
                       place_in_environment(normal, lighting));
}

/// What a mirror of this roughness shows, where a perfect one would show this direction.
PINHOLE_INLINE Rgb mirrored_radiance(const Point& direction, Real roughness, const Lighting& lighting) {
    const EnvironmentMaps& maps = *lighting.environment;
    const Vector2<Real> square = place_in_environment(direction, lighting);
    const Real level = clamp(roughness, 0.0F, 1.0F) * float{EnvironmentMaps::level_count - 1};
    const Int finer = truncate(level);
    return mix(radiance_in(maps, load_record<EnvironmentLevel>(maps.levels.data(), finer), square),
               radiance_in(maps, load_record<EnvironmentLevel>(maps.levels.data() + 1, finer), square),
               level - floor(level));
}

}  // namespace pinhole::inline PINHOLE_ISA
