// The flags that several commands share, and the scene that they make of an input.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "command.hpp"
#include "io/scene/description.hpp"
#include "pinhole/compare.hpp"
#include "pinhole/explain.hpp"
#include "pinhole/io.hpp"
#include "pinhole/render.hpp"

namespace pinhole::cli {

/// Six digits, whatever the range, so that the names of a job's parts sort together.
inline constexpr int frame_limit = 1'000'000;

/// What becomes of a file that is not where, or not spelled as, an input says.
enum class Guesses { taken, warned_of, refused };

struct Settings {
    std::vector<std::filesystem::path> inputs;
    LoadOptions load;
    RendererOptions renderer;
    Guesses guesses = Guesses::taken;
    std::filesystem::path template_file;
    double time = 0, fps = 30;
    bool has_time = false;  ///< Whether --time or --frames chose the moments.
    std::optional<std::string> animation;
    int turntable = 0;  ///< The frames in which the camera circles once, or 0.
    /// What the flags change in each scene, before its camera is fitted.
    std::vector<std::function<void(Scene&)>> overrides;
    /// Among the overrides, and here too for the viewer, whose objects are edited and built again.
    std::optional<Shading> shading;
    std::optional<EnvironmentDescription> environment;
    /// Applied before the overrides, so that they win.
    std::optional<Stage> stage;
    /// The pixel whose face is replayed for a debugger, as each input is loaded.
    std::optional<Vector2<int>> debug_pixel;
    /// The flags that shape the picture, quoted for a shell, each after a space.
    std::string as_typed;
};

// The arguments keep a reference to what they fill in.

/// INPUT, once or many times, and the flags that say how to read it.
void add_input_arguments(Command& command, Settings& settings, Count inputs);
/// The flags that override the scene, and those that change only the speed.
void add_picture_arguments(Command& command, Settings& settings);
/// --template and --turntable.
void add_staging_arguments(Command& command, Settings& settings);
void add_tolerance_arguments(Command& command, Tolerance& tolerance);

/// X,Y
Vector2<int> parse_pixel(const std::string& text);

bool is_scene_file(const std::filesystem::path& input);

/// Loads an input, prints its warnings, applies the flags and settles the camera.
Scene load_input(const std::filesystem::path& input, const Settings& settings, LoadReport& report);

/// The error's message, beginning with the input's name.
std::string blame(const std::filesystem::path& input, const std::exception& error);

}  // namespace pinhole::cli
