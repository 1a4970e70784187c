#include "../../scenes/flag.hpp"
#include "../../scenes/walk.hpp"
#include "pinhole/golden.hpp"
#include "scene/scene_text.hpp"
#include "scratch.hpp"

using namespace pinhole;
namespace fs = std::filesystem;

namespace {

const fs::path scenes = PINHOLE_SOURCE_DIR "/scenes";

}  // namespace

TEST_CASE("the flag matches its golden image, and waves") {
    const Scene scene = flag::make_scene();
    CHECK(check_golden(render(scene), scenes / "golden/flag.png"));
    CHECK(render(scene, 0.5) != render(scene));
}

TEST_CASE("the walk matches its golden image, and a click paints what is under the mouse") {
    walk::Game game(scenes);
    Renderer renderer;
    game.update(renderer, {}, 0);
    CHECK(check_golden(renderer.render(game.scene), scenes / "golden/walk.png"));
    game.update(renderer, {.clicked = true}, 0);
    const Object& figure = game.scene.objects.at(renderer.pick(game.scene, 640, 360).value().object);
    CHECK(figure.name == "octopus");
    CHECK(figure.parts.at(0).material.color == walk::gold);
}

TEST_CASE("each scene of the gallery, saved to another folder, still matches its golden image") {
    const test::Scratch work;
    const std::string page = read_file(PINHOLE_SOURCE_DIR "/docs/gallery.md");
    int seen = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scenes)) {
        const fs::path& path = entry.path();
        if (path.extension() != ".toml") continue;
        const std::string golden = "golden/" + path.stem().string() + ".png";
        CAPTURE(golden);
        SceneLoader loader;
        loader.save(loader.describe(path), work / "saved.toml");
        CHECK(check_golden(render(load_scene(work / "saved.toml")), scenes / golden));
        CHECK(page.find(golden) != std::string::npos);
        ++seen;
    }
    CHECK(seen > 0);
}
