#pragma once

#include <optional>
#include <string_view>

#include "pinhole/image.hpp"

namespace pinhole {

/// A picture file's bytes, in any format of `load_image`. An Error names the cause alone.
Image decode_image(std::string_view bytes);

/// The name of the format, if a file that starts so is a sound picture of a kind that `decode_image` does not read.
std::optional<std::string_view> unread_image_format(std::string_view start);

/// Fills an image of the PNG's size if the file is laid out as `encode_png` does it. Golden images are, and libdeflate
/// reads them in a fraction of libpng's time.
bool decode_own_png(std::string_view png, Image& image);

Image decode_webp(std::string_view bytes);

}  // namespace pinhole
