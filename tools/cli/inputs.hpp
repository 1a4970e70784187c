// The files that a command's INPUTs stand for, and the paths that are named after them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pinhole::cli {

struct Input {
    std::filesystem::path file;
    std::string path;  ///< What `{path}` stands for: the path below the folder that was named, or else the file's name.
    bool is_from_folder = false;
};

/// Each folder gives every scene and model under it, in the order of their paths, but for hidden ones and `left_out`.
/// Throws Error for a folder that holds none, or that cannot be read whole.
std::vector<Input> list_inputs(const std::vector<std::filesystem::path>& named, const std::filesystem::path& left_out);

/// What `{name}` stands for: the file's name without its extension.
std::string name_of(const std::filesystem::path& file);

/// Throws Error if the pattern has a `{word}` that `fill_in` does not know.
void check_fields(std::string_view pattern);
/// Replaces {name}, {path} and {frame}.
std::filesystem::path fill_in(std::string_view pattern, const Input& input, int frame);

}  // namespace pinhole::cli
