// The strip under the picture: the timeline, and a scene's caption or the latest notice.
#pragma once

#include "state/viewer.hpp"

namespace pinhole::view {

void draw_bar(Viewer& viewer, const Rect& area);

}  // namespace pinhole::view
