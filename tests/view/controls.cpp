// The mouse, the keys, the clock and the files, with no window.
#include <random>

#include "geometry/vector.hpp"
#include "pinhole/explain.hpp"
#include "session.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

const std::string cube = scene_of("shape = 'cube'\nrotation = [20, 30, 0]");
const Options bare{.panels = false, .paused = true};

bool is_at(const std::optional<Vec3>& point, const Vec3& expected) { return length(*point - expected) < 1e-9; }

TEST_CASE("with no panels the window is the scene's picture, at its size and time") {
    const std::string spinning = scene_of("shape = 'cube'\nspin = [20, 30, 0]");
    Session session(spinning, at_time(1.5, bare));
    CHECK(same(session.window, picture_of(spinning, 1.5)));
    CHECK(session.viewer.title() == "Camera (0.00, 0.00, 5.00) - scene.toml");

    SUBCASE("Space starts the clock and stops it") {
        session.tap(Key::space);
        session.pass(0.25);
        session.pass(0.75);
        session.tap(Key::space);
        session.pass(3);
        CHECK(same(session.window, picture_of(spinning, 2.5)));
    }
}

TEST_CASE("--stage shows what it does in pinhole render") {
    Options options = bare;
    options.flags.stage = Stage::unsorted;
    const Session session(cube, options);
    CHECK(same(session.window, render(at_stage(load_scene(session / "scene.toml"), Stage::unsorted))));
}

TEST_CASE("a window in which nothing moves comes to rest and paints nothing") {
    Session session(cube, {});
    for (int frame = 0; frame < 5; ++frame) session.pass(0.02);
    CHECK(!session.app.is_lively());
    CHECK(session.app.paint(session.window.view()).empty());
    session.app.handle(KeyPress{Key::left});
    for (int frame = 0; frame < 5; ++frame) session.pass(0.02);
    CHECK(session.app.is_lively());
}

TEST_CASE("a scene that is too slow moves with one sample a pixel, and rests with four") {
    const auto with_samples = [](const std::string& samples) {
        return "[image]\nsamples = " + samples + "\n[[object]]\nshape = 'cube'\nspin = [0, 9, 0]";
    };
    Session session(with_samples("4"), {.panels = false}, {.budget_seconds = 0});
    CHECK(same(session.window, picture_of(with_samples("4"))));
    for (int frame = 0; frame < 8; ++frame) session.pass(1.0 / 8192);
    CHECK(same(session.window, picture_of(with_samples("1"), 1.0 / 1024)));
    session.tap(Key::space);
    session.pass(600);
    CHECK(same(session.window, picture_of(with_samples("4"), 1.0 / 1024)));
}

TEST_CASE("dragging orbits and pans, the wheel zooms, and Enter resets") {
    Session session(cube, bare);
    SUBCASE("left") {
        session.drag(Button::left, {300, 200}, {120, 200});
        CHECK(is_at(session.camera().position, {5, 0, 0}));
        session.drag(Button::left, {300, 0}, {300, 470});
        CHECK(session.camera().position->y > 4.99);
        CHECK(session.camera().position->x > 0);
    }
    // A unit at the target is 50 / 5 * 14.25 pixels.
    SUBCASE("middle") {
        session.drag(Button::middle, {100, 100}, {242.5, 385});
        CHECK(is_at(session.camera().position, {-1, 2, 5}));
        CHECK(is_at(session.camera().target, {-1, 2, 0}));
    }
    SUBCASE("Shift") {
        session.send({Modifiers{.shift = true}});
        session.drag(Button::left, {100, 100}, {242.5, 100});
        CHECK(is_at(session.camera().target, {-1, 0, 0}));
    }
    SUBCASE("wheel") {
        session.send({Wheel{1}});
        CHECK(is_at(session.camera().position, {0, 0, 4.4}));
    }
    CHECK(!same(session.window, picture_of(cube)));
    session.tap(Key::enter);
    CHECK(same(session.window, picture_of(cube)));
}

