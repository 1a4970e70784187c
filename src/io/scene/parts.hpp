// Which parts of a model an [[object.part]] means.
#pragma once

#include <vector>

#include "io/scene/description.hpp"

namespace pinhole::scene_file {

/// Indices into the object's parts, in order. Throws Error if there is none.
std::vector<std::size_t> parts_meant_by(const PartDescription& given, const Object& object);

}  // namespace pinhole::scene_file
