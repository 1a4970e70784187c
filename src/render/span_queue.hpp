// Spans on their way from being solved to being filled.
#pragma once

#include <algorithm>
#include <array>

#include "render/draw_list.hpp"

namespace pinhole {

/// The samples of one scanline that one face covers.
struct Span {
    std::int32_t face;
    std::int32_t start;  ///< Its first sample's place in a VisibilityBuffer.
    std::int32_t length;
    float right_of_top;  ///< Subpixels from the face's top corner to the first sample.
    float below_top;     ///< The nearness on this scanline below that corner.
};

/// On SIMD lanes, many spans are solved at once and wait here, one in each slot.
struct alignas(64) SpanQueue {
    /// Faces up to this many scanlines tall are scanned side by side.
    static constexpr int short_face = 48;
    /// With more slots than this in use it is filled. There is room beyond for a group of short faces or a tall one.
    static constexpr int many = 192;
    static constexpr int slots = many + std::max(TileGrid::most_scanlines, (short_face * most_lanes)) + most_lanes;

    struct Counts {
        int slots = 0, to_fill = 0;
    };

    /// A span is filled from place `at` of a VisibilityBuffer, and covers the samples between `before` and `end`.
    std::array<std::int32_t, slots> face, at, before, end;
    std::array<float, slots> right_of_top, below_top, per_x, nearest;  ///< For `nearness_along`.
    std::array<std::int32_t, slots> to_fill;                           ///< The slots that have a span.
    Counts counts;
};

}  // namespace pinhole
