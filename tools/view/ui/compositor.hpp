// Puts the picture and the panels into the window's memory, and draws only what has changed.
#pragma once

#include "state/pace.hpp"
#include "state/viewer.hpp"
#include "ui/layer.hpp"
#include "ui/sidebar.hpp"

namespace pinhole::view {

/// The parts of the window. Without a sidebar, the last two are empty.
struct Layout {
    Rect picture, body, foot;
};

class Compositor {
public:
    Compositor(Viewer& viewer, Texture glyphs, double budget_seconds);

    void advance(double seconds);
    /// The window's memory is new, and holds nothing.
    void forget();
    /// Gives the parts that it drew.
    std::vector<Rect> paint(const ImDrawData& lists, const Layout& layout, const ImageView& window);

    const FrameLog& log() const { return log_; }
    bool shows_draft() const { return pace_.shows_draft(); }
    double scene_seconds() const { return scene_seconds_; }

private:
    void paint_picture(const ImageView& target);
    void paint_sheets(ChannelOrder order);

    Viewer& viewer_;
    Texture glyphs_;
    Renderer renderer_, panel_renderer_;
    Pace pace_;
    FrameLog log_;
    Layer body_, foot_, sheets_;
    /// With these two, the scene and what floats over it can each change without the other being drawn again.
    Image sheets_image_, under_sheets_;
    std::size_t painted_revision_ = 0;
    double scene_seconds_ = 0, seconds_to_next_foot_ = 0;
};

}  // namespace pinhole::view
