// `pinhole explain`: a pixel's story as text or JSON, or every vertex as CSV.
#include "pinhole/explain.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "console.hpp"
#include "settings.hpp"
#include "story_json.hpp"

namespace pinhole::cli {
namespace {

struct ExplainSettings : Settings {
    std::optional<Vector2<int>> pixel;
    bool json = false, vertices = false;
};

/// A spreadsheet would take a name that starts with one of these signs for a formula.
std::string csv_cell(const std::string& name) {
    std::string cell = name.find_first_of("=+-@\t\r\n") == 0 ? "\"'" : "\"";
    for (const char c : printable(name)) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

void print_vertices(const Scene& scene, double time) {
    constexpr std::size_t bytes_at_a_time = 1 << 16;
    std::string text =
        "object,name,vertex,model_x,model_y,model_z,world_x,world_y,world_z,camera_x,camera_y,camera_z,h,v,screen_x,"
        "screen_y\n";
    std::optional<std::size_t> named;
    std::string name;
    explain_vertices(scene, time, [&](std::size_t object, const CornerStory& c) {
        if (std::exchange(named, object) != object) name = csv_cell(scene.objects[object].name);
        text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", object, name, c.vertex, c.model.x,
                            c.model.y, c.model.z, c.world.x, c.world.y, c.world.z, c.camera.x, c.camera.y, c.camera.z,
                            c.h, c.v, c.screen.x, c.screen.y);
        if (text.size() >= bytes_at_a_time) print_result(std::exchange(text, {}));
    });
    print_result(text);
}

Status explain(const ExplainSettings& settings) {
    const bool asks_for_pixel = settings.pixel || settings.debug_pixel;
    if (asks_for_pixel == settings.vertices) throw Error("explain needs either --pixel X,Y or --vertices");
    if (settings.json && settings.vertices) throw Error("--vertices prints CSV; --json goes with --pixel");
    LoadReport report;
    const Scene scene = load_input(settings.inputs[0], settings, report);
    if (settings.vertices) {
        print_vertices(scene, settings.time);
        return Status::done;
    }
    const auto [x, y] = settings.pixel ? *settings.pixel : settings.debug_pixel.value();
    const Explanation told = explain_pixel(scene, x, y, settings.time);
    settings.json ? print_json(to_json(told)) : print_text(to_text(told));
    return Status::done;
}

}  // namespace

Command explain_command() {
    const auto owner = std::make_shared<ExplainSettings>();
    ExplainSettings& settings = *owner;
    Command command{
        .name = "explain",
        .summary = "Tell why a pixel has its color, with every number on the way",
        .examples = "  pinhole explain robot.toml --pixel 320,240\n  pinhole explain robot.toml --vertices > robot.csv",
        .arguments = {{"--pixel", "X,Y", "The pixel, counted from 0,0 at the top left",
                       [&](const std::string& text) { settings.pixel = parse_pixel(text); }},
                      {"--json", "", "Print the pixel's story as JSON",
                       [&](const std::string&) { settings.json = true; }},
                      {"--vertices", "", "Print each vertex's way to the screen as CSV",
                       [&](const std::string&) { settings.vertices = true; }}},
        .run = [owner] { return explain(*owner); }};
    add_input_arguments(command, settings, Count::one);
    add_picture_arguments(command, settings);
    add_staging_arguments(command, settings);
    return command;
}

}  // namespace pinhole::cli
