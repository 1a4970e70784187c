#pragma once

#include <filesystem>

namespace pinhole {

/// Whether the name ends as those of one of the model formats do, in any case.
bool has_model_extension(const std::filesystem::path& path);

}  // namespace pinhole
