#include <doctest/doctest.h>

#include <array>
#include <random>

#include "pinhole/golden.hpp"
#include "pinhole/io.hpp"
#include "scratch.hpp"

using namespace pinhole;

namespace {
constexpr Pixel gray{100, 100, 100, 255};
}

TEST_CASE("a difference says how many pixels, by how much and where") {
    const Image expected(8, 6, gray);
    Image actual = expected;
    CHECK(compare(expected, actual).matches);
    actual.at(5, 1).r = 101;
    actual.at(2, 3).a = 245;
    actual.at(6, 4).b = 90;
    CHECK(describe(compare(expected, actual)) ==
          "3 of 48 pixels differ, by up to 10 levels, within 2,1 to 6,4; "
          "the worst is 2,3: (100, 100, 100, 245), expected (100, 100, 100, 255)");
    CHECK_FALSE(compare(expected, actual, {.levels = 9}).matches);
    CHECK(compare(expected, actual, {.levels = 10}).matches);
    CHECK_FALSE(compare(expected, actual, {.pixels = 2}).matches);
    CHECK(compare(expected, actual, {.levels = 1, .pixels = 2}).matches);

    const Image marks = draw_difference(expected, actual, {.levels = 1});
    CHECK(marks.at(0, 0) == Pixel{33, 33, 33, 255});
    CHECK(marks.at(5, 1) == Pixel{40, 110, 255, 255});
    CHECK(marks.at(2, 3) == Pixel{255, 10, 0, 255});
}

TEST_CASE("one bit anywhere is found, also under an alpha of 0") {
    std::mt19937 random(7);
    for (int round = 0; round < 200; ++round) {
        const int width = 1 + random() % 40, height = 1 + random() % 9, x = random() % width, y = random() % height;
        const Image expected(width, height, {9, 8, 7, 0});
        Image actual = expected;
        const auto channel = std::array{&Pixel::r, &Pixel::g, &Pixel::b, &Pixel::a}[random() % 4];
        actual.at(x, y).*channel ^= 1;
        const Difference found = compare(expected, actual);
        CHECK((!found.matches && found.pixels == 1 && found.levels == 1 && found.worst.x == x && found.worst.y == y));
    }
}

TEST_CASE("no tolerance makes two sizes match") {
    const Image wide(4, 2, gray), tall(2, 4, gray);
    const Difference difference = compare(wide, tall, {.levels = 255, .pixels = 100});
    CHECK_FALSE(difference.matches);
    CHECK(describe(difference) == "the size is 2x4, expected 4x2");
    CHECK(draw_difference(wide, tall).at(3, 3) == Pixel{255, 0, 255, 255});
}

TEST_CASE("a golden image is missing, made, matched, failed and updated") {
    const test::Scratch folder;
    const auto check = [&](const Image& image, bool update) {
        return check_golden(image, folder / "golden/tile.png", {.out = folder / "out", .update = update});
    };
    const Image first(4, 4, gray), second(4, 4, {100, 100, 101, 255});

    CHECK(check(first, false).verdict == Verdict::missing);
    CHECK_FALSE(check(first, false));
    CHECK(load_image(folder / "out/tile.actual.png") == first);
    CHECK_FALSE(folder.has("golden"));
    CHECK(check(first, true).verdict == Verdict::created);
    CHECK(check(first, true).verdict == Verdict::matched);

    CHECK_FALSE(check(second, false));
    CHECK(folder.has("out/tile.diff.png"));
    CHECK(check(first, false));
    CHECK(std::filesystem::is_empty(folder / "out"));
    CHECK(check(second, true).verdict == Verdict::updated);
    CHECK(load_image(folder / "golden/tile.png") == second);

    folder.write("golden/tile.png", "not a picture");
    CHECK_THROWS_AS(static_cast<void>(check(first, false)), Error);
    CHECK(check(first, true).verdict == Verdict::updated);
}

TEST_CASE("the environment asks for an update, unless the options have spoken") {
    const test::Scratch folder;
    const Image image(1, 1);
    ::setenv("PINHOLE_UPDATE_GOLDEN", "1", 1);
    CHECK_FALSE(check_golden(image, folder / "a.png", {.out = folder / "out", .update = false}));
    CHECK(check_golden(image, folder / "a.png", {.out = folder / "out"}));
    ::unsetenv("PINHOLE_UPDATE_GOLDEN");
    CHECK_FALSE(check_golden(image, folder / "b.png", {.out = folder / "out"}));
}
