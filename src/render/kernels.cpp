// The choice of instruction set.
#include "render/kernel/kernel.hpp"

namespace pinhole {

// clang-format off
inline namespace avx512 { Kernel kernel(); }
inline namespace avx2 { Kernel kernel(); }
inline namespace sse4 { Kernel kernel(); }
inline namespace ssse3 { Kernel kernel(); }
inline namespace neon { Kernel kernel(); }
inline namespace scalar { Kernel kernel(); }
// clang-format on

// The compiler is asked what the CPU has, since merely loading Highway's library for that takes over 4 ms.
std::vector<Kernel> usable_kernels() {
    std::vector<Kernel> kernels;
#if defined(__x86_64__)
    __builtin_cpu_init();
    const bool has_ssse3 = __builtin_cpu_supports("ssse3");
    const bool has_sse4 = has_ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool has_avx2 =
        has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    if (has_avx512) kernels.push_back(avx512::kernel());
    if (has_avx2) kernels.push_back(avx2::kernel());
    if (has_sse4) kernels.push_back(sse4::kernel());
    if (has_ssse3) kernels.push_back(ssse3::kernel());
#elif defined(__aarch64__)
    kernels.push_back(neon::kernel());
#endif
#ifdef __OPTIMIZE__
    kernels.push_back(scalar::kernel());
#else
    // Without inlining each operation on lanes is several calls, so they gain little, and under clang lose much.
    kernels.insert(kernels.begin(), scalar::kernel());
#endif
    return kernels;
}

}  // namespace pinhole
