// A pixel's explanation, and what it marks on the picture.
#include "session.hpp"

namespace pinhole::view {
namespace {

/// Its sides are 71.25 pixels from the middle of a picture of 480.
const std::string square = scene_of(
    "shape = 'cube'\nposition = [9, 0, 0]\nspin = [0, 9, 0]\n[[object]]\ncolor = '#336699'\n"
    "vertices = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]]\nfaces = [[0, 1, 2, 3]]");

TEST_CASE("a double click explains the same point beside the picture, and Esc closes that before it quits") {
    Session session(square, {});
    session.resize({1200, 542});
    session.pass(76.24182093600015);
    session.click(Vec2{460, 200});
    CHECK(!session.viewer.is_explaining());
    session.click(Vec2{460, 200});
    CHECK((session.viewer.paused && session.viewer.time() == 76.24));
    CHECK(session.viewer.chosen_object() == 1);
    REQUIRE(session.viewer.size() == Size{660, 480});
    const Probe probe = *session.viewer.probe();
    CHECK((probe.x == 350 && probe.y == 200));
    CHECK(probe.explanation.color == render(session.viewer.picture()).at(350, 200));
    CHECK(session.app.place_of(probe.chapters[0].text).value().left >= 660);

    CHECK(session.window.at(275, 168) == Pixel{255, 236, 64, 255});
    CHECK(session.window.at(280, 200) == Pixel{255, 125, 220, 255});
    for (const char* mark : {"Mark a", "Mark d", "Mark n", "Mark l"}) CHECK(session.shows(mark));
    CHECK(session.spot("Mark c").x > 401);
    CHECK(session.spot("Mark l").x < 350);

    session.click(Vec2{20, 20});
    CHECK((session.shows("Pixel 20, 20 is #1a1a26") && !session.shows("Mark a")));
    session.tap(Key::escape);
    CHECK((!session.viewer.files.wants_to_quit && !session.viewer.paused && session.shows("Objects")));
    CHECK(same(session.picture(), render(session.viewer.picture())));
}

TEST_CASE("each stage folds, and all of it can be copied") {
    static std::string copied;
    Session session(square, {.paused = true},
                    {.get_clipboard = [](void*) { return copied.c_str(); },
                     .set_clipboard = [](void*, const char* text) { copied = text; }});
    session.resize({800, 900});
    SUBCASE("by the button") {
        session.click("Explain");
        session.click(Vec2{225, 420});
    }
    SUBCASE("by the key") { session.send({PointerMove{{245, 420}}, KeyPress{Key{'x'}}}); }
    const Probe probe = *session.viewer.probe();
    int stages = 0;
    for (const Chapter& chapter : probe.chapters) {
        if (chapter.level == 0 || chapter.text.empty()) continue;
        ++stages;
        CHECK(!session.shows(chapter.text));
        session.click(chapter.title);
        CHECK(session.shows(chapter.text));
        session.click(chapter.title);
    }
    CHECK(stages >= 4);
    session.click("Copy");
    CHECK(copied == to_text(explain_pixel(session.viewer.picture(), probe.x, probe.y)));
    session.click("Close");
    CHECK(session.viewer.probe() == nullptr);
}

TEST_CASE("a long answer folds, and a slow scene's is renewed only at rest") {
    std::string row;
    for (int i = 1; i < 9; ++i)
        row += "[[object]]\nshape = 'cube'\nposition = [0, 0, -" + std::to_string(2 * i) + "]\n";
    Session session(cube + row, {.paused = true}, {.budget_seconds = 0});
    session.send({PointerMove{{240, 240}}, KeyPress{Key{'x'}}});
    CHECK(session.shows("the rest of the answer"));
    session.send({Wheel{1}});
    session.send({Wheel{1}});
    CHECK(session.viewer.probe()->explanation.eye.z > 4);
    CHECK(!session.shows("Mark a"));
    session.pass(600);
    session.pass(0);
    CHECK(session.viewer.probe()->explanation.eye.z == doctest::Approx(5 * 0.88 * 0.88));
    CHECK(session.shows("Mark a"));
}

TEST_CASE("a click chooses an object in screen space too") {
    Session session(ball + "[[object]]\nshape = 'rectangle'\nspace = 'screen'\nposition = [240, 240, 0]\nscale = 40");
    session.click(Vec2{240, 240});
    CHECK(session.viewer.chosen_object() == 1);
    session.click(Vec2{290, 240});
    CHECK(session.viewer.chosen_object() == 0);
}

}  // namespace
}  // namespace pinhole::view
