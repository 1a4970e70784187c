#pragma once

#include <string_view>

#include "pinhole/image.hpp"

namespace pinhole {

/// A picture file's bytes, in any format of `load_image`. An Error names the cause alone.
Image decode_image(std::string_view bytes);

Image decode_webp(std::string_view bytes);

}  // namespace pinhole
