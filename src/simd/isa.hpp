// The pipeline is compiled once for each instruction set, into a namespace of that name, so that the linker can never
// mix two of them up. On plain floats it is compiled twice: `scalar` records a trace, for `explain` and the debugger,
// and `untraced` is what all other code gets.
#pragma once

#ifdef PINHOLE_TRACE
#define PINHOLE_ISA scalar
#elif !defined(PINHOLE_ISA)
#define PINHOLE_ISA untraced
#endif

// Lanes stay in registers only if the formulas are inlined. A debug build keeps them apart, to be stepped into.
#if defined(__OPTIMIZE__) && !defined(PINHOLE_TRACE)
#define PINHOLE_INLINE [[gnu::always_inline]] inline
#else
#define PINHOLE_INLINE inline
#endif
