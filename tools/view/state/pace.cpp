#include "state/pace.hpp"

#include <algorithm>

namespace pinhole::view {

Draft Pace::start_frame(bool has_changed) {
    // A single change is drawn in full at once, unless that would be felt as the start of a drag.
    const bool hurries = has_changed && (still_seconds_ < seconds_to_rest || full_seconds_ > 2 * budget_);
    shown_ = hurries ? level_ : 0;
    still_seconds_ = 0;
    return levels[shown_];
}

void Pace::finish_frame(double seconds) {
    still_seconds_ = -seconds;
    if (shown_ == 0) full_seconds_ = seconds;
    if (shown_ == 0 && seconds < budget_) level_ = 0;
    if (shown_ != level_) return;
    // The next better level costs at most this much more: by its pixels, or for four samples.
    const double finer = level_ < 2 ? 1 : levels[level_].shrink / levels[level_ - 1].shrink;
    const double dearer = level_ < 2 ? 3 : finer * finer;
    too_slow_ = seconds > budget_ ? too_slow_ + 1 : 0;
    too_fast_ = seconds * dearer < 0.95 * budget_ ? too_fast_ + 1 : 0;
    since_trying_ = std::min(since_trying_ + 1, least_patience);
    // A few frames in a row must agree, so that one hiccup changes nothing.
    if (level_ + 1 < levels.size() && (too_slow_ >= 3 || seconds > 2 * budget_)) {
        ++level_;
        // Each try that fails is a stutter, so the next comes later.
        patience_ = since_trying_ < least_patience ? std::min(2 * patience_, most_patience) : least_patience;
        since_trying_ = least_patience;
    } else if (level_ > 0 && too_fast_ >= patience_) {
        --level_;
        since_trying_ = 0;
    } else {
        return;
    }
    too_slow_ = too_fast_ = 0;
}

}  // namespace pinhole::view
