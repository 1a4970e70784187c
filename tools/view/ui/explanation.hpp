#pragma once

#include "state/viewer.hpp"

namespace pinhole::view {

/// The answer, and then a section that folds for each stage of the pipeline.
void explanation_panel(Viewer& viewer);

}  // namespace pinhole::view
