#pragma once

namespace pinhole {

/// Lets a pipe hold more, where the system can, so that writer and reader take turns less often. Anything else is left
/// as it is.
void widen_pipe(int descriptor);

}  // namespace pinhole
