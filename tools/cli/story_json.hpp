#pragma once

#include <string>

#include "pinhole/explain.hpp"

namespace pinhole::cli {

/// One line. The keys are the names of the structs' members; what is left out or not finite is null.
std::string to_json(const Explanation& told);

}  // namespace pinhole::cli
