// Chooses the instruction set of this source file, which the build names in PINHOLE_HIGHWAY_TARGET. Code between
// PINHOLE_BEGIN_TARGET and PINHOLE_END_TARGET may use it; the rest, the standard library included, runs on any CPU.
#pragma once

#ifdef PINHOLE_HIGHWAY_TARGET
// No pixel needs encryption or half floats, so a CPU need not have them.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
// Its assertions would need its library.
#define HWY_IS_DEBUG_BUILD 0
#include <hwy/cache_control.h>
#include <hwy/targets.h>
#undef HWY_TARGET
#define HWY_TARGET PINHOLE_HIGHWAY_TARGET
#include <hwy/highway.h>
#define PINHOLE_BEGIN_TARGET HWY_BEFORE_NAMESPACE()
#define PINHOLE_END_TARGET HWY_AFTER_NAMESPACE()
#else
#define PINHOLE_BEGIN_TARGET static_assert(true)
#define PINHOLE_END_TARGET static_assert(true)
#endif
