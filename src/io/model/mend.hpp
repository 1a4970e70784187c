// Undoes habits of exporters that would give a wrong picture if the file were taken at its word.
#pragma once

#include "io/model/draft.hpp"

namespace pinhole::model {

/// For the formats that draw both sides of a face. Where a face is there twice, with a material for each side, each
/// copy gets only its own side; and faces that are wound against their normals are turned over.
void mend_sides(Draft& draft);

/// Where most of a model would be invisible, its exporter wrote transparency for opacity. Returns whether it did.
/// With `unless_some_are_opaque`, one opaque face is taken as proof that it did not.
bool mend_opacity(Draft& draft, bool unless_some_are_opaque);

}  // namespace pinhole::model
