#pragma once

#include "state/viewer.hpp"

namespace pinhole::view {

/// If a pixel is being explained: marks it, outlines its face, and shows the text on the far side of the picture.
void draw_explanation(Viewer& viewer);

}  // namespace pinhole::view
