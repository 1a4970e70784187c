#include "pinhole/image.hpp"

#include <string>

#include "render/image_size.hpp"

namespace pinhole {

void check_image_size(int width, int height) {
    if (width >= 1 && height >= 1 && width <= limits::image_side && height <= limits::image_side) return;
    throw Error("a picture cannot be " + std::to_string(width) + "x" + std::to_string(height) +
                ": each side must be from 1 to the limit of " + std::to_string(limits::image_side) + " pixels");
}

Image::Image(int width, int height, Pixel fill) : width_(width), height_(height) {
    check_image_size(width, height);
    pixels_.assign(static_cast<std::size_t>(width) * height, fill);
}

}  // namespace pinhole
