#include "pinhole/image.hpp"

#include <string>

#include "image/image_size.hpp"
#include "system/machine.hpp"

namespace pinhole {

// Aligned `new` would do, but glibc cannot reuse such a block for another of the same size, so a loop over pictures
// grows without bound. The step up to the line is kept in the byte before it.
void* allocate_on_line(std::size_t bytes) {
    constexpr std::size_t line = 64;
    auto* block = static_cast<std::uint8_t*>(::operator new(bytes + line));
    os::ask_for_huge_pages(block, bytes);
    const std::size_t step = line - reinterpret_cast<std::uintptr_t>(block) % line;
    block[step - 1] = static_cast<std::uint8_t>(step);
    return block + step;
}

void release_on_line(void* memory) {
    auto* start = static_cast<std::uint8_t*>(memory);
    ::operator delete(start - start[-1]);
}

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
