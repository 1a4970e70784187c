// The pipeline is compiled once for each instruction set, into a namespace of that name, so that the linker can never
// mix two of them up. Code outside those builds gets the one on plain floats.
#pragma once

#ifndef PINHOLE_ISA
#define PINHOLE_ISA scalar
#endif

// Lanes stay in registers only if the formulas are inlined. A debug build keeps them apart, to be stepped into.
#ifdef __OPTIMIZE__
#define PINHOLE_INLINE [[gnu::always_inline]] inline
#else
#define PINHOLE_INLINE inline
#endif
