// The four panels of the sidebar. Each needs a viewer that has a document.
#pragma once

#include "state/viewer.hpp"

namespace pinhole::view {

/// Chooses the object that the geometry and transform panels edit.
void object_menu(Viewer& viewer);
void playground_buttons(Viewer& viewer);
void geometry_panel(Viewer& viewer);
void transform_panel(Viewer& viewer);
/// `light` is the one being edited.
void camera_panel(Viewer& viewer, int& light);
void pipeline_panel(Viewer& viewer);

}  // namespace pinhole::view
