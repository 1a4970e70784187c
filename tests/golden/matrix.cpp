// The promise: one set of golden images, whatever draws them. CI runs this under each compiler, build type and
// processor.
#include <doctest/doctest.h>

#include <map>
#include <pinhole/pinhole.hpp>

#include "../../scenes/flag.hpp"

using namespace pinhole;
namespace fs = std::filesystem;

namespace {

// A debug build is dozens of times slower. There each scene meets each instruction set on one thread count, and the
// counts take turns.
#ifdef NDEBUG
constexpr std::size_t stride = 1;
#else
constexpr std::size_t stride = 3;
#endif

}  // namespace

TEST_CASE("every scene matches its golden image on every instruction set and thread count") {
    std::vector<Renderer> renderers;
    for (const std::string& isa : instruction_sets()) {
        for (const int threads : {1, 2, 7}) renderers.emplace_back(RendererOptions{.threads = threads, .isa = isa});
    }
    const fs::path folder = PINHOLE_SOURCE_DIR "/scenes";
    std::map<std::string, Scene> scenes;
#ifndef __FAST_MATH__  // The flag's shaders are compiled here, and the promise does not cover a host's own arithmetic.
    scenes["flag"] = flag::make_scene();
#endif
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (file.extension() == ".toml") scenes[file.stem()] = load_scene(file, {.missing_is_error = true});
    }
    REQUIRE(scenes.size() >= 10);

    std::size_t turn = 0;
    for (const auto& [name, scene] : scenes) {
        const fs::path golden = folder / "golden" / (name + ".png");
        for (std::size_t i = turn++ % stride; i < renderers.size(); i += stride) {
            Renderer& renderer = renderers[i];
            const std::string path = renderer.isa() + "-" + std::to_string(renderer.threads());
            CHECK(check_golden(renderer.render(scene), golden, {.out = "failed-images/" + path, .update = false}));
        }
    }
}
