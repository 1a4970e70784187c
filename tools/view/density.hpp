#pragma once

namespace pinhole::view {

/// The desktop's pixels to a point, from 1 to 4.
float desktop_scale();

}  // namespace pinhole::view
