#pragma once

#include <cstdint>
#include <vector>

#include "geometry/buffer.hpp"
#include "pinhole/image.hpp"

namespace pinhole {

/// A texture at its own size, half of that, and so on down to one texel. Rows run from the bottom up. Each level has
/// a border of one texel, filled as its wrap modes say, so that filtering never has to wrap an index.
struct Mipmaps {
    struct alignas(16) Level {
        std::int32_t first;   ///< The index of texel (0, 0), inside the border.
        std::int32_t stride;  ///< From one row to the next.
        float width, height;
    };

    /// Each texel is kept with the one above it, so that the four around any point are 16 bytes in a row. That doubles
    /// the memory, and halves the loads of filtering.
    struct Texels {
        Pixel own, above;
    };

    std::vector<Level> levels;  ///< The last is there twice, so that each has one after it.
    Buffer<Texels> texels;
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool opaque = true;
};

/// The texture as if every alpha were 1, for an opaque face or a map of data: there a texel that cannot be seen still
/// counts toward the smaller levels.
const Mipmaps& without_alpha(const Texture& texture);
/// Whether that is ready, so that asking for it costs nothing.
bool is_loaded(const Texture& texture);

}  // namespace pinhole
