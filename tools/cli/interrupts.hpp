#pragma once

namespace pinhole::cli {

/// While any of these lives, SIGINT, SIGTERM and SIGHUP wait, so that they leave no temporary file. The process then
/// ends by the signal, as it would have.
class Uninterrupted {
public:
    Uninterrupted();
    ~Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace pinhole::cli
