// write-scenes FOLDER FILE: writes every scene under the folder as plain data, with the pictures that it must give.
#include <fstream>
#include <iostream>

#include "cases.hpp"
#include "plain_data.hpp"

namespace fs = std::filesystem;

int main(int count, char** arguments) try {
    if (count != 3) throw pinhole::Error("usage: write-scenes FOLDER FILE");
    const fs::path folder = arguments[1];
    pinhole::Renderer renderer;
    std::vector<portable::Case> cases;
    const auto add = [&](const std::string& name, const pinhole::Scene& scene, bool in_code) {
        portable::Case& added =
            cases.emplace_back(portable::Case{name, in_code ? std::nullopt : std::optional(scene), {}});
        const fs::path golden = folder / "golden" / (name + ".png");
        for (const double time : portable::times) {
            const bool has_golden = time == 0 && (!in_code || fs::exists(golden));
            added.hashes.push_back(
                portable::hash_of(has_golden ? pinhole::load_image(golden) : renderer.render(scene, time)));
        }
    };
    for (const auto& [name, scene] : portable::scenes_in_code()) add(name, scene, true);
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (file.extension() == ".toml")
            add(file.stem().string(), pinhole::load_scene(file, {.missing_is_error = true}), false);
    }
    portable::Archive<true> archive;
    archive(cases);
    return std::ofstream(arguments[2], std::ios::binary) << archive.bytes << std::flush ? 0 : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
