#include "system/pipe.hpp"

#include <fcntl.h>

namespace pinhole {

void widen_pipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    constexpr int most_without_privilege = 1 << 20;
    ::fcntl(descriptor, F_SETPIPE_SZ, most_without_privilege);
#endif
}

}  // namespace pinhole
