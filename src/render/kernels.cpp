// The choice of instruction set.
#include <string_view>

#include "kernel_list.hpp"
#include "mesh/mesh_kernel.hpp"
#include "render/kernel/kernel.hpp"

namespace pinhole {

#define KERNEL(isa)        \
    inline namespace isa { \
    Kernel kernel();       \
    }
PINHOLE_KERNELS KERNEL(untraced)
#undef KERNEL

    namespace {

    // The compiler is asked what the CPU has, since merely loading Highway's library for that takes over 4 ms.
    [[maybe_unused]] bool cpu_has([[maybe_unused]] std::string_view isa) {
#if defined(__x86_64__)
        __builtin_cpu_init();
        const bool ssse3 = __builtin_cpu_supports("ssse3");
        const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
        const bool avx2 =
            sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
        const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
        return isa == "avx512" ? avx512 : isa == "avx2" ? avx2 : isa == "sse4" ? sse4 : ssse3;
#else
        return true;
#endif
    }

}  // namespace

std::vector<Kernel> usable_kernels() {
    std::vector<Kernel> kernels;
#define KERNEL(isa) \
    if (cpu_has(#isa)) kernels.push_back(isa::kernel());
    PINHOLE_KERNELS
#undef KERNEL
#ifdef __OPTIMIZE__
    kernels.push_back(untraced::kernel());
#else
    // Without inlining each operation on lanes is several calls, so they gain little, and under clang lose much.
    kernels.insert(kernels.begin(), untraced::kernel());
#endif
    return kernels;
}

const MeshKernel& fastest_mesh_kernel() {
    static const MeshKernel* const fastest = usable_kernels().front().mesh;
    return *fastest;
}

}  // namespace pinhole
