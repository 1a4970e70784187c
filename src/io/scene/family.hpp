#pragma once

#include <span>

#include "io/scene/description.hpp"

namespace pinhole::scene_file {

/// Turns the description's parent names into the objects' parent indices. Throws Error for a name that no object or
/// several have, for a circle of parents and for a line of them past the limit.
void link_parents(const SceneDescription& description, std::span<Object> objects);

/// Whether the object or one of its ancestors is in screen space.
bool is_on_screen(std::span<const Object> objects, std::size_t index);

}  // namespace pinhole::scene_file
