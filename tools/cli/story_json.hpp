#pragma once

#include "json.hpp"
#include "pinhole/explain.hpp"

namespace pinhole::cli {

/// The keys are the members of the structs in explain.hpp. What is absent or not finite is null.
nlohmann::ordered_json to_json(const Explanation& told);

}  // namespace pinhole::cli
