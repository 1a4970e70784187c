// Any text, as a scene file, gives a scene or an Error; and what was read can be saved and read again unchanged.
#include <cstdlib>
#include <string>

#include "io/scene/loader.hpp"
#include "scratch.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const Scratch scratch;
    const std::filesystem::path path = scratch.folder / "scene.toml";
    std::string saved;
    try {
        const auto description = pinhole::parse_description(std::string(data, size), path);
        saved = format_description(description, scratch.folder);
        pinhole::SceneLoader({.max_triangles = 5000}).build(description);
    } catch (const pinhole::Error&) {
        if (saved.empty()) return 0;
    }
    if (format_description(pinhole::parse_description(saved, path), scratch.folder) != saved) std::abort();
    return 0;
}
