// The mouse, the keys, and the clock, with no window.
#include <random>

#include "geometry/vector.hpp"
#include "pinhole/explain.hpp"
#include "session.hpp"
#include "state/navigation.hpp"
#include "state/pace.hpp"

namespace pinhole::view {
namespace {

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

TEST_CASE("a scene that is too slow moves with one sample and then fewer pixels, and rests in full") {
    const auto with_image = [](const std::string& keys) {
        return "[image]\n" + keys + "\n[camera]\nposition = [2, 2, 4]\n[[object]]\nshape = 'cube'\nspin = [0, 9, 0]";
    };
    const std::string full = with_image("size = [300, 240]\nsamples = 4");
    Session session(full, {.panels = false}, {.budget_seconds = 0});
    CHECK(same(session.window, picture_of(full)));
    session.pass(1.0 / 8192);
    CHECK(same(session.window, picture_of(with_image("size = [300, 240]"), 1.0 / 8192)));
    for (int frame = 1; frame < 8; ++frame) session.pass(1.0 / 8192);
    const Image third = picture_of(with_image("size = [100, 80]"), 1.0 / 1024);
    Image stretched(300, 240);
    for (int i = 0; i < 300 * 240; ++i) stretched.pixels()[i] = third.at(i % 300 / 3, i / 900);
    CHECK(same(session.window, stretched));
    session.tap(Key::space);
    session.pass(600);
    CHECK(same(session.window, picture_of(full, 1.0 / 1024)));
}

TEST_CASE("the pace settles on the best draft that keeps up, and returns to full frames when they do") {
    Pace pace(0.014);
    const auto run = [&](double full_seconds) {
        Draft draft;
        for (int frame = 0; frame < 100; ++frame) {
            draft = pace.start_frame(true);
            pace.finish_frame(full_seconds / (draft.has_one_sample ? 2 : 1) / (draft.shrink * draft.shrink));
        }
        return draft;
    };
    CHECK(!run(0.013).has_one_sample);
    CHECK(run(0.1).shrink == 2);
    CHECK(run(0.02).shrink == 1);
    CHECK(!run(0.005).has_one_sample);
}

TEST_CASE("a level that keeps failing is tried ever more seldom") {
    Pace pace(0.014);
    int stutters = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const bool is_full = !pace.start_frame(true).has_one_sample;
        stutters += is_full ? 1 : 0;
        pace.finish_frame(is_full ? 0.1 : 0.001);
    }
    CHECK(stutters <= 8);
}

TEST_CASE("a draft keeps occlusion while only the camera moves") {
    for (const bool spins : {false, true}) {
        const auto with_occlusion = [&](const std::string& is_on) {
            return "[image]\nsize = [40, 40]\n[render]\nocclusion = " + is_on + "\n[camera]\norbit = 1\n" +
                   "[[object]]\nshape = 'torus'\nshading = 'physical'\n" + (spins ? "spin = [0, 1, 0]" : "");
        };
        Session session(with_occlusion("true"), {.panels = false}, {.budget_seconds = 0});
        session.pass(1);
        CHECK(same(session.window, picture_of(with_occlusion("true"), 1)) == !spins);
        CHECK(same(session.window, picture_of(with_occlusion("false"), 1)) == spins);
    }
}

TEST_CASE("the wheel zooms toward the pointer") {
    for (const char* lens :
         {"", "projection = 'orthographic'", "orbit = 30", "fov = 60", "intrinsics = [500, 500, 200, 300]"}) {
        Session session("[camera]\nposition = [0, 0, 5]\n" + std::string(lens), at_time(12, bare));
        const Vec2 pointer = pixel_of(session.viewer.picture(), {1, 0.5, 0}, 12).value();
        session.send({PointerMove{pointer}, Wheel{4}, Wheel{-1}});
        const Vec2 after = pixel_of(session.viewer.picture(), {1, 0.5, 0}, 12).value();
        CHECK(distance_to_target(session.camera()) == doctest::Approx(5 * 0.88 * 0.88 * 0.88));
        CHECK(after.x == doctest::Approx(pointer.x));
        CHECK(after.y == doctest::Approx(pointer.y));
    }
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
    CHECK(!session.viewer.files.wants_to_quit);
    session.tap(Key::escape);
    CHECK(session.viewer.files.wants_to_quit);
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
            zoom(scene.camera, std::pow(10, up_to(20)), move, {up_to(300), up_to(300)}, 14.25);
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
    CHECK(session.viewer.messages.error.empty());
}

TEST_CASE("a camera with an angle, intrinsics or a pose shows, fits any window, moves and is saved") {
    for (const std::string keys :
         {"fov = 50\nposition = [0, 0, 5]", "intrinsics = [300, 200, 100, 90]\nposition = [0, 0, 5]",
          "pose = [[1, 0, 0, 0.5], [0, 1, 0, 0], [0, 0, 1, 5]]"}) {
        CAPTURE(keys);
        const std::string text = "[image]\nsize = [240, 160]\n[camera]\n" + keys + "\n[[object]]\nshape = 'cube'";
        Session session(text, bare);
        CHECK(same(session.window, picture_of(text)));
        session.command('s');
        CHECK(mentions(session.read("scene.toml"), keys.substr(0, keys.find(' '))));
        const Vec2 corner = pixel_of(session.viewer.picture(), {0.5, 0.5, 0.5}).value();
        for (const Size size : {Size{480, 500}, Size{600, 320}}) {
            session.resize(size);
            const Vec2 enlarged = pixel_of(session.viewer.picture(), {0.5, 0.5, 0.5}).value();
            CHECK(enlarged.x == doctest::Approx(2 * (corner.x - 120) + size.width / 2.0));
            CHECK(enlarged.y == doctest::Approx(2 * (corner.y - 80) + size.height / 2.0));
        }
        const Image before = session.window;
        session.drag(Button::left, {100, 100}, {130, 110});
        CHECK(!same(session.window, before));
        session.command('s', true);
        session.name_file("new.toml");
        CHECK(same(render(load_scene(session / "new.toml")), session.window));
    }
}

TEST_CASE("F12 saves the picture without the panels, and never over another") {
    Session session(cube);
    session.write("scene-1.png", "mine");
    session.tap(Key::f12);
    CHECK(session.read("scene-1.png") == "mine");
    CHECK(same(load_image(session / "scene-2.png"), picture_of(cube)));
}

}  // namespace
}  // namespace pinhole::view
