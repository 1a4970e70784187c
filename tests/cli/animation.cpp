#include "pinhole/render.hpp"
#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "a bare model plays its first animation once a time is asked for") {
    const std::string file = PINHOLE_SOURCE_DIR "/scenes/models/octopus.glb";
    const std::string command = "pinhole render '" + file + "' --size 48x32 --samples 1 --shading flat ";
    run(command + "-o rest.png");
    run(command + "--animation Swim --time 0.5 -o named.png");
    run(command + "--time 2.5 -o looped.png");
    run(command + "--frames 15:16 -o frame.png");
    CHECK(image("named.png") != image("rest.png"));
    CHECK(image("looped.png") == image("named.png"));
    CHECK(image("frame.png") == image("named.png"));

    refuses(command + "--animation Fly -o a.png", "the model has 0 \"Swim\"");
    refuses("pinhole render cube.toml --animation 0 -o a.png", "--animation needs a model");
}
