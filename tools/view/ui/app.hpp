// The whole program but for its window: events go in, and pixels come out.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "state/events.hpp"
#include "state/pace.hpp"
#include "state/viewer.hpp"

namespace pinhole::view {

struct AppOptions {
    float scale = 1;  ///< The screen's pixels to a point.
    /// A moving scene that takes longer than this is drawn with fewer samples or pixels.
    double budget_seconds = std::numeric_limits<double>::infinity();
    const char* (*get_clipboard)(void*) = nullptr;
    void (*set_clipboard)(void*, const char*) = nullptr;
};

/// Dear ImGui has one current context, so only one App may exist at a time.
class App {
public:
    App(Viewer& viewer, const AppOptions& options);
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// The window in which the picture has the scene's own size, and the panels have room.
    Size natural_size() const;
    /// The window's memory is new, and holds nothing.
    void resize(Size window);
    void handle(const Event& event);
    /// Lets time pass and lays out the panels.
    void advance(double seconds);
    /// Draws what has changed since the last call, into the same memory, and says where.
    std::vector<Rect> paint(const ImageView& window);
    /// Whether the next frame may differ even with no input.
    bool is_lively() const;

    /// Where the control with this label, or this line of text, is. None if it is not in sight.
    std::optional<Rect> place_of(std::string_view label) const;
    Pace& pace();
    /// What the last call of `paint` spent on the scene itself.
    double scene_seconds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pinhole::view
