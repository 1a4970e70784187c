// `pinhole info`: what an input holds, and where its camera ends up.
#include <fmt/core.h>

#include <memory>

#include "console.hpp"
#include "settings.hpp"

namespace pinhole::cli {
namespace {

struct InfoSettings : Settings {
    bool json = false;
};

/// Reads the same in JSON and in a scene file.
std::string list_of(const Vec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

Status info(const InfoSettings& settings) {
    LoadReport report;
    const Scene scene = load_input(settings.inputs[0], settings, report);
    const MeshCounts counts = count(scene);
    const std::pair<const char*, std::string> facts[] = {
        {"objects", std::to_string(scene.objects.size())},
        {"vertices", std::to_string(counts.vertices)},
        {"faces", std::to_string(counts.faces)},
        {"triangles", std::to_string(counts.triangles)},
        {"lights", std::to_string(scene.lights.size())},
        {"size", fmt::format("[{}, {}]", scene.image.width, scene.image.height)},
        {"camera_position", list_of(scene.camera.position.value())},
        {"camera_target", list_of(scene.camera.target.value())}};
    std::string text;
    for (const auto& [name, value] : facts) {
        text += settings.json ? fmt::format("{}\"{}\": {}", text.empty() ? "{" : ", ", name, value)
                              : fmt::format("{:17}{}\n", name, value);
    }
    print_result(settings.json ? text + "}\n" : text);
    return Status::done;
}

}  // namespace

Command info_command() {
    const auto owner = std::make_shared<InfoSettings>();
    InfoSettings& settings = *owner;
    Command command{.name = "info",
                    .summary = "Count the vertices, faces and triangles of a scene or model",
                    .examples = "  pinhole info part.stl\n  pinhole info city.toml --json",
                    .arguments = {{"--json", "", "Print JSON", [&](const std::string&) { settings.json = true; }}},
                    .run = [owner] { return info(*owner); }};
    add_input_arguments(command, settings, Count::one);
    return command;
}

}  // namespace pinhole::cli
