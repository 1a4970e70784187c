#pragma once

#include <cstdint>
#include <span>

namespace pinhole {

struct WebpFacts {
    int width = 0, height = 0;
    bool has_alpha = false;
};

/// Throws Error unless the file is a still WebP.
WebpFacts facts_of_webp(std::span<const std::uint8_t> file);

}  // namespace pinhole
