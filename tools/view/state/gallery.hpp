// What the viewer can open: the scenes that are built into it, and files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/scene/loader.hpp"

namespace pinhole::view {

struct Source {
    std::filesystem::path path;
    bool built_in = false;

    /// A file's name, or a built-in scene's without the extension.
    std::string name() const;
    /// The comment at the head of a built-in scene, as one line.
    std::string caption() const;
    bool operator==(const Source&) const = default;
};

const MemoryFiles& built_in_files();
Source playground();
/// The demo, the playground, and then the rest by name.
std::vector<Source> gallery();

}  // namespace pinhole::view
