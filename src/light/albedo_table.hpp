// How much of an even light from all around each lobe sends to the eye. No formula gives that, so it is summed once.
#pragma once

#include <array>

namespace pinhole {

struct AlbedoTable {
    static constexpr int roughnesses = 32, cosines = 16;
    /// For a roughness and the n . v at the start of a step: two numbers, each with its rise over the step.
    using Cells = std::array<std::array<float, 4>, std::size_t{roughnesses} * cosines>;

    /// Karis's split sum (2013): the lobe gives first * its color head on + second * its color at a grazing angle.
    Cells specular;
    Cells sheen;  ///< Only the first.
};

const AlbedoTable& albedo_table();

}  // namespace pinhole
