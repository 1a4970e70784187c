// The first half of a frame: from a scene to each tile's list of clusters.
#pragma once

#include <optional>

#include "render/drawings.hpp"
#include "render/kernel/kernel.hpp"

namespace pinhole {

struct FrameRequest {
    double time = 0;
    ImageView target{};
    Survey* survey = nullptr;
    std::optional<Rect> area{};  ///< Left out: the whole picture.
    bool skip_hidden = true;
};

/// Runs on the threads of the current arena. The frame keeps its memory from one call to the next.
Setting prepare_frame(const Scene& scene, const FrameRequest& request, const Kernel& kernel, Frame& frame);

}  // namespace pinhole
