// Decides when a moving picture is drawn with one sample a pixel in place of four, to keep up with the screen.
#pragma once

namespace pinhole::view {

class Pace {
public:
    /// `budget_seconds` is what the scene may take of a frame.
    explicit Pace(double budget_seconds) : budget_(budget_seconds) {}

    void advance(double seconds) { still_seconds_ += seconds; }
    /// The picture has changed. Gives whether to draw it as a draft.
    bool start_frame() {
        drafted_ = still_seconds_ < seconds_to_rest && hurried_;
        still_seconds_ = 0;
        return drafted_;
    }
    /// A few frames in a row must agree before the pace changes, so that one hiccup does not.
    void finish_frame(double seconds) {
        still_seconds_ = -seconds;
        if (drafted_ != hurried_) return;
        const bool disagrees = hurried_ ? 4 * seconds < budget_ : seconds > budget_;
        disagreements_ = disagrees ? disagreements_ + 1 : 0;
        if (disagreements_ < 3) return;
        hurried_ = !hurried_;
        disagreements_ = 0;
    }

    bool shows_draft() const { return drafted_; }
    /// Whether the picture is a draft that has come to rest, and should be drawn again in full.
    bool wants_full_frame() const { return drafted_ && still_seconds_ >= seconds_to_rest; }

private:
    static constexpr double seconds_to_rest = 0.2;

    double budget_, still_seconds_ = seconds_to_rest;
    bool hurried_ = false, drafted_ = false;
    int disagreements_ = 0;
};

}  // namespace pinhole::view
