// Choosing, playing and scrubbing animations.
#include "cli/loading.hpp"
#include "session.hpp"

namespace pinhole::view {
namespace {

/// A triangle with two animations of 2 seconds: "Slide" moves it 1 along x, and one with no name 1 along y.
void write_mover(const test::Scratch& folder) {
    const std::array<float, 23> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0};
    folder.write("mover.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers));
    folder.write("mover.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "mover.bin", "byteLength": 92}], "bufferViews": [{"buffer": 0, "byteLength": 92}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "animations": [
            {"name": "Slide", "samplers": [{"input": 1, "output": 2}],
             "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
            {"samplers": [{"input": 1, "output": 3}],
             "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
}

TEST_CASE("the timeline lists, plays and scrubs a model's animations, and the choice is saved") {
    Session session(ball);
    CHECK(!session.shows("Animation"));
    write_mover(session);
    const std::string mover = scene_of("file = 'mover.gltf'\nshading = 'unlit'");
    session.write("scene.toml", mover);
    session.wait_for_reload();
    const auto shows = [&](const std::string& key, double time) {
        session.write("other.toml", mover + key);
        return same(session.picture(), render(load_scene(session / "other.toml"), time));
    };
    session.click("Play");
    session.pass(2.5);
    CHECK((shows("animation = 0", 0.5) && !shows("", 0)));
    session.click("Stop");
    session.pass(1);
    CHECK(shows("animation = 0", 0.5));
    session.command('s');
    CHECK(mentions(session.read("scene.toml"), "animation = \"Slide\""));

    session.pick("Animation", "animation 1");
    session.type("Time", "1.25");
    CHECK((session.viewer.paused && shows("animation = 1", 1.25)));
    session.click("Time", 1);
    CHECK(session.viewer.time() == doctest::Approx(2));
    CHECK(!shows("animation = 1", 0));
    session.pick("Animation", "No animation");
    CHECK(shows("", 0));
}

TEST_CASE("--animation, or choosing one, gives the picture of pinhole render") {
    const test::Scratch folder;
    write_mover(folder);
    Options options = at_time(1, bare);
    options.flags.inputs = {folder / "mover.gltf"};
    options.flags.animation = "1";
    LoadReport report;
    const Image expected = render(cli::load_input(folder / "mover.gltf", options.flags, report), 1);
    CHECK(same(Session("", options).window, expected));

    options.flags.animation.reset();
    options.panels = true;
    Session session("", options);
    session.pick("Animation", "animation 1");
    session.pass(1);
    CHECK(same(session.picture(), expected));
}

}  // namespace
}  // namespace pinhole::view
