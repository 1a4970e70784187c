// One pixel of the picture, and why it has its color.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pinhole/render.hpp"

namespace pinhole::view {

struct Probe {
    struct Section {
        std::string title;
        std::vector<std::string> lines;
    };
    struct Corner {
        std::string name;
        Vec2 at;
    };
    struct Segment {
        Vec2 from, to;
    };

    int x = 0, y = 0;
    Pixel color{};
    std::string text{};               ///< All of it, as `pinhole explain` prints it.
    std::vector<Section> sections{};  ///< The first is the answer.

    // Of the nearest face that shows there, if any does, in pixels.
    std::vector<Vec2> outline{};
    std::vector<Corner> corners{};
    std::optional<Segment> normal{}, to_light{}, span{};
};

struct PartAt {
    std::size_t object = 0;
    std::optional<std::size_t> part{};  ///< An index into Object::parts.
};

/// What the pixel shows, if anything.
std::optional<PartAt> part_at(Renderer& renderer, const Scene& scene, int x, int y, double time);

/// Throws Error for a pixel outside the picture.
Probe probe_pixel(const Scene& scene, int x, int y, double time);

}  // namespace pinhole::view
