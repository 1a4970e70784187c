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

/// What those keys come to before any light falls on the point. See light/layers.hpp.
struct Layers {
    Rgb base;
    Real metallic;
    Rgb diffuse;        ///< The color of what goes into the surface and comes out again.
    Rgb head_on;        ///< What the part that is no metal mirrors, seen square on,
    Real at_grazing;    ///< and at a grazing angle.
    Rgb mixed_head_on;  ///< The same two for the whole, metal too.
    Real mixed_at_grazing;
    Real a2;  ///< GGX's alpha, squared.
    Real n_dot_v, smith_of_eye;
    Real under_sheen;  ///< The share of light that the sheen leaves to the base.
    Real coat;         ///< The share of light that the clear coat mirrors.
    Real coat_n_dot_v;
};

struct IncomingLight {
    Point l;        ///< The unit vector toward the light.
    Real arriving;  ///< Multiplies its color.
};

/// What Lambert's shadings need of a point. Only what the material and the lights ask for is filled in.
struct LambertPoint {
    Rgba color;    ///< The surface's own, until `shade` makes it what the eye sees.
    Point normal;  ///< On the side that the eye sees, and tilted by any normal map.
    Point to_eye;
    Point position;
    Rgb highlight;            ///< Of a face or a vertex. It is kept apart, as a texture must not tint it.
    Real n_dot_half_squared;  ///< For the light in hand.
    const Real* unshadowed;   ///< For each light that casts shadows, from 0 to 1.
};

/// And what a pixel may have beyond that.
struct SurfacePoint : LambertPoint {
    Point smooth_normal;  ///< Before a normal map.
    Real clearance;       ///< How far along that the surface which the face stands for may lie.
    Real turn_per_pixel;  ///< About how far that normal turns from one pixel to the next, in radians.
    Point tangent;
    Real handedness;
    Rgb emission;
    MaterialPoint material;
    Layers layers;
    IncomingLight incoming;                           ///< Of the light in hand.
    Rgb see_through;                                  ///< The share of what is behind it that glass lets through.
    std::array<Real, limits::shadows> shadow_shares;  ///< What `unshadowed` points to.
};

}  // namespace pinhole::inline PINHOLE_ISA
