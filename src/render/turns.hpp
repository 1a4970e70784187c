// The painter's order over a whole frame. Tiles sort only their own faces; this is for stopping part-way, and for
// telling a face's place.
#pragma once

#include <optional>
#include <vector>

#include "render/frame.hpp"

namespace pinhole {

/// A turn for each face that is not culled, unsorted. A polygon has that of its last triangle.
std::vector<Turn> turns_of(const Frame& frame);

/// The turn of the last face to be painted when only `count` are, or nothing if there are no more than that.
std::optional<Turn> last_turn_of(const Frame& frame, std::size_t count);

}  // namespace pinhole
