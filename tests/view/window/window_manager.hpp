// What a desktop does to an X server, and xdotool cannot.
#pragma once

#include <string>

namespace pinhole::view {

/// As a click on the window's close button does.
void ask_to_close(const std::string& display, unsigned long window);
/// As xrdb does.
void set_resources(const std::string& display, const std::string& text);

}  // namespace pinhole::view
