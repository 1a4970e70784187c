// What shading knows of a point on a surface. All directions are unit vectors in camera space.
#pragma once

#include <array>

#include "pipeline/texture.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A vector of no length stays so.
PINHOLE_INLINE Point normalized(const Point& direction) {
    const Real length = sqrt(max(dot(direction, direction), 1e-36F));
    return direction * (1.0F / length);
}

/// Within a millionth, which is enough for what is worked out anew at every pixel.
PINHOLE_INLINE Point nearly_normalized(const Point& direction) {
    return direction * inverse_root(max(dot(direction, direction), 1e-30F));
}

/// The keys of a physical material at one point, with their maps in them and their colors in linear light.
struct MaterialPoint {
    Real metallic, roughness, occlusion;
    Real reflectance;
    Rgb reflectance_color;
    Real clearcoat, clearcoat_roughness;
    Point clearcoat_normal;
    Rgb sheen;
    Real sheen_roughness;
    Real transmission, thickness;
};

/// Only what the material and the lights ask for is filled in.
struct SurfacePoint {
    Rgba color;    ///< The surface's own, until `shade` makes it what the eye sees.
    Point normal;  ///< On the side that the eye sees, and tilted by any normal map.
    Point to_eye;
    Rgb highlight;            ///< Of a face or a vertex. It is kept apart, as a texture must not tint it.
    Real n_dot_half_squared;  ///< For the light in hand.
    Point position;

    Point smooth_normal;  ///< Before a normal map.
    Real clearance;       ///< How far along that the surface which the face stands for may lie.
    Real turn_per_pixel;  ///< About how far that normal turns from one pixel to the next, in radians.
    Point tangent;
    Real handedness;
    Rgb emission;
    MaterialPoint material;
    Rgb see_through;                               ///< The share of what is behind it that glass lets through.
    std::array<Real, limits::shadows> unshadowed;  ///< For each light that casts shadows, from 0 to 1.
};

}  // namespace pinhole::inline PINHOLE_ISA
