#include "state/controls.hpp"

#include <cmath>

#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

constexpr double degrees_across_the_height = 240;
constexpr double zoom_a_notch = 0.88;
/// Of the distance to the target.
constexpr double walk_a_second = 0.6;
/// Even a tap that is over before the next frame walks this long.
constexpr double seconds_of_a_tap = 1.0 / 60;
/// A hand shakes a little in a click.
constexpr double pixels_of_a_click = 3;
constexpr double seconds_of_a_double_click = 0.35;

}  // namespace

void Controls::handle(const Event& event) {
    std::visit(Cases{[&](const Modifiers& modifiers) { modifiers_ = modifiers; },
                     [&](const KeyPress& key) { press(key); }, [&](const KeyRelease& key) { hold(key.key, false); },
                     [&](const Typed&) {}, [&](const PointerMove& move) { move_pointer(move.to); },
                     [&](const ButtonPress& button) {
                         held_ = button.button;
                         dragging_ = false;
                         anchor_ = pointer_;
                     },
                     [&](const ButtonRelease& button) { release(button.button); },
                     [&](const Wheel& wheel) { turn_wheel(wheel.notches); },
                     [&](const Drop& drop) { viewer_.files.open_paths(drop.files); },
                     [&](const FocusLost&) {
                         arrows_ = {};
                         modifiers_ = {};
                     }},
               event);
}

void Controls::press(const KeyPress& key_press) {
    const Key key = key_press.key;
    const bool steps_through_history = modifiers_.control && (key == Key{'z'} || key == Key{'y'});
    if (key_press.repeat && !steps_through_history) return;
    if (modifiers_.control) return command(key);
    Document* document = viewer_.document();
    if (key == Key::escape) return viewer_.escape();
    if (key == Key{'h'}) viewer_.shows_keys = !viewer_.shows_keys;
    if (key == Key::space) viewer_.paused = !viewer_.paused;
    if (key == Key::tab) viewer_.shows_panels = !viewer_.shows_panels;
    if (key == Key::page_up || key == Key::page_down) viewer_.files.open_neighbour(key == Key::page_up ? -1 : 1);
    if (document != nullptr) steer(key, *document);
}

void Controls::command(Key key) {
    if (key == Key{'o'}) viewer_.files.ask_what_to_open();
    if (key == Key{'q'}) viewer_.files.quit();
    Document* document = viewer_.document();
    if (document == nullptr) return;
    if (key == Key{'s'}) modifiers_.shift ? viewer_.files.save_as() : viewer_.files.save();
    if (key == Key{'z'} && !modifiers_.shift) document->undo();
    if (key == Key{'y'} || (key == Key{'z'} && modifiers_.shift)) document->redo();
}

void Controls::turn_wheel(double notches) {
    if (viewer_.document() == nullptr) return;
    const Size size = viewer_.size();
    const bool is_inside = pointer_.x >= 0 && pointer_.y >= 0 && pointer_.x < size.width && pointer_.y < size.height;
    const Vec2 middle = pixel_of(viewer_.picture(), *camera().target, viewer_.time()).value_or(pointer_);
    const Vec2 from_middle = is_inside ? Vec2{pointer_.x - middle.x, pointer_.y - middle.y} : Vec2{};
    const double scale = scale_of(viewer_.picture());
    zoom(camera(), std::pow(zoom_a_notch, notches), viewer_.time(), from_middle, scale);
}

void Controls::steer(Key key, Document& document) {
    hold(key, true);
    switch (static_cast<int>(key)) {
        case static_cast<int>(Key::enter): return document.reset_camera();
        case static_cast<int>(Key::f12): return viewer_.save_picture();
        case 'f': return document.fit_camera();
        case '1': return look_from(camera(), {0, 0, 1});
        case '3': return look_from(camera(), {1, 0, 0});
        case '7': return look_from(camera(), {0, 1, 0});
        case '5': {
            Projection& projection = camera().projection;
            projection = projection == Projection::perspective ? Projection::orthographic : Projection::perspective;
            return;
        }
        case 'e': {
            std::optional<Draw>& draw = document.edit_overrides().draw;
            draw = draw == Draw::fill_and_wire ? std::nullopt : std::optional(Draw::fill_and_wire);
            return;
        }
        case 'g': {
            Aids aids = viewer_.aids();
            aids.grid = !aids.grid;
            return viewer_.set_aids(aids);
        }
        case 'x':
            if (viewer_.shows_panels) viewer_.explain(static_cast<int>(pointer_.x), static_cast<int>(pointer_.y));
            return;
        default: return;
    }
}

void Controls::hold(Key key, bool is_held) {
    if (key < Key::left || key > Key::down) return;
    arrows_[static_cast<int>(key) - static_cast<int>(Key::left)] = is_held;
    if (is_held) advance(seconds_of_a_tap);
}

bool Controls::is_walking() const { return arrows_[0] != arrows_[1] || arrows_[2] != arrows_[3]; }

void Controls::advance(double seconds) {
    if ((seconds_since_click_ += seconds) > seconds_of_a_double_click) last_click_.reset();
    if (!is_walking()) return;
    const auto steps = [&](int more, int less) { return (arrows_[more] - arrows_[less]) * walk_a_second * seconds; };
    walk(camera(), viewer_.time(), {steps(1, 0), steps(2, 3)});
}

void Controls::move_pointer(const Vec2& to) {
    pointer_ = to;
    if (!held_ || viewer_.document() == nullptr) return;
    const Vec2 moved{to.x - anchor_.x, to.y - anchor_.y};
    if (!dragging_ && std::hypot(moved.x, moved.y) <= pixels_of_a_click) return;
    dragging_ = true;
    anchor_ = to;
    if (held_ == Button::left && !modifiers_.shift) {
        const double degrees_a_pixel = degrees_across_the_height / viewer_.size().height;
        orbit(camera(), -moved.x * degrees_a_pixel, moved.y * degrees_a_pixel);
    } else {
        const double scale = scale_of(viewer_.picture());
        pan(camera(), viewer_.time(), moved, scale);
    }
}

void Controls::release(Button button) {
    if (held_ != button) return;
    held_.reset();
    const bool is_click = !dragging_ && button == Button::left && viewer_.document() != nullptr;
    if (!is_click || !viewer_.shows_panels) return;
    const bool is_second =
        last_click_ && std::hypot(anchor_.x - last_click_->x, anchor_.y - last_click_->y) <= pixels_of_a_click;
    last_click_ = anchor_;
    seconds_since_click_ = 0;
    const int x = static_cast<int>(anchor_.x), y = static_cast<int>(anchor_.y);
    is_second || viewer_.is_explaining() ? viewer_.explain(x, y) : viewer_.choose_at(x, y);
}

}  // namespace pinhole::view
