#pragma once

namespace pinhole::view {

/// SDL's video, for as long as this lives. Throws Error when there is no display.
class Video {
public:
    Video();
    ~Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
};

/// The window's pixels to a point, from 1 to 4.
float screen_scale();

}  // namespace pinhole::view
