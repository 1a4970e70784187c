#pragma once

namespace pinhole {

/// Throws Error unless both sides are from 1 to limits::image_side.
void check_image_size(int width, int height);

}  // namespace pinhole
