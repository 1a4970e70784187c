// Pinhole's own font: each glyph is the path of a round pen, and all are equally wide.
#pragma once

#include <string_view>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole::font {

// A glyph's own units, with y up from the baseline.
inline constexpr double width = 8;
inline constexpr double descender = -4, x_height = 10, cap_height = 14, ascender = 19;

/// A straight piece of the pen's path.
struct Segment {
    Vec2 from, to;
};

/// The bytes of the first character of some UTF-8, with any accent that follows it. The text is not empty.
std::string_view first_character(std::string_view text);

/// For such a character. One that the font lacks is a box.
std::vector<Segment> segments_of(std::string_view character);

}  // namespace pinhole::font
