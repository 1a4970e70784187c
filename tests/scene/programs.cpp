// The keys that other programs' numbers go into, and text.
#include "pinhole/render.hpp"
#include "scene/scene_text.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE("a matrix is read by rows, with or without its fourth") {
    for (const std::string fourth : {"", ", [0, 0, 0, 1]"}) {
        const Scene scene =
            scene_of("[[object]]\nmatrix = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]" + fourth + "]");
        const Transform t = scene.objects[0].matrix.value();
        CHECK((t.x.y == 5 && t.y.x == 2 && t.z.z == 11 && t.origin.x == 4 && t.origin.z == 12));
    }
}

TEST_CASE("a mistake in a lens, a placement or a text is named") {
    const auto names = [](const std::string& text, const std::string& words) {
        CAPTURE(mistake_in(text));
        CHECK(mistake_in(text).starts_with("s.toml:2: "));
        CHECK(mistake_in(text).find(words) != std::string::npos);
    };
    names("[[object]]\nmatrix = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [3, 0, 0, 1]]", "transpose");
    names("[[object]]\nmatrix = [1, 0, 0, 0]", "three or four rows");
    names("[[object]]\norientation = [0, 0, 0, 0]", "[0, 0, 0, 1]");
    names("[camera]\nfov = 180", "179.9");
    names("[camera]\nintrinsics = [0, 1, 2, 3]", "above 0");
    names("[camera]\npose = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0]]", "right-handed");
    names("[[object]]\ntext = 'a'\nsize = 2", "from 6");
    names("[[object]]\nradius = 2\ntext = 'a'", "\"size\"");
    names("[[object]]\nspace = 'world'\ntext = 'a'", "screen");
    names("[[object]]\nalign = 'right'", "text");
}

TEST_CASE("a text in a file is drawn as text_mesh is, in screen space") {
    const Scene read = scene_of(
        "[image]\nsize = [60, 30]\n[[object]]\ntext = '21 °C'\nsize = 20\nalign = 'right'\nposition = [55, 2, 0]");
    const Object label{.mesh = text_mesh("21 °C", {.size = 20, .align = Align::right}),
                       .position = {55, 2, 0},
                       .space = Space::screen};
    CHECK(render(read) == render({.image = read.image, .objects = {label}}));
    CHECK(render(read) != render({.image = read.image}));
}
