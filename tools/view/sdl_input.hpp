// From SDL's keys and buttons to our events.
#pragma once

#include <SDL.h>

#include "ui/app.hpp"

namespace pinhole::view {

void pass_key(const SDL_KeyboardEvent& event, App& app);
void pass_button(const SDL_MouseButtonEvent& event, App& app);

}  // namespace pinhole::view
