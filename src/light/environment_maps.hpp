// An environment as the renderer reads it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/buffer.hpp"
#include "pinhole/basics.hpp"

namespace pinhole {

/// What a mirror of each roughness shows in each direction. The roughest is also what a matte surface takes in.
/// Each level is an octahedral map (octahedron.hpp) with a border, laid out as a texture's levels are.
struct EnvironmentMaps {
    static constexpr int level_count = 7;

    struct alignas(16) Level {
        std::int32_t first;   ///< The index of texel (0, 0), inside the border.
        std::int32_t stride;  ///< From one row to the next.
        float side, unit;     ///< `unit` is the radiance of a texel's least step.
    };

    /// Each is nine bits of red, of green and of blue, and five of an exponent that they share.
    struct Texels {
        std::int32_t own, next_row;
    };

    /// A part of the environment, for occlusion.
    struct Patch {
        Vec3f toward;
        Color light, bounced;
    };

    /// A panorama's sun is taken out of the maps and shines as a light does, with a true highlight and a sharp shadow.
    struct Sun {
        Vec3f toward;
        Color color;
    };

    std::array<Level, level_count + 1> levels;  ///< The last is there twice, so that each has one after it.
    Buffer<Texels> texels;
    std::vector<Patch> patches;  ///< None if it is black.
    std::optional<Sun> sun;
};

}  // namespace pinhole
