// Tells Dear ImGui of the mouse and the keys. Its way of hearing of keys changed on the way to version 1.89.
#pragma once

#include "state/events.hpp"

namespace pinhole::view {

void set_up_input();
void pass_on(const Event& event);

}  // namespace pinhole::view
