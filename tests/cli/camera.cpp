#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "intrinsics grow with --size, and --view takes the place of a pose") {
    const std::string cube = "\n[[object]]\nshape = 'cube'\n";
    const std::string pose = "[camera]\npose = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 4]]\n";
    write("small.toml", "[image]\nsize = [20, 10]\n" + pose + "intrinsics = [15, 10, 12, 3]" + cube);
    write("large.toml", "[image]\nsize = [40, 30]\n" + pose + "intrinsics = [30, 30, 24, 9]" + cube);
    write("fitted.toml", "[image]\nsize = [40, 30]\n[camera]\nview = 'left'\nintrinsics = [30, 30, 24, 9]" + cube);
    run("pinhole render large.toml fitted.toml -o '{name}.png'");
    run("pinhole render small.toml --size 40x30 -o grown.png");
    run("pinhole render large.toml --view left -o left.png");
    CHECK(image("grown.png") == image("large.png"));
    CHECK(image("left.png") == image("fitted.png"));
    CHECK(image("left.png") != image("large.png"));
}
