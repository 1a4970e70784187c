// Puts the picture and the panels into the window's memory, and draws only what has changed.
#pragma once

#include "state/pace.hpp"
#include "state/viewer.hpp"
#include "ui/layer.hpp"
#include "ui/sidebar.hpp"

namespace pinhole::view {

/// The parts of the window. Without a sidebar, all but the first are empty.
struct Layout {
    Rect picture, body, foot, bar;
};

class Compositor {
public:
    /// `pictures` are those that the panels show in each frame.
    Compositor(Viewer& viewer, Texture glyphs, const std::vector<PanelPicture>& pictures, double budget_seconds);

    void advance(double seconds);
    /// The window's memory is new, and holds nothing.
    void forget();
    /// Gives the parts that it drew.
    std::vector<Rect> paint(const ImDrawData& lists, const Layout& layout, const ImageView& window);

    const FrameLog& log() const { return log_; }
    Pace& pace() { return pace_; }
    double scene_seconds() const { return scene_seconds_; }

private:
    void paint_picture(const ImageView& target, bool has_changed);
    /// Gives whether the draft was any cheaper than the full picture.
    bool draw_scene(const ImageView& target, const Draft& draft);
    void paint_sheets(ChannelOrder order);

    Viewer& viewer_;
    Texture glyphs_;
    PanelTextures textures_;
    Renderer panel_renderer_, mask_renderer_;
    Pace pace_;
    FrameLog log_;
    Layer body_, foot_, bar_, sheets_;
    Image small_;  ///< A draft with fewer pixels than the window.
    /// With these two, the scene and what floats over it can each change without the other being drawn again.
    Image sheets_image_, under_sheets_;
    std::size_t painted_revision_ = 0;
    std::optional<std::size_t> outlined_row_;
    double painted_time_ = 0, scene_seconds_ = 0, seconds_to_next_foot_ = 0;
};

}  // namespace pinhole::view
