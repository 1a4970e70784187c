#include "sdl_video.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "pinhole/basics.hpp"

namespace pinhole::view {
namespace {

bool driver_is(std::string_view name) { return name == SDL_GetCurrentVideoDriver(); }

/// The others scale a window themselves, and take its pixels only by way of a GPU's texture.
bool takes_plain_pixels() { return driver_is("x11") || driver_is("windows"); }

}  // namespace

Video::Video() {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // With RandR, SDL's DPI is the panel's own density. Without, it is the scale that the desktop's user chose.
    SDL_SetHint(SDL_HINT_VIDEO_X11_XRANDR, "0");
    // Closing the window asks about unsaved edits first.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    const bool has_video = SDL_Init(SDL_INIT_VIDEO) == 0;
    // With no display SDL falls back on a driver that shows nothing. That is of use only to one who asks for it.
    if (!has_video || (SDL_getenv("SDL_VIDEODRIVER") == nullptr && (driver_is("offscreen") || driver_is("dummy")))) {
        SDL_Quit();
        throw Error("there is no display to open a window on; `pinhole render INPUT -o picture.png` draws without one");
    }
    // Otherwise SDL blits through OpenGL, which loads a driver and often a compiler with it.
    if (takes_plain_pixels()) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Video::~Video() { SDL_Quit(); }

float screen_scale() {
    float dots_an_inch = 96;
    if (takes_plain_pixels()) SDL_GetDisplayDPI(0, nullptr, &dots_an_inch, nullptr);
    // Desktops scale in quarters. Where none is set, the X server's own figure lies anywhere between.
    return std::clamp(std::floor(dots_an_inch / 24 + 0.25F) / 4, 1.0F, 4.0F);
}

}  // namespace pinhole::view
