// What is drawn over the picture: the axes, the dimensions, and what an explanation speaks of.
#pragma once

#include <array>
#include <string>

#include "state/viewer.hpp"

namespace pinhole::view {

/// The lengths along x, y and z, which are the model's own for a lone one that stands on its z axis.
std::array<double, 3> dimensions_of(const Document& document, const WorldBox& box);

void draw_marks(Viewer& viewer);

}  // namespace pinhole::view