TEST_CASE("arrow keys walk by the clock while they are held") {
    const auto walked = [](Key key, int frames) {
        Session session(cube, bare);
        session.send({KeyPress{key}});
        for (int frame = 0; frame < frames; ++frame) session.pass(1.0 / frames);
        session.send({frames == 1 ? Event{KeyRelease{key}} : FocusLost{}});
        session.pass(1);
        return *session.camera().position - Vec3{0, 0, 5};
    };
    const double far = 3.05;
    CHECK(is_at(walked(Key::up, 1), {0, 0, -far}));
    CHECK(is_at(walked(Key::down, 4), {0, 0, far}));
    CHECK(is_at(walked(Key::left, 1), {-far, 0, 0}));
    CHECK(is_at(walked(Key::right, 4), {far, 0, 0}));
}

TEST_CASE("one tap of an arrow key shows in the title, however small the scene") {
    for (const std::string distance : {"0.0003", "0.19", "2", "900"}) {
        Session session("[camera]\nposition = [0, 0, " + distance + "]", bare);
        const std::string before = session.viewer.title();
        session.tap(Key::left);
        CHECK(session.viewer.title() != before);
    }
}

TEST_CASE("keys choose the side, the projection and edges") {
    Session session(cube, bare);
    session.tap(Key{'3'});
    CHECK(is_at(session.camera().position, {5, 0, 0}));
    session.tap(Key{'7'});
    CHECK(is_at(session.camera().position, {0, 5, 0}));
    session.tap(Key{'1'});
    CHECK(same(session.window, picture_of(cube)));
    session.tap(Key{'e'});
    CHECK(same(session.window, picture_of(cube + "draw = 'fill+wire'")));
    session.tap(Key{'e'});
    CHECK(same(session.window, picture_of(cube)));
    session.tap(Key{'5'});
    CHECK(session.camera().projection == Projection::orthographic);
}

TEST_CASE("F brings objects back into sight") {
    Session session(scene_of("shape = 'cube'\nposition = [40, 0, 0]"), bare);
    session.tap(Key{'f'});
    CHECK(is_at(session.camera().target, {40, 0, 0}));
    CHECK(session.window.at(240, 240) != session.window.at(0, 0));
    session.drag(Button::left, {100, 100}, {190, 170});
    const Image empty(480, 480, session.window.at(0, 0));
    for (const Rect& rim : {Rect{0, 0, 480, 1}, {0, 479, 480, 480}, {0, 0, 1, 480}, {479, 0, 480, 480}}) {
        CHECK(same(cropped(session.window, rim), cropped(empty, rim)));
    }
}

TEST_CASE("H shows the keys, and Esc closes them and then quits") {
    Session session(cube, bare);
    session.tap(Key{'h'});
    CHECK(!same(session.window, picture_of(cube)));
    session.tap(Key::escape);
    CHECK(same(session.window, picture_of(cube)));
    CHECK(!session.viewer.wants_to_quit);
    session.tap(Key::escape);
    CHECK(session.viewer.wants_to_quit);
}

TEST_CASE("no sequence of moves leaves a camera that cannot draw") {
    std::mt19937 random(6);
    const auto up_to = [&](double most) { return (random() % 2001 / 1000.0 - 1) * most; };
    for (const Vec3& up : {Vec3{0, 1, 0}, Vec3{0, 0, 3}, Vec3{1, 1, 0}}) {
        Scene scene{.camera = {.position = Vec3{0, 0, 5}, .target = Vec3{}, .up = up, .near = 0.01}};
        for (int move = 0; move < 300; ++move) {
            if (move % 7 == 0) look_from(scene.camera, unit(up));
            const double distance = distance_to_target(scene.camera);
            orbit(scene.camera, up_to(400), up_to(200));
            pan(scene.camera, move, {up_to(500), up_to(500)}, 14.25);
            walk(scene.camera, move, {up_to(1), up_to(1)});
            REQUIRE(distance_to_target(scene.camera) == doctest::Approx(distance));
            zoom(scene.camera, std::pow(10, up_to(20)));
            REQUIRE(*settle_camera(scene).near < distance_to_target(scene.camera));
        }
    }
}

