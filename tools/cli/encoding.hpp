// The kinds of file that `pinhole render` writes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pinhole/render.hpp"

namespace pinhole::cli {

using Bytes = std::vector<std::uint8_t>;

enum class Format { png, jpeg, webp, rgba };

Format parse_format(const std::string& text);
/// What the path's extension promises, or else what was asked for, or else PNG. Throws Error if the two disagree.
Format format_for(const std::string& path, std::optional<Format> asked_for);

/// For any format but `rgba`, which is the image's own memory.
Bytes encode(const Image& image, Format format, std::optional<int> quality);

Bytes encode_depth(const Survey& survey);
Bytes encode_ids(const Survey& survey);
Bytes encode_normals(const Survey& survey);

}  // namespace pinhole::cli
