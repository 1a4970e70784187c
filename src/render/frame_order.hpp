// The painter's order over a whole frame. Tiles sort only their own faces; this is for stopping part-way, and for
// telling a face's place.
#pragma once

#include <optional>
#include <vector>

#include "render/frame.hpp"

namespace pinhole {

struct Places {
    std::vector<std::size_t> before;  ///< For each face asked about, how many come before it.
    std::size_t total;                ///< How many faces there are that are not culled.
};

Places places_of(const Frame& frame, const std::vector<PaintOrder>& faces);

/// The last face to be painted when only `count` are, or nothing if there are no more than that.
std::optional<PaintOrder> last_to_paint(const Frame& frame, std::size_t count);

}  // namespace pinhole
