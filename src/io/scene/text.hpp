// The scene file's dealings with plain text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pinhole::scene_file {

/// As a TOML string. It holds no control characters, so it is also safe to print.
std::string in_quotes(std::string_view text);

/// The same for a message, which shows only the start of a long text.
std::string excerpt(std::string_view text);

/// The word that takes the fewest edits to reach, and the first such. There is at least one word.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> words);

/// The first line on which TOML's dotted keys and brackets nest past the limit. The parser would overflow its stack.
std::optional<std::uint32_t> line_nested_too_deep(std::string_view text);

/// Whether a TOML text has a comment.
bool has_comment(std::string_view text);

}  // namespace pinhole::scene_file
