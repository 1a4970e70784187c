#pragma once

#include "pipeline/keyed.hpp"

namespace pinhole {

/// The order of `sort_by_key`, for the millions of entries of a whole mesh. The keys' highest byte shares out the work.
void sort_on_all_cores(std::span<Keyed> entries);

}  // namespace pinhole
