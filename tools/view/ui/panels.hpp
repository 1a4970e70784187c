// The panels of the sidebar. Each needs a viewer that has a document.
#pragma once

#include "state/viewer.hpp"

namespace pinhole::view {

void geometry_panel(Viewer& viewer);
void transform_panel(Viewer& viewer);
void material_panel(Viewer& viewer);
/// `light` is the one being edited.
void light_panel(Viewer& viewer, int& light);
void surroundings_panel(Viewer& viewer);
void camera_panel(Viewer& viewer);
void guides_panel(Viewer& viewer);
void pipeline_panel(Viewer& viewer);

}  // namespace pinhole::view
