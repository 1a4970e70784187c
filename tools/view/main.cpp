// The `pinhole-view` program.
#include <cstdlib>

#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "cli/values.hpp"
#include "window.hpp"

namespace pinhole::view {
namespace {

cli::Status view(const Options& options, const WindowOptions& window) {
    Viewer viewer(options);
    cli::Status status = cli::Status::done;
    try {
        run_window(viewer, window);
    } catch (const std::exception& error) {
        cli::print_error(cli::cause_of(error));
        status = cli::Status::failed;
    }
    if (!viewer.files.wants_to_quit) viewer.files.rescue();
    // A load cannot be interrupted, and nobody wants to wait for one after quitting.
    if (viewer.files.background().is_busy()) std::_Exit(static_cast<int>(status));
    return status;
}

cli::Command view_command(Options& options, WindowOptions& window) {
    cli::Command command{
        .name = "pinhole-view",
        .summary = "Shows scenes and models in a window, or with no INPUT a gallery. H shows the keys.",
        .examples =
            "  pinhole-view\n  pinhole-view part.stl\n  pinhole-view models/\n  pinhole-view scene.toml --no-ui "
            "--paused",
        .arguments = {},
        .run = [&] { return view(options, window); }};
    cli::add_input_arguments(command, options.flags, cli::Count::any);
    const auto add = [&](cli::Argument argument) { command.arguments.push_back(std::move(argument)); };
    add({"--no-ui", "", "Start with the panels hidden; Tab shows them",
         [&](const std::string&) { options.panels = false; }});
    add({"--paused", "", "Start with the clock stopped; Space starts it",
         [&](const std::string&) { options.paused = true; }});
    add({"--ui-scale", "FACTOR", "Pixels to a point, from 1 to 4 (default: the screen's)",
         [&](const std::string& text) { window.scale = static_cast<float>(cli::parse_real(text, 1, 4)); }});
    add({"--frames", "N", "Quit after N frames, and print what a frame took",
         [&](const std::string& text) { window.frames = cli::parse_whole(text, 1, 1'000'000); }});
    cli::add_picture_arguments(command, options.flags);
    return command;
}

}  // namespace
}  // namespace pinhole::view

int main(int argc, char** argv) {
    pinhole::view::Options options;
    pinhole::view::WindowOptions window;
    return pinhole::cli::run_program(pinhole::view::view_command(options, window), argc, argv);
}
