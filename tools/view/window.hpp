// Opens the SDL window, passes its events on, and blits.
#pragma once

#include <optional>

#include "state/viewer.hpp"

namespace pinhole::view {

struct WindowOptions {
    std::optional<float> scale{};  ///< Pixels to a point. Left out: the screen's.
    /// Quits after so many frames of the scene, and prints what they took.
    std::optional<std::size_t> frames{};
};

/// Until the user quits. Throws Error when there is no display.
void run_window(Viewer& viewer, const WindowOptions& options);

}  // namespace pinhole::view
