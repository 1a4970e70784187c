// Desktops announce the scale that their user chose as Xft.dpi. SDL 2 reports the panel's physical density instead.
#include "density.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <cstdlib>

namespace pinhole::view {

float desktop_scale() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return 1;
    const char* setting = XGetDefault(display, "Xft", "dpi");
    const long dots_an_inch = setting != nullptr ? std::strtol(setting, nullptr, 10) : 96;
    XCloseDisplay(display);
    return std::clamp(static_cast<float>(dots_an_inch) / 96, 1.0F, 4.0F);
}

}  // namespace pinhole::view
