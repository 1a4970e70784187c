// The words for a story's enumerations, in its text and in JSON.
#pragma once

#include <array>
#include <string_view>

#include "pinhole/explain.hpp"

namespace pinhole::story {

constexpr std::string_view word_for(Primitive primitive) {
    return std::array{"face", "line", "point"}.at(static_cast<std::size_t>(primitive));
}

constexpr std::string_view word_for(Fate fate) {
    return std::array{"visible", "blended", "hidden", "culled", "missed"}.at(static_cast<std::size_t>(fate));
}

constexpr std::string_view word_for(Cause cause) {
    constexpr std::array words{
        "none",        "faces_away",   "faces_eye",         "turned_over", "covered", "not_yet_painted",
        "transparent", "outside_clip", "before_near_plane", "behind_eye",  "beside"};
    return words.at(static_cast<std::size_t>(cause));
}

}  // namespace pinhole::story
