// The values of flags. Each function takes the whole text or throws Error, and no locale changes what it reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole::cli {

std::int64_t parse_whole(std::string_view text, std::int64_t least, std::int64_t most);
double parse_real(std::string_view text, double least, double most);
/// Two whole numbers with one of `separators` between them. `form` shows how, such as "WxH".
Vector2<int> parse_pair(std::string_view text, std::string_view separators, std::string_view form, int least, int most);
/// "transparent", "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1 with commas between them.
Color parse_color(std::string_view text);

/// In lower case, with its dot.
std::string extension_of(std::string_view path);
/// A path to write to. One whose extension promises a format other than `extensions` is refused: the file would
/// mislead, or it is a model that a shell's wildcard put after the flag.
std::string parse_output(const std::string& text, const std::vector<std::string>& extensions);

/// The position of `text` among `words`.
std::size_t parse_word(std::string_view text, const std::vector<std::string>& words);

}  // namespace pinhole::cli
