// The first half of a frame: from a scene to each tile's list of clusters.
#pragma once

#include <optional>

#include "render/kernel/kernel.hpp"
#include "render/setting.hpp"

namespace pinhole {

struct FrameRequest {
    double time = 0;
    Output output{};             ///< Its background is left to the scene.
    std::optional<Rect> area{};  ///< Left out: the whole picture.
    bool skip_hidden = true;
};

/// Runs on the threads of the current arena. The frame keeps its memory from one call to the next.
Setting prepare_frame(const Scene& scene, const FrameRequest& request, const Kernel& kernel, Frame& frame);

/// For a depth pass from a light. The frame's view and time are set already, and it is to have this many threads.
void prepare_casters(std::span<const PlacedMesh> casters, const Rect& area, int threads, const Kernel& kernel,
                     Frame& frame);

}  // namespace pinhole
