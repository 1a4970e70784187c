// Decides how much cheaper a moving picture is drawn, to keep up with the screen.
#pragma once

#include <array>
#include <cstddef>

namespace pinhole::view {

struct Draft {
    bool has_one_sample = false;
    double shrink = 1;  ///< Pixels of the window to a side of one that is drawn.
};

class Pace {
public:
    /// `budget_seconds` is what the scene may take of a frame.
    explicit Pace(double budget_seconds) : budget_(budget_seconds) {}

    void set_budget(double seconds) { budget_ = seconds; }
    void advance(double seconds) { still_seconds_ += seconds; }
    /// For a picture that has changed, or else for one that `wants_full_frame`.
    Draft start_frame(bool has_changed);
    void finish_frame(double seconds);

    const Draft& shown() const { return levels[shown_]; }
    bool shows_draft() const { return shown_ > 0; }
    /// Whether the picture is a draft that has come to rest, and should be drawn again in full.
    bool wants_full_frame() const { return shows_draft() && still_seconds_ >= seconds_to_rest; }

private:
    static constexpr double seconds_to_rest = 0.15;
    static constexpr int least_patience = 10, most_patience = 640;
    static constexpr std::array<Draft, 5> levels{{{}, {true}, {true, 1.5}, {true, 2}, {true, 3}}};

    double budget_, still_seconds_ = seconds_to_rest, full_seconds_ = 0;
    std::size_t level_ = 0, shown_ = 0;  ///< The one for motion, and that of the last frame.
    int too_slow_ = 0, too_fast_ = 0;    ///< Frames in a row.
    int patience_ = least_patience;      ///< Frames to wait before trying a better level.
    int since_trying_ = least_patience;
};

}  // namespace pinhole::view
