// Many pictures on all cores. Only the scenes being drawn are in memory, and a bad input does not stop the others.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "inputs.hpp"
#include "loading.hpp"
#include "outputs.hpp"

namespace pinhole::cli {

struct Job {
    std::size_t input;  ///< An index into the inputs.
    int frame;          ///< Counted from the first of the run.
    const Loaded& loaded;
    const InputLoader& loader;
    Renderer& renderer;
    /// Calls a function once the input's earlier frames have had their turn. For a Plan that `takes_turns`.
    std::function<void(const std::function<void()>&)> in_turn;
};

struct Plan {
    int frames = 1;  ///< For each input.
    bool takes_turns = false;
    /// Is called from many threads, roughly in order. False counts the input as failed, though it had no error.
    std::function<bool(const Job&)> work;
};

/// An error is printed and ends that input. Returns each input's error, or an empty string for one that had none.
std::vector<std::string> run_batch(const Settings& settings, const std::vector<Input>& inputs, Outputs& outputs,
                                   const Plan& plan);

void check_picture_limit(std::size_t pictures);

inline bool drew_nothing(const Renderer& renderer) { return renderer.stats().drawn + renderer.stats().strokes == 0; }

}  // namespace pinhole::cli
