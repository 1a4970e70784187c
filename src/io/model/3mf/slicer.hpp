// What PrusaSlicer, Bambu Studio and OrcaSlicer keep beside the 3MF's own parts: which shapes are printed, and in
// which filaments.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "io/model/3mf/package.hpp"

namespace pinhole::model::three_mf {

/// Filaments count from 1. This stands for that of whatever is above: of the part, the object, or else the first.
inline constexpr std::size_t inherited_filament = 0;

/// A piece of an object: for Prusa a range of its triangles, and for the others one of its components.
struct Volume {
    std::size_t first_triangle = 0, last_triangle = 0, component = 0;
    bool printed = true;  ///< Modifiers, negative volumes, and support blockers and enforcers are not.
    std::size_t filament = inherited_filament;
};

struct ObjectSettings {
    std::size_t filament = inherited_filament;
    std::vector<Volume> ranges{}, components{};
};

struct Project {
    std::map<std::size_t, ObjectSettings> objects{};  ///< By their ids in the root part.
    std::vector<Color> filaments{};
};

Project read_project(Package& package);

using Corners = std::array<Vec3, 3>;

/// Calls `visit` with each of the smaller triangles into which `paint` cuts a triangle, and its filament.
void for_each_painted(const Corners& triangle, std::string_view paint,
                      const std::function<void(const Corners&, std::size_t)>& visit);

}  // namespace pinhole::model::three_mf
