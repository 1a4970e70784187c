// What the user does, in no window system's terms. Positions are in the window's pixels.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "pinhole/basics.hpp"

namespace pinhole::view {

/// A key that types a character is that character, in lower case. The others are named.
enum class Key {
    space = ' ',
    left = 256,
    right,
    up,
    down,
    page_up,
    page_down,
    home,
    end,
    enter,
    escape,
    tab,
    backspace,
    erase,
    f12,
};

struct Modifiers {
    bool shift = false, control = false;
};

struct KeyPress {
    Key key;
    bool repeat = false;  ///< Sent again because the key is held.
};
struct KeyRelease {
    Key key;
};
struct Typed {
    std::string text;
};

enum class Button { left, right, middle };

struct PointerMove {
    Vec2 to;
};
struct ButtonPress {
    Button button;
};
struct ButtonRelease {
    Button button;
};
struct Wheel {
    double notches;  ///< Away from the user is positive.
};

struct Drop {
    std::vector<std::filesystem::path> files;
};
/// Keys that are held now will be released unseen.
struct FocusLost {};

using Event = std::variant<Modifiers, KeyPress, KeyRelease, Typed, PointerMove, ButtonPress, ButtonRelease, Wheel, Drop,
                           FocusLost>;

/// Makes one visitor of several lambdas.
template <class... Handlers>
struct Cases : Handlers... {
    using Handlers::operator()...;
};
template <class... Handlers>
Cases(Handlers...) -> Cases<Handlers...>;

}  // namespace pinhole::view
