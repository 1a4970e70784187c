// Walks over all of a mesh's vectors. They go a few at a time, as plain floats, which a compiler turns into lanes.
#pragma once

#include <span>

#include "pinhole/basics.hpp"

namespace pinhole {

struct Box {
    Vec3f low{}, high{};
};

Box box_around(std::span<const Vec3f> positions);

bool all_are_finite(std::span<const Vec3f> vectors);

}  // namespace pinhole
