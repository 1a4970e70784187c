#pragma once

#include "pinhole/io.hpp"

namespace pinhole {

/// For a scene or model that failed to load, and so could not say which files it names. Adds to the report whatever in
/// its bytes looks like the name of a picture, material file or model, and does the same within those. It errs toward
/// too many, and throws no Error.
void salvage_names(const std::filesystem::path& input, const LoadOptions& options, LoadReport& report);

}  // namespace pinhole
