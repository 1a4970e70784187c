// What the mouse and the keys do in the picture.
#pragma once

#include <array>
#include <optional>

#include "state/events.hpp"
#include "state/viewer.hpp"

namespace pinhole::view {

class Controls {
public:
    explicit Controls(Viewer& viewer) : viewer_(viewer) {}

    void handle(const Event& event);
    /// Walks for as long as arrow keys were held.
    void advance(double seconds);
    bool is_walking() const;

private:
    void press(const KeyPress& key_press);
    void command(Key key);
    void turn_wheel(double notches);
    void steer(Key key, Document& document);
    void hold(Key key, bool is_held);
    void move_pointer(const Vec2& to);
    void release(Button button);
    Camera& camera() { return viewer_.document()->looking().camera; }

    Viewer& viewer_;
    Modifiers modifiers_;
    std::array<bool, 4> arrows_{};  ///< Left, right, up and down.
    Vec2 pointer_{-1, -1};
    std::optional<Button> held_;
    bool dragging_ = false;
    Vec2 anchor_{};                   ///< Where the button went down, or the drag has got to.
    std::optional<Vec2> last_click_;  ///< While another there would make a double click.
    double seconds_since_click_ = 0;
};

}  // namespace pinhole::view
