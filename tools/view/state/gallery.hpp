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
/// The files, with each folder replaced by the scenes and models under it. Throws Error for a folder that has none.
std::vector<Source> sources_in(const std::vector<std::filesystem::path>& paths);
/// A link that leads nowhere is taken too.
bool is_taken(const std::filesystem::path& path);

}  // namespace pinhole::view
