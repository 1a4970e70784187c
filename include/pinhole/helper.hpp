// Tells pinhole::io where its helper program pinhole-assimp is. There is nothing here to call: the CMake target and
// the pkg-config file define one of these macros.
#pragma once

namespace pinhole::helper {

/// The helper's file, where Pinhole is built as a part of this program's project.
bool is_at(const char* path);
/// This header's file, where it is installed together with the helper.
bool is_installed_with(const char* header);

#if defined(PINHOLE_BUILT_HELPER)
inline const bool is_known = is_at(PINHOLE_BUILT_HELPER);
#elif defined(PINHOLE_INSTALLED_HELPER)
inline const bool is_known = is_installed_with(__FILE__);
#endif

}  // namespace pinhole::helper
