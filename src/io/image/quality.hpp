#pragma once

#include <string>

#include "pinhole/basics.hpp"

namespace pinhole {

inline void check_quality(int quality) {
    if (quality < 1 || quality > 100) throw Error("a quality runs from 1 to 100, not " + std::to_string(quality));
}

}  // namespace pinhole
