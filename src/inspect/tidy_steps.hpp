// Makes recorded steps fit to read. It drops, joins and regroups them, and never writes a formula.
#pragma once

#include <span>
#include <vector>

#include "pinhole/basics.hpp"
#include "pinhole/step.hpp"

namespace pinhole {

/// The kernel does again what `replay_face` has told, a light's depth map projects the point too, and a highlight finds
/// its lamp once more.
void drop_what_is_told_elsewhere(std::vector<Step>& steps);

/// The steps under the heading of this scanline.
std::vector<Step> steps_of_scanline(std::span<const Step> steps, int row);

/// Sees to it that the last steps give this color, and give it once.
void end_with_color(std::vector<Step>& steps, const Color& color);

/// Steps that work one line of the source for each channel in turn become one step for all channels.
std::vector<Step> side_by_side(const std::vector<Step>& steps);

}  // namespace pinhole
