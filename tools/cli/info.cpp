// `pinhole info`: what an input holds, and where its camera ends up.
#include <fmt/format.h>

#include <memory>
#include <set>

#include "console.hpp"
#include "json.hpp"
#include "settings.hpp"

namespace pinhole::cli {
namespace {

using Facts = nlohmann::ordered_json;

struct InfoSettings : Settings {
    bool json = false;
};

Facts point_of(const Vec3& v) { return {v.x + 0.0, v.y + 0.0, v.z + 0.0}; }  // Adding 0 turns -0 into 0.

Facts animations_of(const Scene& scene) {
    Facts animations = Facts::array();
    std::set<const RigData*> listed;
    for (const Object& object : scene.objects) {
        if (!listed.insert(&object.rig.data()).second) continue;
        for (const Animation& animation : object.rig.data().animations) {
            animations.push_back({{"name", animation.name}, {"seconds", animation.seconds()}});
        }
    }
    return animations;
}

/// The input first, and each file once, spelled from the input's folder as that was typed.
Facts files_of(const std::filesystem::path& input, const LoadReport& report) {
    namespace fs = std::filesystem;
    const auto real = [](const fs::path& file) {
        return fs::weakly_canonical(file.parent_path() / ".") / file.filename();
    };
    const fs::path folder = real(input).parent_path();
    Facts files = Facts::array({input.string()});
    std::set<fs::path> listed{real(input)};
    for (const fs::path& file : report.files) {
        if (!listed.insert(real(file)).second) continue;
        const fs::path below = real(file).lexically_relative(folder);
        files.push_back((*below.begin() == ".." ? real(file) : input.parent_path() / below).string());
    }
    return files;
}

Status info(const InfoSettings& settings) {
    LoadReport report;
    const Scene scene = load_input(settings.inputs[0], settings, report);
    const MeshCounts counts = count(scene);
    const std::optional<WorldBox> box = bounds_of(scene);
    const Facts facts{{"objects", scene.objects.size()},
                      {"vertices", counts.vertices},
                      {"faces", counts.faces},
                      {"triangles", counts.triangles},
                      {"lights", scene.lights.size()},
                      {"size", {scene.image.width, scene.image.height}},
                      {"camera_position", point_of(scene.camera.position.value())},
                      {"camera_target", point_of(scene.camera.target.value())},
                      {"bounds", box ? Facts{point_of(box->low), point_of(box->high)} : Facts()},
                      {"animations", animations_of(scene)},
                      {"materials", report.materials},
                      {"files", files_of(settings.inputs[0], report)}};
    if (settings.json) {
        print_json(facts);
        return Status::done;
    }
    for (const auto& [name, value] : facts.items()) {
        print_line(fmt::format("{:17}{}", name, value.dump(-1, ' ', false, Facts::error_handler_t::replace)));
    }
    return Status::done;
}

}  // namespace

Command info_command() {
    const auto owner = std::make_shared<InfoSettings>();
    InfoSettings& settings = *owner;
    Command command{.name = "info",
                    .summary = "Tell the counts, bounds, animations, materials and files of a scene or model",
                    .examples = "  pinhole info part.stl\n  pinhole info city.toml --json",
                    .arguments = {{"--json", "", "Print JSON", [&](const std::string&) { settings.json = true; }}},
                    .run = [owner] { return info(*owner); }};
    add_input_arguments(command, settings, Count::one);
    return command;
}

}  // namespace pinhole::cli