TEST_CASE("a window of another size keeps the whole composition") {
    const std::string sprite =
        "\n[[object]]\nshape = 'rectangle'\nspace = 'screen'\ncolor = [1, 0, 0]\n"
        "position = [460, 20, 0]\nscale = 40";
    Session session(cube + sprite, bare);
    session.resize({240, 400});
    CHECK(scale_of(session.viewer.picture()) == 14.25 / 2);
    CHECK(session.window.at(239, 80) == Pixel{255, 0, 0, 255});
    CHECK(session.window.at(239, 79) != Pixel{255, 0, 0, 255});
    session.tap(Key::tab);
    session.resize({1, 1});
    CHECK(session.viewer.error.empty());
}

TEST_CASE("F12 saves the picture without the panels, and never over another") {
    Session session(cube);
    session.write("scene-1.png", "mine");
    session.tap(Key::f12);
    CHECK(session.read("scene-1.png") == "mine");
    CHECK(same(load_image(session / "scene-2.png"), picture_of(cube)));
}

TEST_CASE("a saved file is loaded again") {
    Session session(cube, bare);
    const std::string ball = scene_of("shape = 'sphere'");
    SUBCASE("keeping the camera") {
        session.tap(Key{'3'});
        session.write("scene.toml", ball);
        session.wait_for_reload();
        CHECK(is_at(session.camera().position, {5, 0, 0}));
        session.tap(Key::enter);
        CHECK(same(session.window, picture_of(ball)));
    }
    SUBCASE("a camera that was not moved follows the file's") {
        session.write("scene.toml", "[camera]\nposition = [0, 1, 7]\nfocal = 20");
        session.wait_for_reload();
        CHECK(is_at(session.camera().position, {0, 1, 7}));
        CHECK(session.camera().focal == 20);
    }
    SUBCASE("a broken save shows its error and keeps the last good scene") {
        session.write("scene.toml", cube + "colour = 1");
        session.wait_for_reload();
        CHECK(mentions(session.viewer.error, "scene.toml:8"));
        CHECK(same(session.window, picture_of(cube)));
        session.tap(Key::tab);
        CHECK(session.shows(session.viewer.error));
        session.tap(Key::tab);
        session.write("scene.toml", ball);
        session.wait_for_reload();
        CHECK(session.viewer.error.empty());
        CHECK(same(session.window, picture_of(ball)));
    }
    SUBCASE("also a model that it names, which was missing at first") {
        session.write("scene.toml", scene_of("file = 'part.obj'"));
        session.wait_for_reload();
        CHECK(mentions(session.viewer.error, "part.obj"));
        session.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        session.wait_for_reload();
        CHECK(count(session.viewer.picture()).triangles == 1);
    }
}

TEST_CASE("a dropped file opens, and a bad one leaves the scene") {
    Session session(cube, bare);
    session.send({Drop{session / "missing.stl"}});
    CHECK(mentions(session.viewer.error, "missing.stl"));
    CHECK(same(session.window, picture_of(cube)));
    session.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    session.send({Drop{session / "part.obj"}});
    CHECK(session.viewer.title().ends_with(" - part.obj"));
}

TEST_CASE("an input that cannot be opened ends the program") {
    Options options;
    options.flags.inputs = {"no/such.toml"};
    Viewer viewer(options);
    const auto wait = [&] {
        while (viewer.is_working()) viewer.advance(0, 1);
    };
    CHECK_THROWS_AS(wait(), Error);
}

TEST_CASE("the gallery starts with the demo, and its scenes draw as their files do") {
    Session session("", bare);
    CHECK(session.viewer.title().ends_with(" - demo"));
    REQUIRE(gallery().size() > 10);
    for (const Source& source : gallery()) {
        INFO(source.name());
        REQUIRE(session.viewer.document()->source() == source);
        if (source != playground()) {
            session.resize(session.app.natural_size());
            const Scene from_disk = load_scene(PINHOLE_SOURCE_DIR "/scenes" / source.path);
            CHECK(same(render(session.viewer.picture()), render(from_disk)));
        }
        session.tap(Key::page_down);
    }
    CHECK(session.viewer.title().ends_with(" - demo"));
}

}  // namespace
}  // namespace pinhole::view
