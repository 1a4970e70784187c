// Draws the waving flag at a moment of your choice.
#include "flag.hpp"

#include <cstdio>
#include <cstdlib>

int main(int count, char** arguments) try {
    if (count != 2 && count != 3) throw pinhole::Error("usage: pinhole-flag OUT.png [SECONDS]");
    const double time = count == 3 ? std::strtod(arguments[2], nullptr) : 0;
    pinhole::save_png(pinhole::render(flag::make_scene(), time), arguments[1]);
} catch (const pinhole::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
