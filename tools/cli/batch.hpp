// Many pictures on all cores. Only the scenes being drawn are in memory, and a bad input does not stop the others.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "outputs.hpp"
#include "settings.hpp"

namespace pinhole::cli {

struct Job {
    std::size_t input;  ///< An index into Settings::inputs.
    int frame;          ///< Counted from the first of the run.
    const Scene& scene;
    Renderer& renderer;
};

/// Calls `work` for `frames` frames of each input, from many threads and roughly in order. An error is printed and ends
/// that input. Returns each input's error, or an empty string for one that had none.
std::vector<std::string> run_batch(const Settings& settings, int frames, Outputs& outputs,
                                   const std::function<void(const Job&)>& work);

inline bool drew_nothing(const Renderer& renderer) { return renderer.stats().drawn + renderer.stats().strokes == 0; }

/// What `{name}` stands for, and what a golden image is called: the file's name without its extension.
std::string name_of(const std::filesystem::path& input);

}  // namespace pinhole::cli
