// One pixel of the picture: what it shows, and why it has its color.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pinhole/explain.hpp"
#include "pinhole/render.hpp"

namespace pinhole::view {

struct Probe {
    int x = 0, y = 0;
    Explanation explanation{};
    std::vector<Chapter> chapters{};  ///< The first is the answer.
};

struct PartAt {
    std::size_t object = 0;
    std::optional<std::size_t> part{};  ///< An index into Object::parts.
};

/// What the pixel shows, if anything. Unlike Renderer::pick, it finds objects in screen space too.
std::optional<PartAt> part_at(Renderer& renderer, const Scene& scene, int x, int y, double time);

/// With lines of at most so many `columns`. Throws Error for a pixel outside the picture.
Probe probe_pixel(const Scene& scene, int x, int y, double time, std::size_t columns);

}  // namespace pinhole::view
