// Aids to looking at a scene, which are drawn with it and never saved: guides, and one map by itself.
#pragma once

#include <optional>

#include "state/document.hpp"

namespace pinhole::view {

struct MapView {
    enum class Channel { rgb, red, green, blue, alpha };

    Texture Material::*map = &Material::texture;
    Channel channel = Channel::rgb;

    bool operator==(const MapView&) const = default;
};

/// Unlit and opaque, with a single channel as gray.
Material material_showing(const Texture& map, MapView::Channel channel);

struct Aids {
    bool grid = false, axes = false, dimensions = false;
    /// Every surface shows just this map of its own, unlit.
    std::optional<MapView> map{};

    bool operator==(const Aids&) const = default;
};

/// The side of the grid's squares: 1, 2 or 5 times a power of ten.
double grid_step(const WorldBox& box);

class Display {
public:
    /// The document's scene with the aids in it. Guides are objects after the scene's own.
    const Scene& scene(Document& document, Size size, Savings savings, const Aids& aids);

private:
    Scene scene_;
    Aids aids_;
    std::size_t objects_revision_ = 0;
};

/// Just what a row of the tree stands for, in white on a transparent background.
Scene silhouette_of(const Scene& scene, const Tree& tree, std::size_t row);

}  // namespace pinhole::view
