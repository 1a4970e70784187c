// The column at the right of the window: the scene's menu, the panels, and the frame time at its foot.
#pragma once

#include <array>

#include "state/viewer.hpp"
#include "ui/tree_panel.hpp"

namespace pinhole::view {

/// What the last frames took.
class FrameLog {
public:
    void add(float milliseconds, const FrameStats& stats, bool is_draft);
    /// The plot and the counts.
    void draw() const;

private:
    static constexpr std::size_t length = 120;
    std::array<float, length> milliseconds_{};
    std::size_t frames_ = 0;
    FrameStats stats_;
    bool is_draft_ = false;
};

class Sidebar {
public:
    static int width();
    /// An explanation needs more room than the panels.
    static int width_to_explain(int window_width);
    static int foot_height();

    void draw_body(Viewer& viewer, const Rect& area);
    static void draw_foot(const FrameLog& log, const Rect& area);

private:
    void draw_panels(Viewer& viewer);

    int tab_ = 0, light_ = 0;
    TreePanel tree_;
};

}  // namespace pinhole::view
