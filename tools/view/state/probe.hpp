// One pixel of the picture, and why it has its color.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pinhole/scene.hpp"

namespace pinhole::view {

struct Probe {
    int x = 0, y = 0;
    Pixel color{};
    std::string text{};
    /// Of the nearest face that shows there, if any does.
    std::optional<std::size_t> object{};
    std::vector<Vec2> outline{};
};

/// Throws Error for a pixel outside the picture.
Probe probe_pixel(const Scene& scene, int x, int y, double time);

}  // namespace pinhole::view
