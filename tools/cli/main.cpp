// The `pinhole` program.
#include "parser.hpp"

namespace {

constexpr const char* footer = R"(Examples:
  pinhole render part.stl -o part.png
  pinhole render models/*.obj -o 'thumbs/{name}.png' --size 256x256
  pinhole render robot.glb --turntable -o robot.webp
  pinhole check scenes/*.toml --golden golden
  pinhole explain robot.toml --pixel 320,240

`pinhole COMMAND --help` lists a command's flags, and `pinhole-view` opens a window.
Exit status: 0 done; 1 images differ or a golden image is missing; 2 bad input, bad usage or a failed write.)";

}  // namespace

int main(int argc, char** argv) {
    using namespace pinhole::cli;
    const Program program{
        .name = "pinhole",
        .summary = "Pinhole draws 3D scenes and models with no GPU, and with the same pixels on every machine.",
        .footer = footer,
        .commands = {render_command(), check_command(), diff_command(), explain_command(), info_command(),
                     bench_command()}};
    return run_program(program, argc, argv);
}
