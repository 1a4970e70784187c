// Jobs at the edges of what a renderer is asked to do.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pinhole/render.hpp"

namespace pinhole::race {

/// What is timed. Anything that it needs has been made beforehand.
using Job = std::function<void(Renderer& renderer, int frame)>;

struct StressCase {
    std::string name;
    std::string unit;  ///< What `size` counts.
    int size;          ///< The smaller of the two that are run.
    Job (*prepare)(int size);
};

/// Frame after frame of one scene.
Job frames_of(Scene scene);

/// Of geometry and output.
std::vector<StressCase> stress_cases();
/// Of light, materials and skins.
std::vector<StressCase> stress_looks();

/// A small frame with a bit of everything, and with a mesh and an image that are made anew each time.
Job everything_at_once();

}  // namespace pinhole::race
