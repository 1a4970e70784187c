// Writing small models, and saying in plain text what was read from them.
#pragma once

#include <doctest/doctest.h>

#include <bit>
#include <cstring>
#include <pinhole/pinhole.hpp>
#include <string>
#include <string_view>

#include "scratch.hpp"

namespace pinhole::test {

/// A folder, and what the last load from it reported.
struct Folder : Scratch {
    LoadOptions options;
    LoadReport report;

    Model load(const std::string& name);
    Model load(const std::string& name, std::string_view bytes);
    /// The message of the Error that loading gives, or "loaded".
    std::string refusal(const std::string& name, std::string_view bytes);
};

/// Every element's corners in the model's space, as "0 0 0, 1 0 0, 0 1 0; ...".
std::string corners_of(const Model& model);
/// The uv at each corner of the part, as "0 0, 1 0, ...", to three decimals.
std::string uvs_of(const Part& part);
/// The unlit picture of the model from the front, filling -1..1, on a transparent ground.
Image front_of(const Model& model, int side = 8);

/// Red and green above blue and yellow.
Image four_colors();
std::string as_text(const std::vector<std::uint8_t>& bytes);
std::string replaced(std::string text, std::string_view old_text, std::string_view new_text);
std::string as_utf16(std::string_view ascii);

template <class... Numbers>
std::string little_endian(Numbers... numbers) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    return bytes;
}

inline constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, yellow{255, 255, 0, 255};

}  // namespace pinhole::test

#define CHECK_SAYS(message, part) CHECK(doctest::String(std::string(message).c_str()) == doctest::Contains(part))
