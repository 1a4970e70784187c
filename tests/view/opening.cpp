// Opening files and folders, and following them as they change.
#include "session.hpp"

namespace pinhole::view {
namespace {

TEST_CASE("a saved file is loaded again") {
    Session session(cube, bare);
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
        CHECK(mentions(session.viewer.messages.error, "scene.toml:8"));
        CHECK(same(session.window, picture_of(cube)));
        session.tap(Key::tab);
        CHECK(session.shows(session.viewer.messages.error));
        session.tap(Key::tab);
        session.write("scene.toml", ball);
        session.wait_for_reload();
        CHECK(session.viewer.messages.error.empty());
        CHECK(same(session.window, picture_of(ball)));
    }
    SUBCASE("also a model that it names, which was missing at first") {
        session.write("scene.toml", scene_of("file = 'part.obj'"));
        session.wait_for_reload();
        CHECK(mentions(session.viewer.messages.error, "part.obj"));
        session.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        session.wait_for_reload();
        CHECK(count(session.viewer.picture()).triangles == 1);
    }
}

TEST_CASE("a dropped file opens, and a bad one leaves the scene") {
    Session session(cube, bare);
    session.drop("missing.stl");
    CHECK(mentions(session.viewer.messages.error, "missing.stl"));
    CHECK(same(session.window, picture_of(cube)));
    session.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    session.drop("part.obj");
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

TEST_CASE("Page Up and Page Down go round the files of a folder, past a broken one") {
    const test::Scratch folder;
    std::filesystem::create_directories(folder / "models/deeper");
    for (const char* name : {"models/b.toml", "models/deeper/d.toml", "e.toml"}) folder.write(name, cube);
    for (const char* name : {"models/a.stl", "models/c.toml", "models/notes.txt"}) folder.write(name, "?");
    Options options = bare;
    options.flags.inputs = {folder / "models", folder / "e.toml", folder / "models/../e.toml"};
    Session session("", options);
    CHECK(session.viewer.title().ends_with(" - b.toml"));
    CHECK(mentions(session.viewer.messages.notice(), "a.stl"));
    for (const char* ending : {"b.toml (error)", "d.toml", "e.toml", "e.toml (error)", "b.toml"}) {
        session.tap(Key::page_down);
        CHECK(session.viewer.title().ends_with(ending));
    }
    session.tap(Key::page_up);
    session.tap(Key::page_up);
    CHECK(session.viewer.title().ends_with("e.toml"));
}

TEST_CASE("Ctrl+O opens a file by its name or by clicks, or a whole folder") {
    Session session(cube);
    std::filesystem::create_directories(session / "more");
    std::filesystem::create_directories(session / "none");
    session.write("more/one.toml", ball);
    session.write("more/two.toml", ball);
    session.command('o');
    CHECK((session.shows("pair.obj") && !session.shows("pair.mtl")));
    SUBCASE("name") {
        session.name_file("absent.obj");
        CHECK(session.shows("Path"));
        session.name_file("more/one.toml");
    }
    SUBCASE("clicks") {
        session.click("more/");
        session.click("../");
        session.click("more/");
        session.click("one.toml");
    }
    SUBCASE("folder") {
        session.click("none/");
        session.click("Open folder");
        CHECK(mentions(session.viewer.messages.error, "no scene or model"));
        session.pick("File", "Open...");
        session.click("more/");
        session.click("Open folder");
        CHECK(session.viewer.files.sources()[2].name() == "two.toml");
    }
    CHECK(session.viewer.title().ends_with(" - one.toml"));
    CHECK(same(session.picture(), picture_of(ball)));
}

TEST_CASE("the scene that shows goes on answering while another loads") {
    Session session(cube, bare);
    session.app.handle(Drop{{session / "pair.obj"}});
    REQUIRE(session.viewer.files.is_loading());
    session.app.handle(Wheel{1});
    CHECK(session.viewer.title() == "Camera (0.00, 0.00, 4.40) - scene.toml");
}

TEST_CASE("a gallery scene's caption stands under the picture, and covers none of it") {
    Session session("");
    for (std::size_t i = 0; i < gallery().size(); ++i) {
        const Rect place = session.app.place_of(session.viewer.document()->source().caption()).value();
        INFO(session.viewer.title());
        CHECK(place.top >= session.viewer.size().height);
        CHECK(place.bottom <= session.window.height());
        session.click("Next");
    }
}

}  // namespace
}  // namespace pinhole::view
