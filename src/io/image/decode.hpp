#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "pinhole/image.hpp"

namespace pinhole {

/// A picture file's bytes, in any format of `load_image`. An Error names the cause alone.
Image decode_image(std::string_view bytes);

/// The name of the format, if a file that starts so is a sound picture of a kind that `decode_image` does not read.
std::optional<std::string_view> unread_image_format(std::string_view start);

/// RGBA with 16 bits a channel, top row first.
struct DeepImage {
    int width = 0, height = 0;
    std::vector<std::array<std::uint16_t, 4>> pixels{};
};

/// Nothing, unless the file is a 16-bit PNG.
std::optional<DeepImage> decode_deep_png(std::string_view bytes);

// What `decode_image` chooses among, and what they share.

inline constexpr const char* cut_short = "the file is cut short";
/// A header of a few bytes must not get a gigabyte. Only PNG and WebP pack more pixels into a byte than this allows.
void check_claim(int width, int height, std::string_view bytes);

Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_webp(std::string_view bytes);

}  // namespace pinhole
