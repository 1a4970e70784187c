// The pipeline switched on only so far, as the settings that each stage stands for.
#pragma once

#include <array>
#include <string_view>

#include "pinhole/scene.hpp"

namespace pinhole {

struct StageSwitches {
    std::string_view name;
    Draw draw;
    Visibility visibility;
    Cull cull;
    bool lit;  ///< Before this, shading is unlit and there are no shadows.
};

/// In the order of Stage. Unlit faces of one color would merge, so until there is light they have their edges.
inline constexpr std::array<StageSwitches, 6> stage_switches{{
    {"points", Draw::points, Visibility::unsorted, Cull::none, false},
    {"wire", Draw::wire, Visibility::unsorted, Cull::none, false},
    {"unsorted", Draw::fill_and_wire, Visibility::unsorted, Cull::none, false},
    {"sorted", Draw::fill_and_wire, Visibility::painter, Cull::none, false},
    {"culled", Draw::fill_and_wire, Visibility::painter, Cull::back, false},
    {"lit", Draw::fill, Visibility::painter, Cull::back, true},
}};

/// For a mesh that is shown as its vertices. Single pixels are easy to miss.
inline constexpr float stage_point_size = 3;

}  // namespace pinhole
