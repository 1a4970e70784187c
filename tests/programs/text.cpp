#include <set>

#include "render/stage.hpp"

using namespace test;

namespace {

Image written(std::string_view text, const TextStyle& style = {}, const Vec3& at = {8, 4, 0}, int samples = 1) {
    Scene scene = stage({{.mesh = text_mesh(text, style), .position = at, .space = Space::screen}}, 64, 48);
    scene.image.samples = samples;
    return render(scene);
}

}  // namespace

TEST_CASE("a letter's stems lie on whole pixels, and its curves are smooth") {
    const Image letter = written("L");
    const Rect bounds = painted_bounds(letter);
    CHECK((bounds.left == 9 && bounds.right == 15 && bounds.top == 7 && bounds.bottom == 17));
    CHECK(count_of(letter, white_pixel) == 15);
    CHECK(count_of(letter, black_pixel) == 64 * 48 - 15);
    const Image round = written("O");
    CHECK(count_of(round, white_pixel) + count_of(round, black_pixel) < 64 * 48 - 8);
}

TEST_CASE("text is the same with four samples, and sharp between pixels") {
    CHECK(mismatch(written("Rag&5"), written("Rag&5", {}, {8, 4, 0}, 4)) == "");
    CHECK(mismatch(written("Rag&5"), written("Rag&5", {}, {8.3, 3.7, 0})) == "");
}

TEST_CASE("each character of ASCII and Latin-1 has a shape of its own, and any other is a box") {
    const auto shape_of = [](const std::string& character) {
        std::vector<float> numbers;
        const Mesh mesh = text_mesh(character, {.size = 24});
        for (const Vec3f& p : mesh.data().positions) numbers.insert(numbers.end(), {p.x, p.y});
        return numbers;
    };
    const std::vector<float> box = shape_of("中");
    CHECK(!box.empty());
    for (const char* other : {"\x01", "\xff", "\xa9", "\xc3", "😀"}) CHECK(shape_of(other) == box);
    std::set<std::vector<float>> seen{box, {}};
    for (int code = '!'; code <= 0xff; ++code) {
        if ((code >= 0x7f && code <= 0xa0) || code == 0xad) continue;
        const std::string character =
            code < 0x80 ? std::string{static_cast<char>(code)}
                        : std::string{static_cast<char>(0xc0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
        CAPTURE(code);
        CHECK(seen.insert(shape_of(character)).second);
    }
    CHECK(shape_of("E\u0301") == shape_of("É"));
}

TEST_CASE("lines, tabs and alignment") {
    CHECK(written("\nab") == written("ab", {}, {8, 20, 0}));
    CHECK(written("a\r\nb") == written("a\nb"));
    CHECK(written("é\tb") == written("é   b"));
    CHECK(written("ab°\nc", {.align = Align::right}, {32, 4, 0}) == written("ab°\n  c"));
    CHECK(written("abc\nc", {.align = Align::centre}, {20, 4, 0}) == written("abc\n c"));
    CHECK(count_of(written(" \n"), black_pixel) == 64 * 48);
}

TEST_CASE("text past a limit is refused") {
    CHECK(complains("1024", [] { text_mesh("a", {.size = 1025}); }));
    CHECK(complains("from 6", [] { text_mesh("a", {.size = NAN}); }));
    CHECK(complains("limit of 100 triangles", [] { text_mesh("some words", {}, 100); }));
}
