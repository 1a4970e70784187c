// Sine and cosine from + - * / alone. The C library's differ between machines in the last bit, and so would pixels.
#pragma once

namespace pinhole {

struct SineCosine {
    double sine, cosine;
};

/// Exact at multiples of 90 degrees, and within a few units of the last place elsewhere.
SineCosine sine_cosine(double angle_degrees);

}  // namespace pinhole
