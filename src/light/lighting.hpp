// A frame's light, in camera space, as plain data for the formulas of this folder.
#pragma once

#include <optional>
#include <vector>

#include "pinhole/scene.hpp"
#include "pipeline/settings.hpp"

namespace pinhole {

struct PlacedLight {
    Color color;         ///< Times its strength.
    Color linear_color;  ///< The same for physical shading: decoded, and then times its strength.
    Vec3f toward;        ///< The unit vector toward a sun, or against a spot's axis.

    bool has_position = false;
    Vec3f position{};
    float per_range_squared = 0;       ///< 0 where it has no range.
    float cos_outer = 0, per_cos = 0;  ///< 1 / (cos inner - cos outer), or 0 where it is no spot.
    int shadow = -1;                   ///< An index into Lighting::shadows.
};

/// What a light sees: the nearness of the nearest face at each texel, top row first.
struct DepthMap {
    CameraFromModel from_camera;  ///< From the camera's space to the light's.
    Lens lens;
    int side;
    const float* nearness;  ///< None if it sees nothing.
};

/// From one row of a map to the next. Rows a power of two apart would crowd each other out of the cache.
constexpr int stride_for(int side) { return side + 16; }

/// A point is looked up in the first of these that holds it, so the finest come first.
using DepthMaps = std::vector<DepthMap>;

/// A part of the environment, as if all of its light came from one direction.
struct SkyPatch {
    Vec3f toward;
    Color light;
    Color bounced;  ///< What a white surface that blocks it would send in its place.
    DepthMaps maps;
};

/// The environment's.
struct PlacedSun {
    Vec3f toward;
    Color color;
    DepthMaps maps;  ///< Only for occlusion.
};

inline bool glows(const Material& material) {
    return material.emission.r != 0 || material.emission.g != 0 || material.emission.b != 0;
}

struct Lighting {
    float ambient = 0;
    std::vector<PlacedLight> lights{};
    std::vector<DepthMaps> shadows{};
    bool has_positions = false;  ///< Whether any light has one.
    std::optional<Fog> fog{};

    const EnvironmentMaps* environment = nullptr;
    float environment_strength = 1;
    CameraFromModel world_from_camera{};
    std::optional<PlacedSun> sun{};
    bool has_occlusion = false;
    std::vector<SkyPatch> sky{};  ///< Only for occlusion.
    float exposure = 1;
};

}  // namespace pinhole
