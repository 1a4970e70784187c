// What casts the shadow on a pixel. A light's depth map has kept only how near that face is, and not which it is.
#pragma once

#include "inspect/probe.hpp"

namespace pinhole {

/// Fills in the `blockers` of the faces that show.
void find_blockers(const Probe& probe, std::vector<FaceStory>& faces);

}  // namespace pinhole
