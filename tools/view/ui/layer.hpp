// Has Pinhole draw Dear ImGui's triangles, as objects in screen space.
#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "pinhole/render.hpp"
#include "state/display.hpp"

namespace pinhole::view {

/// A map that a panel shows.
struct PanelPicture {
    Texture map{};
    MapView::Channel channel = MapView::Channel::rgb;
};

/// What Dear ImGui's triangles show.
struct PanelTextures {
    const Texture& glyphs;
    const std::vector<PanelPicture>& pictures;
};

/// The panels within one rectangle of the window. They are drawn again only when they have changed.
class Layer {
public:
    /// Takes those of the lists that reach into `area`. Gives whether they differ from the ones it had.
    bool take(const ImDrawData& data, const PanelTextures& textures, const Rect& area);
    /// The part of the area that the lists cover. It may be empty.
    const Rect& covered() const { return covered_; }
    /// Draws the lists of the last `take`, which must still be alive, into memory that stands for `area`.
    void draw(Renderer& renderer, const PanelTextures& textures, Color background, const Rect& area,
              const ImageView& target) const;
    void forget() { fingerprint_.reset(); }

private:
    std::vector<const ImDrawList*> lists_;
    Rect covered_;
    std::optional<std::size_t> fingerprint_;
};

}  // namespace pinhole::view
