// The scenes of the race.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "models.hpp"

namespace pinhole::race {

/// OpenGL leaves lines, mip levels and rounding partly to the driver, so two right pictures differ a little.
struct Agreement {
    int levels = 2;         ///< A pixel differs when a channel is further off than this.
    double percent = 0.05;  ///< So many pixels may differ.
    bool blurred = false;   ///< For lines, glints and shadows, which may lie a pixel or two apart.
};

struct Workload {
    std::string name, stresses;
    /// Its objects have no parents, and differ only in mesh, place and color.
    std::function<Scene(Random& random, const std::filesystem::path& figure_file)> make;
    Agreement agreement{};
};

std::vector<Workload> workloads();

}  // namespace pinhole::race
