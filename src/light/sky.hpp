// An environment on its way to becoming maps: the light in each cell of the octahedral square.
#pragma once

#include <span>
#include <vector>

#include "light/environment_maps.hpp"

namespace pinhole {

struct SkyCell {
    Vec3f light{};   ///< Radiance times solid angle, as red, green and blue.
    Vec3f toward{};  ///< The unit vector to the middle of that light.
    float solid_angle = 0;

    float brightness() const { return light.x + light.y + light.z; }
};

struct Sky {
    int side;  ///< A power of two.
    std::vector<SkyCell> cells;

    const SkyCell& at(int x, int y) const { return cells[static_cast<std::size_t>(y) * side + x]; }
};

/// The unit vector through the middle of a cell, or of a texel.
Vec3f direction_of_cell(int x, int y, int side);

Sky even_sky(const Vec3f& radiance);
Sky studio_sky();
Sky panorama_sky(std::span<const Vec3f> radiance, int width, int height);

/// Takes out a light that is only a few degrees wide and gives much of the whole, if there is one.
std::optional<EnvironmentMaps::Sun> take_sun(Sky& sky);

/// Each four cells as one.
Sky halved(const Sky& sky);

/// Blurs the sky for each roughness, and cuts it into patches.
EnvironmentMaps prefilter(Sky sky);
std::vector<EnvironmentMaps::Patch> cut_into_patches(const Sky& sky, const std::optional<EnvironmentMaps::Sun>& sun);

}  // namespace pinhole
