#include "settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "console.hpp"
#include "inspect/stages.hpp"
#include "io/scene/keys.hpp"
#include "values.hpp"

namespace pinhole::cli {
namespace {

using Override = std::function<void(Scene&)>;

constexpr int most_threads = 1024;
constexpr double most_seconds = 1e9;
constexpr std::int64_t any_count = std::numeric_limits<std::int64_t>::max();

/// A flag takes the words that the scene file does.
template <class Enum>
Enum parse_enum(const std::string& text) {
    constexpr auto words = scene_file::words_for(Enum{});
    return static_cast<Enum>(parse_word(text, {words.begin(), words.end()}));
}

Override size_override(const std::string& text) {
    const Vector2<int> size = parse_pair(text, "xX", "WxH", 1, limits::image_side);
    return [size](Scene& scene) {
        if (std::optional<Intrinsics>& k = scene.camera.intrinsics) {
            const int width = scene.image.width, height = scene.image.height;
            k = {k->fx * size.x / width, k->fy * size.y / height, k->cx * size.x / width, k->cy * size.y / height};
        }
        scene.image.width = size.x, scene.image.height = size.y;
    };
}

Override samples_override(const std::string& text) {
    const int samples = parse_word(text, {"1", "4"}) == 0 ? 1 : 4;
    return [samples](Scene& scene) { scene.image.samples = samples; };
}

Override background_override(const std::string& text) {
    return [color = parse_color(text)](Scene& scene) { scene.image.background = color; };
}

Override visibility_override(const std::string& text) {
    const auto visibility = parse_enum<Visibility>(text);
    return [visibility](Scene& scene) { scene.visibility = visibility; };
}

Override shading_override(Shading shading) {
    return [shading](Scene& scene) {
        for (Object& object : scene.objects) restyle(object, [&](Material& material) { material.shading = shading; });
    };
}

Vec2 parse_view_angles(std::string_view text) {
    const std::size_t comma = text.find(',');
    return {parse_real(text.substr(0, comma), -360, 360), parse_real(text.substr(comma + 1), -90, 90)};
}

Override view_override(const std::string& text) {
    const auto angles = text.find(',') == std::string::npos ? std::nullopt : std::optional(parse_view_angles(text));
    return [angles, view = angles ? View::three_quarter : parse_enum<View>(text)](Scene& scene) {
        scene.camera.position.reset();
        scene.camera.target.reset();
        scene.camera.pose.reset();
        scene.camera.view = view;
        scene.camera.view_angles = angles;
    };
}

Override margin_override(const std::string& text) {
    return [margin = parse_real(text, 0, 0.49)](Scene& scene) { scene.camera.margin = margin; };
}

EnvironmentDescription parse_environment(const std::string& text) {
    if (std::ranges::count(scene_file::words_for(BuiltInEnvironment{}), text) > 0)
        return {parse_enum<BuiltInEnvironment>(text)};
    if (text.find_first_not_of("#0123456789abcdefABCDEF.,[] ") == std::string::npos) return {parse_color(text)};
    if (text.find('.') == std::string::npos)
        throw Error(fmt::format("\"{}\" is no environment; write studio, none, a color or an .hdr file's name", text));
    return {std::filesystem::path(text)};
}

Stage parse_stage(const std::string& text) {
    std::vector<std::string> words;
    words.reserve(stage_switches.size());
    for (const StageSwitches& stage : stage_switches) words.emplace_back(stage.name);
    return static_cast<Stage>(parse_word(text, words));
}

Override stop_after_override(const std::string& text) {
    return [faces = parse_whole(text, 0, any_count)](Scene& scene) { scene.stop_after = faces; };
}

/// Adds a flag that shapes the picture, and so belongs in a command that is to draw the same one again.
void add_remembered(Command& command, Settings& settings, const char* heading, Argument argument) {
    argument.take = [&settings, name = argument.names, take = argument.take](const std::string& text) {
        take(text);
        settings.as_typed += fmt::format(" {} {}", name, shell_word(text));
    };
    argument.heading = heading;
    command.arguments.push_back(std::move(argument));
}

}  // namespace

void add_input_arguments(Command& command, Settings& settings, Count inputs) {
    command.arguments.push_back({"INPUT", "FILE",
                                 inputs == Count::one_or_more ? "A scene file, a model file, or a folder of them"
                                                              : "A scene file or a model file",
                                 [&](const std::string& text) { settings.inputs.emplace_back(text); }, inputs});
    LoadOptions& load = settings.load;
    const auto add = [&](Argument argument) { add_remembered(command, settings, "Reading", std::move(argument)); };
    add({"--up", "y|z", "The axis of a bare model that is up (default: z for STL and 3MF)",
         [&](const std::string& text) {
             load.up = parse_word(text, {"y", "z"}) == 0 ? UpAxis::y : UpAxis::z;
         }});
    add({"--asset-root", "DIR", "The folder that a model may refer into (default: its own)",
         [&](const std::string& text) { load.asset_root = text; }});
    add({"--max-triangles", "N", fmt::format("Refuse a larger input (default: {})", limits::triangles),
         [&](const std::string& text) { load.max_triangles = parse_whole(text, 0, any_count); }});
}

void add_picture_arguments(Command& command, Settings& settings) {
    const auto add_override = [&](const char* name, const char* value, const char* help, auto read) {
        const auto take = [&settings, read](const std::string& text) { settings.overrides.push_back(read(text)); };
        add_remembered(command, settings, "Picture", {name, value, help, take});
    };
    add_override("--size", "WxH", "In pixels", size_override);
    add_override("--view", "SIDE|AZ,EL",
                 "Fit the camera from front, back, left, right, top, bottom, iso, or two angles", view_override);
    add_override("--margin", "SHARE", "What a fitted camera leaves free at each edge (default: 0.04)", margin_override);
    add_override("--background", "COLOR", "transparent, '#rrggbb', '#rrggbbaa' or r,g,b from 0 to 1",
                 background_override);
    add_override("--samples", "1|4", "Samples a pixel; 4 smooths edges", samples_override);
    add_override("--shading", "STYLE", "unlit, flat, gouraud, phong, toon or physical, for every object",
                 [&settings](const std::string& text) {
                     return shading_override(settings.shading.emplace(parse_enum<Shading>(text)));
                 });
    add_remembered(command, settings, "Picture",
                   {"--environment", "E", "The light around physical surfaces: studio, none, a color or an .hdr file",
                    [&](const std::string& text) { settings.environment = parse_environment(text); }});
    add_override("--visibility", "MODE", "exact, or painter for the sort alone", visibility_override);
    add_remembered(command, settings, "Picture",
                   {"--stage", "STAGE", "Run the pipeline only as far as points, wire, unsorted, sorted, culled or lit",
                    [&](const std::string& text) { settings.stage = parse_stage(text); }});
    add_override("--stop-after", "N", "Paint only the first N faces of the painter's order", stop_after_override);
    add_remembered(command, settings, "Picture",
                   {"--time", "SECONDS", "The moment to draw (default: 0)", [&](const std::string& text) {
                        settings.time = parse_real(text, -most_seconds, most_seconds);
                        settings.has_time = true;
                    }});
    add_remembered(command, settings, "Picture",
                   {"--animation", "NAME|N", "The model's animation to play (with --time or --frames: its first)",
                    [&](const std::string& text) { settings.animation = text; }});

    command.arguments.push_back({"--debug-pixel", "X,Y", "Replay this pixel's face; break on pinhole::debug_pixel_face",
                                 [&](const std::string& text) { settings.debug_pixel = parse_pixel(text); }});

    std::vector<std::string> sets = instruction_sets();
    sets.insert(sets.begin(), "best");
    const auto take_isa = [&settings, sets](const std::string& text) {
        settings.renderer.isa = sets[parse_word(text, sets)];
    };
    const auto take_threads = [&](const std::string& text) {
        settings.renderer.threads = static_cast<int>(parse_whole(text, 0, most_threads));
    };
    for (Argument argument : {Argument{"--threads", "N", "Default: one for each core", take_threads},
                              {"--isa", "NAME", fmt::format("Instruction set: {}", fmt::join(sets, ", ")), take_isa}}) {
        argument.heading = "Speed (the picture stays the same)";
        command.arguments.push_back(std::move(argument));
    }
}

void add_staging_arguments(Command& command, Settings& settings) {
    add_remembered(command, settings, "Picture",
                   {"--template", "SCENE", "Draw each bare model with this scene's settings, lights and objects",
                    [&](const std::string& text) { settings.template_file = text; }});
    add_remembered(
        command, settings, "Picture",
        {"--turntable", "[N]", "Circle the scene once in N frames (default: 90)",
         [&](const std::string& text) { settings.turntable = static_cast<int>(parse_whole(text, 1, frame_limit)); },
         Count::optional, "90"});
    settings.overrides.emplace_back([&settings](Scene& scene) {
        if (settings.turntable > 0) scene.camera.orbit = 360 * settings.fps / settings.turntable;
    });
}

void add_tolerance_arguments(Command& command, Tolerance& tolerance) {
    command.arguments.push_back(
        {"--tolerance", "LEVELS", "Ignore channels that are off by no more than this (default: 0)",
         [&](const std::string& text) { tolerance.levels = static_cast<int>(parse_whole(text, 0, 255)); }});
    command.arguments.push_back({"--max-pixels", "N", "Let this many pixels differ (default: 0)",
                                 [&](const std::string& text) { tolerance.pixels = parse_whole(text, 0, any_count); }});
}

Vector2<int> parse_pixel(const std::string& text) { return parse_pair(text, ",", "X,Y", 0, limits::image_side - 1); }

bool is_scene_file(const std::filesystem::path& input) { return extension_of(input.string()) == ".toml"; }

std::string blame(const std::filesystem::path& input, const std::exception& error) {
    const std::string cause = cause_of(error), name = input.string() + ":";
    return cause.starts_with(name) ? cause : name + " " + cause;
}

}  // namespace pinhole::cli
