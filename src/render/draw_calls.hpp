// Turns objects into draw calls: places them, looks at them, and settles what their materials leave open.
#pragma once

#include "render/setting.hpp"

namespace pinhole {

/// Appends the draw calls of an object and of its projected shadow. It may run a vertex function or cut a mesh into
/// clusters, and while it waits for those, this thread may add other objects' draw calls to the list.
void add_draw_calls(const Setting& setting, const Frame& frame, std::size_t number, ThreadList& list);

/// The same for one mesh.
void add_draw_calls(const PlacedMesh& placed, const Frame& frame, ThreadList& list);

}  // namespace pinhole
