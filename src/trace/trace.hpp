// How a stage names its values for `explain`, which prints what was named and knows no formula of its own.
//
//     LET(h, x * (s / z));   is   const auto h = x * (s / z);
//     OPERANDS(x, z, s);     names the values that the function's formulas start from
//     TELL(texel);           shows a value that has no formula worth printing; TELL_AS names it too
//     HEADING("light", i);   heads the steps of the rest of a block; a number below 0 is left out
//     UNTRACED;              leaves the rest of a block out of the story
//
// In a frame that is all: all but LET are nothing. Only src/inspect is compiled with PINHOLE_TRACE, and there they
// also record the source's own text and its numbers.
#pragma once

#ifdef PINHOLE_TRACE

#include "trace/recording.hpp"

#define PINHOLE_HERE (::pinhole::trace::Place{__FILE__, __LINE__, __func__})
// NOLINTNEXTLINE(bugprone-macro-parentheses): a name that is declared cannot stand in brackets.
#define LET(name, ...) const auto name = ::pinhole::trace::let(PINHOLE_HERE, #name, #__VA_ARGS__, __VA_ARGS__)
#define OPERANDS(...) ::pinhole::trace::name_all(PINHOLE_HERE, false, #__VA_ARGS__, __VA_ARGS__)
#define TELL(...) ::pinhole::trace::name_all(PINHOLE_HERE, true, #__VA_ARGS__, __VA_ARGS__)
#define TELL_AS(name, ...) ::pinhole::trace::name_all(PINHOLE_HERE, true, #name, __VA_ARGS__)
#define UNTRACED const ::pinhole::trace::Recording thrown_away
#define PINHOLE_JOINED(first, second) first##second
#define PINHOLE_HEADING_AT(line) PINHOLE_JOINED(heading_, line)
#define HEADING(title, number) const ::pinhole::trace::Heading PINHOLE_HEADING_AT(__LINE__)(PINHOLE_HERE, title, number)

#else

// NOLINTNEXTLINE(bugprone-macro-parentheses): as above.
#define LET(name, ...) const auto name = __VA_ARGS__
#define OPERANDS(...) static_cast<void>(0)
#define TELL(...) static_cast<void>(0)
#define TELL_AS(name, ...) static_cast<void>(0)
#define UNTRACED static_cast<void>(0)
#define HEADING(title, number) static_cast<void>(0)

#endif
