// The materials of an MTL file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {

/// Declares every picture that the text names, also those that are not drawn.
void mention_pictures(const Text& text, const std::filesystem::path& folder, Source& source);

/// Reads up to the next `newmtl`, and adds the material's pictures.
Surface read_material(Scanner& lines, std::vector<Picture>& pictures, const std::string& folder);

}  // namespace pinhole::model
