#pragma once

#include <cstdint>

namespace pinhole {

/// Puts this thread's floating point in its standard mode while it lives: round to nearest, and keep denormals.
/// A host program linked with -ffast-math flushes them, which could change a pixel. Every entry point and every
/// task that computes on the way to a pixel holds one.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t saved_;
};

}  // namespace pinhole
