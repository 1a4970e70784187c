#pragma once

#include "inspect/probe.hpp"

namespace pinhole {

/// Paints the pixel, and reads from the recording how its faces met. It fills in the explanation's samples, sections
/// and color, and the fates of the faces that show. `face_of_cover` gives an index into the explanation's faces.
void tell_samples(Probe& probe, const std::vector<std::size_t>& face_of_cover, Explanation& told);

/// For the first face that shows.
std::optional<Marks> marks_of(const Explanation& told, const Lens& lens);

}  // namespace pinhole
