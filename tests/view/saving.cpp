// Undoing, saving, and never dropping an edit unasked.
#include <random>

#include "session.hpp"

namespace pinhole::view {
namespace {

const std::string thin_ball = ball + "segments = 4\n";

TEST_CASE("a saved scene draws as the window does") {
    Session session("", at_time(3.7));
    session.resize({700, 640});
    for (const char* name : {"demo", "road", "wireframe-walk", "playground"}) {
        INFO(std::string(name));
        session.viewer.files.open({std::string(name) + ".toml", true});
        session.pass(0);
        session.click("Random vertex colors");
        session.drag(Button::left, {100, 100}, {117, 109});
        session.tap(Key{'e'});
        const Image before = session.bare_picture();
        session.save_as(std::string("saved/") + name);
        CHECK(same(render(load_scene(session / "saved" / (std::string(name) + ".toml"))), before));
        CHECK(same(session.bare_picture(), before));
    }
}

TEST_CASE("saving keeps the default ground where it was") {
    const std::string scene =
        "[[light]]\ndirection = [0, -1, 0]\n[[object]]\nshape = 'cube'\nspin = [45, 0, 0]\n"
        "shadow = 'projected'";
    Session session(scene, at_time(1));
    session.save_as("new.toml");
    CHECK(same(render(load_scene(session / "new.toml")), picture_of(scene, 1)));
}

TEST_CASE("saving asks before it replaces a file") {
    Session session(ball);
    session.write("scene-1.toml", "mine");
    session.pick("File", "Save as...");
    session.click("Save file");
    CHECK(session.has("scene-2.toml"));

    session.save_as("scene-1");
    session.tap(Key::enter);
    session.click("Save file");
    CHECK(session.read("scene-1.toml") == "mine");
    session.click("Replace");
    CHECK(mentions(session.read("scene-1.toml"), "sphere"));
    CHECK(!session.shows("Save file"));

    session.save_as("scene.toml/is/no/folder");
    CHECK(session.shows("Save file"));
    CHECK(session.read("scene.toml") == ball);
}

TEST_CASE("any run of edits is undone step by step, and done again") {
    Session session(scene_of("shape = 'sphere'\n[[object]]\nfile = 'pair.obj'\nposition = [0, 0, 1]"));
    session.resize({620, 760});
    const std::vector<std::array<const char*, 3>> controls{{"Objects", "sphere (object 0)", "Segments"},
                                                           {"Objects", "sphere (object 0)", "Random vertex colors"},
                                                           {"Objects", "red", "Show blue"},
                                                           {"Material", "sphere (object 0)", "opacity"},
                                                           {"Objects", "red", "Isolate"},
                                                           {"Light", "Light", "Ambient"},
                                                           {"Light", "Light", "Add a light"},
                                                           {"View", "View", "Focal length"},
                                                           {"Pipeline", "Pipeline", "Lighting"}};
    std::vector<Image> pictures{session.picture()};
    std::mt19937 random(16);
    std::vector<std::array<const char*, 3>> shuffled = controls;
    for (std::size_t i = 1; i < shuffled.size(); ++i) std::swap(shuffled[i], shuffled[random() % (i + 1)]);
    for (const auto& [tab, row, control] : shuffled) {
        session.click(tab);
        session.click(row);
        session.click(control, 0.7);
        pictures.push_back(session.bare_picture());
    }
    for (std::size_t i = pictures.size() - 1; i-- > 0;) {
        CHECK(session.is_marked_unsaved());
        i % 2 == 0 ? session.command('z') : session.click("Undo");
        CHECK(same(session.picture(), pictures[i]));
    }
    CHECK(!session.is_marked_unsaved());
    CHECK(!session.viewer.document()->history().can_undo());
    for (std::size_t i = 1; i < pictures.size(); ++i) {
        i % 3 == 0 ? session.click("Redo") : session.command(i % 3 == 1 ? 'y' : 'z', i % 3 == 2);
        CHECK(same(session.picture(), pictures[i]));
    }
}

TEST_CASE("after any clicks in a window of any size, the scene saves as it shows and undoes to what was read") {
    const std::string text = scene_of("shape = 'cube'\nname = 'box'\n[[object]]\nfile = 'pair.obj'\nparent = 'box'");
    for (unsigned seed = 0; seed < 3; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const auto below = [&](int end) { return static_cast<int>(random() % end); };
        Session session(text);
        for (const Size window : {Size{330, 70}, Size{400, 560}}) {
            session.resize(window);
            for (int click = 0; click < (window.height < 100 ? 10 : 120); ++click) {
                // Under the list of scenes and the file menu, and often on the tabs.
                const int y = click % 6 == 0 ? 78 : 64 + below(window.height / 2);
                for (const Event& event : {Event{PointerMove{{1.0 * below(window.width), 1.0 * y}}},
                                           Event{ButtonPress{Button::left}}, Event{ButtonRelease{Button::left}}}) {
                    session.app.handle(event);
                }
                session.viewer.messages.stop_asking();
                session.viewer.stop_explaining();
                session.app.advance(1);
            }
        }
        session.viewer.set_aids({});
        session.pass(0);
        Document& document = *session.viewer.document();
        REQUIRE(document.history().can_undo());
        document.finish_edit();
        session.viewer.files.save_as();
        session.viewer.messages.file_request.value().take(session / "new.toml");
        CHECK(same(render(load_scene(session / "new.toml")), render(session.viewer.picture(), session.viewer.time())));
        while (document.history().can_undo()) document.undo();
        SceneDescription read = parse_description(text, session / "scene.toml");
        read.settings.stop_after = document.settings().stop_after;
        read.settings.camera = document.settings().camera;
        CHECK(format_description(document.history().description(), "") == format_description(read, ""));
        CHECK(document.overrides() == Overrides{});
    }
}

TEST_CASE("one drag is one step, looking around is none, and a new edit ends the redoing") {
    Session session(ball);
    session.drag(Button::left, {100, 100}, {150, 120});
    session.tap(Key{'5'});
    CHECK(!session.is_marked_unsaved());
    session.click("Light");
    session.send({PointerMove{session.spot("Ambient", 0.5)}, ButtonPress{Button::left}});
    for (const double share : {0.6, 0.7, 0.8}) session.send({PointerMove{session.spot("Ambient", share)}});
    session.send({ButtonRelease{Button::left}});
    session.tap(Key{'3'});
    session.command('z');
    CHECK(session.viewer.picture().ambient == 0.2F);
    CHECK(is_at(session.camera().position, {5, 0, 0}));
    CHECK(!session.is_marked_unsaved());
    session.tap(Key{'e'});
    CHECK(!session.viewer.document()->history().can_redo());
}

TEST_CASE("edits and their history outlast a visit to other scenes") {
    Session session(ball);
    session.click("Segments", 0);
    SUBCASE("by the keys") {
        session.tap(Key::page_down);
        CHECK(session.viewer.title().ends_with(" - demo"));
        session.tap(Key::page_up);
    }
    SUBCASE("by a drop, and the menu") {
        session.drop("pair.obj");
        session.pick("Scene", "scene.toml *");
    }
    SUBCASE("to itself") { session.drop("./scene.toml"); }
    CHECK(same(session.picture(), picture_of(thin_ball)));
    CHECK(session.is_marked_unsaved());
    session.command('z');
    CHECK(same(session.picture(), picture_of(ball)));
}

TEST_CASE("quitting asks about each scene with unsaved edits") {
    Session session(ball);
    session.click("Segments", 0);
    session.tap(Key::page_down);
    session.click("Radius", 0);
    session.tap(Key::escape);
    session.click("Discard");
    CHECK(session.viewer.title().ends_with(" - scene.toml *"));
    session.tap(Key::escape);
    CHECK((!session.viewer.files.wants_to_quit && session.viewer.files.is_unsaved(gallery()[0])));

    session.command('q');
    session.tap(Key::enter);
    CHECK(same(render(load_scene(session / "scene.toml")), picture_of(thin_ball)));
    session.click("Save");
    session.click("Cancel");
    CHECK(!session.viewer.files.wants_to_quit);
    session.pick("File", "Quit");
    session.tap(Key{'d'});
    CHECK(session.viewer.files.wants_to_quit);
}

TEST_CASE("a program that must end leaves unsaved edits in new files") {
    Session session(ball);
    session.click("Segments", 0);
    session.tap(Key::page_down);
    session.viewer.files.rescue();
    CHECK(session.read("scene.toml") == ball);
    CHECK(same(render(load_scene(session / "scene-1.toml")), picture_of(thin_ball)));
    CHECK(!session.has("demo-1.toml"));
}

TEST_CASE("Ctrl+S writes the scene's own file, with only what was changed") {
    const std::string text = "format = 1\n\n[[light]]\n\n[[object]]\nname = \"#1\"\nshape = \"sphere\"\n";
    Session session(text);
    session.resize({900, 700});
    session.click("Segments", 0);
    session.command('s');
    CHECK(session.read("scene.toml") == text + "segments = 4\n");
    CHECK(!session.is_marked_unsaved());
    session.wait_for_reload();
    session.command('z');
    CHECK(session.is_marked_unsaved());
    session.tap(Key{'3'});
    session.command('s');
    CHECK(same(render(load_scene(session / "scene.toml")), render(session.viewer.document()->scene({640, 480}))));
}

TEST_CASE("Ctrl+S asks first if it would lose something") {
    std::string text = ball + "draw = 'wire'\n", loss;
    Options options{.paused = true};
    bool switches = false, changes = false;
    SUBCASE("comments") { text += "# mine", loss = "comments"; }
    SUBCASE("a flag") {
        options.flags.overrides = {[](Scene& scene) { scene.image.samples = 4; }}, loss = "flags";
    }
    SUBCASE("a switch") { switches = true, loss = "switches"; }
    SUBCASE("a change on the disk") { changes = true, loss = "changed on the disk"; }
    Session session(text, options);
    session.click("Segments", 0);
    if (switches) session.tap(Key{'e'});
    if (changes) {
        session.write("scene.toml", text = cube);
        session.wait_for_reload();
        session.click("Keep my edits");
    }
    session.command('s');
    CHECK(mentions(session.viewer.messages.question.value().text, loss));
    session.tap(Key::enter);
    session.click("Cancel");
    CHECK(session.read("scene.toml") == text);
    session.pick("File", "Save");
    session.click("Replace");
    CHECK(mentions(session.read("scene.toml"), "segments = 4"));
    session.command('s');
    CHECK(!session.viewer.messages.is_asking());
}

TEST_CASE("a model is saved as a new scene, which is then the one that Ctrl+S writes") {
    Session session(ball);
    session.drop("pair.obj");
    const std::string model = session.read("pair.obj");
    session.command('s');
    session.name_file("pair.obj");
    CHECK(session.viewer.title().ends_with(" - pair.obj.toml"));
    session.click("Show red");
    session.command('s');
    CHECK(same(render(load_scene(session / "pair.obj.toml")), session.picture()));
    CHECK(session.read("pair.obj") == model);
}

TEST_CASE("neither a change on the disk nor Revert drops edits unasked") {
    Session session(ball);
    session.click("Segments", 0);
    session.write("scene.toml", cube);
    session.wait_for_reload();
    SUBCASE("reload") { session.click("Reload"); }
    SUBCASE("keep, and revert") {
        session.click("Keep my edits");
        session.pick("File", "Revert");
        session.tap(Key::enter);
        CHECK(same(session.picture(), picture_of(thin_ball)));
        session.pick("File", "Revert");
        session.click("Discard");
    }
    CHECK(same(session.picture(), picture_of(cube)));
    CHECK(!session.is_marked_unsaved());
}

}  // namespace
}  // namespace pinhole::view
