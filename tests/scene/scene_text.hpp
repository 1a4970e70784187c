#pragma once

#include <doctest/doctest.h>

#include "io/scene/loader.hpp"

namespace pinhole::test {

inline Scene scene_of(const std::string& text, const LoadOptions& options = {}) {
    return SceneLoader(options).build(parse_description(text, "s.toml"));
}

/// The message with which the text is refused.
inline std::string mistake_in(const std::string& text, const LoadOptions& options = {}) {
    try {
        scene_of(text, options);
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing";
}

}  // namespace pinhole::test
