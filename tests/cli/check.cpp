#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "check fails, updates only what differs, and leaves no litter") {
    const std::string check = "pinhole check *.toml --golden golden --out out --time 0.5";
    run(check, 1);
    CHECK((has("out/cube.actual.png") && has("out/report.html") && !has("golden")));
    run(check + " --update");
    CHECK(out == "created golden/ball.png\ncreated golden/cube.png\n2 passed, 0 failed\n");
    CHECK_FALSE(has("out"));

    Image golden = image("golden/cube.png");
    golden.at(3, 7).g += 2;
    save_png(golden, *this / "golden/cube.png");
    run(check, 1);
    CHECK(mentions(out, "1 of 3072 pixels differs, by 2 levels"));
    CHECK(mentions(out, "pinhole explain cube.toml --time 0.5 --pixel 3,7\n"));
    CHECK((has("out/cube.actual.png") && has("out/cube.diff.png") && !has("out/ball.actual.png")));
    CHECK(image("golden/cube.png") == golden);
    run(check + " --tolerance 2 && " + check + " --max-pixels 1");
    CHECK_FALSE(has("out"));

    const auto written = std::filesystem::last_write_time(*this / "golden/ball.png");
    run(check + " --update");
    CHECK((out.starts_with("updated golden/cube.png") && !mentions(out, "ball")));
    CHECK((std::filesystem::last_write_time(*this / "golden/ball.png") == written));
    run(check);
    run(check + " --size 32x24", 1);
    CHECK(mentions(out, "32x24, expected 64x48"));
}

TEST_CASE_FIXTURE(Terminal, "check touches neither an input nor a stranger's file") {
    save_png(Image(2, 2), *this / "cube.png");
    write("table.toml", scene_of("shape = 'rectangle'\ntexture = 'cube.png'"));
    refuses("pinhole check cube.toml table.toml --golden . --update --threads 1", "cube.png");
    CHECK_FALSE(mentions(out, "updated"));
    CHECK(image("cube.png").width() == 2);

    write("other/cube.toml", read("ball.toml"));
    refuses("pinhole check cube.toml other/cube.toml --golden golden --update", "each other");
    write("out/report.html", "someone's own");
    run("pinhole check cube.toml --golden golden --out out --update");
    CHECK(read("out/report.html") == "someone's own");
    run("PINHOLE_UPDATE_GOLDEN=1 pinhole check ball.toml --golden golden", 1);
}

TEST_CASE_FIXTURE(Terminal, "names stay text in the report, the XML and the advice") {
    run("pinhole check cube.toml --golden golden --update");
    write("<b>&\"it's\" $(x).toml", read("ball.toml"));
    write("golden/<b>&\"it's\" $(x).png", read("golden/cube.png"));
    write("broken\x01.toml", "[[");
    run("pinhole check *.toml --golden golden --out out --junit results.xml", 2);
    CHECK(mentions(out, R"(pinhole explain '<b>&"it'\''s" $(x).toml' --pixel)"));
    CHECK(mentions(out, "1 passed, 2 failed, 1 could not be checked"));
    CHECK(mentions(read("results.xml"), R"(tests="4" failures="2" errors="1")"));
    for (const std::string& text : {read("results.xml"), read("out/report.html")}) {
        CHECK(mentions(text, "&#60;b&#62;&#38;&#34;it&#39;s&#34; $(x).toml"));
        CHECK((!mentions(text, "<b>") && !mentions(text, "\x01")));
    }
    run(R"(grep -o 'alt="expected" src="[^"]*' out/report.html | cut -d, -f2 | base64 -d | cmp - golden/cube.png)");
}

TEST_CASE_FIXTURE(Terminal, "a name comes back as typed, and the advice runs") {
    for (const std::string name : {"左\u3000腕\u00a01\u200d", "bell\a\xff"}) {
        write("odd/" + name + ".toml", read("cube.toml"));
        run("pinhole check odd --golden golden --update");
        write("odd/" + name + ".toml", read("ball.toml"));
        run("pinhole check odd --golden golden --junit results.xml >said; grep explain said | sh; rm -r odd");
        CHECK(mentions(out, "visible"));
        CHECK(mentions(read("results.xml"), name) == !name.starts_with("bell"));
    }
}

TEST_CASE_FIXTURE(Terminal, "no run leaves an earlier passing report") {
    const std::string check = "pinhole check cube.toml --golden golden --junit results.xml";
    run(check + " --update");
    run(check + " --time 1 >/dev/full", 2);
    CHECK(mentions(read("results.xml"), R"(failures="1")"));
    run(check + " && mkdir empty");
    refuses(check + " empty", "no scene or model");
    CHECK(mentions(read("results.xml"), R"(errors="1")"));
}

TEST_CASE_FIXTURE(Terminal, "16-bit images differ by their low bits under any tolerance") {
    std::vector<std::uint16_t> values(100, 3);
    write_file(*this / "a.png", encode_gray_png(values, 10, 10));
    values.assign(100, 4);
    values[0] = 3 + 2 * 257;
    write_file(*this / "b.png", encode_gray_png(values, 10, 10));
    run("pinhole diff a.png b.png --max-pixels 99", 1);
    CHECK(mentions(out, "100 of 100 pixels"));
    run("pinhole diff a.png b.png --tolerance 1", 1);
    run("pinhole diff a.png b.png --tolerance 2 && pinhole diff a.png b.png --tolerance 1 --max-pixels 1");
}

TEST_CASE_FIXTURE(Terminal, "diff is exact unless loosened") {
    Image picture(5, 4, {10, 20, 30, 40});
    save_png(picture, *this / "a.png");
    picture.at(1, 2).a = 41;
    save_png(picture, *this / "b.png");
    save_png(Image(5, 3), *this / "c.png");
    run("pinhole diff a.png a.png");
    run("pinhole diff a.png b.png -o marks.png", 1);
    CHECK(image("marks.png").at(1, 2) == Pixel{255, 1, 0, 255});
    run("pinhole diff a.png b.png --tolerance 1 && pinhole diff a.png b.png --max-pixels 1");
    run("pinhole diff a.png c.png --tolerance 255 --max-pixels 99", 1);
    CHECK((mentions(out, "5x4") && mentions(out, "5x3")));
    refuses("pinhole diff a.png absent.png", "absent.png");
    refuses("pinhole diff a.png b.png -o ./b.png", "b.png");
    CHECK(image("b.png") == picture);
}
