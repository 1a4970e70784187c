#include "simd/float_mode.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace pinhole {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t standard_mode = 0x1f80;
constexpr std::uint64_t sticky_flags = 0x3f;
std::uint64_t read_mode() { return _mm_getcsr() & ~sticky_flags; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t standard_mode = 0;
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr std::uint64_t standard_mode = FE_TONEAREST;
std::uint64_t read_mode() { return std::fegetround(); }
void write_mode(std::uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : saved_(read_mode()) {
    if (saved_ != standard_mode) write_mode(standard_mode);
}

StandardFloatMode::~StandardFloatMode() {
    if (saved_ != standard_mode) write_mode(saved_);
}

}  // namespace pinhole
