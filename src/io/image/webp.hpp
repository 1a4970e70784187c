#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pinhole/image.hpp"

namespace pinhole {

/// libwebp's lossless levels, of 9. The lowest is twice as quick as the next. It packs a plain ground badly, but a
/// frame of an animation has little of that.
enum class WebpEffort { frame = 0, still = 1 };

std::vector<std::uint8_t> encode_webp(const Image& image, std::optional<int> quality, WebpEffort effort);

struct WebpFacts {
    int width = 0, height = 0;
    bool has_alpha = false;
};

/// Throws Error unless the file is a still WebP.
WebpFacts facts_of_webp(std::span<const std::uint8_t> file);

}  // namespace pinhole
