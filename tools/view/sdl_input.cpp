#include "sdl_input.hpp"

#include <array>
#include <optional>

namespace pinhole::view {
namespace {

std::optional<Key> key_of(const SDL_Keysym& key) {
    // By their place, since some layouts put other signs on the digits' keys.
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return Key{'1' + key.scancode - SDL_SCANCODE_1};
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_9) return Key{'1' + key.sym - SDLK_KP_1};
    switch (key.sym) {
        case SDLK_LEFT: return Key::left;
        case SDLK_RIGHT: return Key::right;
        case SDLK_UP: return Key::up;
        case SDLK_DOWN: return Key::down;
        case SDLK_PAGEUP: return Key::page_up;
        case SDLK_PAGEDOWN: return Key::page_down;
        case SDLK_HOME: return Key::home;
        case SDLK_END: return Key::end;
        case SDLK_RETURN:
        case SDLK_KP_ENTER: return Key::enter;
        case SDLK_ESCAPE: return Key::escape;
        case SDLK_TAB: return (key.mod & (KMOD_ALT | KMOD_GUI)) == 0 ? std::optional(Key::tab) : std::nullopt;
        case SDLK_BACKSPACE: return Key::backspace;
        case SDLK_DELETE: return Key::erase;
        case SDLK_F12: return Key::f12;
        default: break;
    }
    if (key.sym >= ' ' && key.sym <= '~') return Key{key.sym};
    // A layout without Latin letters.
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return Key{'a' + key.scancode - SDL_SCANCODE_A};
    return std::nullopt;
}

}  // namespace

void pass_key(const SDL_KeyboardEvent& event, App& app) {
    app.handle(Modifiers{.shift = (event.keysym.mod & KMOD_SHIFT) != 0,
                         .control = (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0});
    const std::optional<Key> key = key_of(event.keysym);
    if (key) app.handle(event.state == SDL_PRESSED ? Event{KeyPress{*key, event.repeat != 0}} : KeyRelease{*key});
}

void pass_button(const SDL_MouseButtonEvent& event, App& app) {
    if (event.button > SDL_BUTTON_RIGHT) return;
    const Button button = std::array{Button::left, Button::middle, Button::right}[event.button - SDL_BUTTON_LEFT];
    app.handle(PointerMove{Vec2{1.0 * event.x, 1.0 * event.y}});
    app.handle(event.state == SDL_PRESSED ? Event{ButtonPress{button}} : ButtonRelease{button});
    // A drag goes on outside the window.
    SDL_CaptureMouse(SDL_GetMouseState(nullptr, nullptr) != 0 ? SDL_TRUE : SDL_FALSE);
}

}  // namespace pinhole::view
