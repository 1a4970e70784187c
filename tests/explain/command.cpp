// `pinhole explain` as a user meets it, and the lesson that quotes it.
#include <pinhole/compare.hpp>
#include <sstream>

#include "cli/terminal.hpp"

namespace pinhole::test {
namespace {

const std::filesystem::path docs = PINHOLE_SOURCE_DIR "/docs";

/// With single spaces only, so that it does not matter where lines break.
std::string in_one_line(const std::string& text) {
    std::istringstream words(text);
    std::string line;
    for (std::string word; words >> word;) line += word + ' ';
    return line;
}

TEST_CASE("a missing face's story names the cause and a fix that works") {
    std::string broken, fix, cause, advice;
    SUBCASE("wound the wrong way") {
        broken = "vertices = [[-1, -1, 0], [0, 1, 0], [1, -1, 0]]\nfaces = [[0, 1, 2]]\ncull = 'back'\n";
        cause = "The eye sees its back", advice = "front = \"cw\"", fix = "front = 'cw'";
    }
    SUBCASE("left behind the eye") {
        broken = "vertices = [[-1, -1, -4], [1, -1, -4], [0, 1, -4]]\nfaces = [[0, 1, 2]]\nspace = 'camera'\n";
        cause = "behind the eye", advice = "a greater z", fix = "position = [0, 0, 8]";
    }
    SUBCASE("seen edge on") {
        broken = "vertices = [[-1, 0, 1], [1, 0, 1], [0, 0, -1]]\nfaces = [[0, 1, 2]]\n";
        cause = "edge on", advice = "turn it", fix = "rotation = [60, 0, 0]";
    }
    Terminal terminal;
    terminal.write("broken.toml", scene_of(broken));
    terminal.run("pinhole explain broken.toml --pixel 32,24");
    INFO(terminal.out);
    for (const std::string& part : {std::string("No face shows"), cause, advice})
        CHECK(mentions(in_one_line(terminal.out), part));
    terminal.write("mended.toml", scene_of(broken + fix));
    terminal.run("pinhole explain mended.toml --pixel 32,24");
    CHECK(mentions(terminal.out, "face 0: visible"));
}

TEST_CASE("names stay text in JSON and CSV") {
    Terminal terminal;
    terminal.write("a.toml", scene_of("shape = 'cube'\nname = '=\"a\",\\b'"));
    terminal.run("pinhole explain a.toml --pixel 32,24 --json");
    CHECK(mentions(terminal.out, R"("name":"=\"a\",\\b")"));
    terminal.run("pinhole explain a.toml --vertices");
    CHECK(mentions(terminal.out, R"(0,"'=""a"",\b",7,)"));
}

TEST_CASE("explain refuses what it cannot answer") {
    Terminal terminal;
    terminal.refuses("pinhole explain cube.toml", "--pixel");
    terminal.refuses("pinhole explain cube.toml --pixel 64,0", "64x48");
    terminal.refuses("pinhole explain cube.toml --vertices --json", "CSV");
    terminal.refuses("pinhole render cube.toml -o a.png --stage shaded", "culled");
}

TEST_CASE("the lesson's pictures are today's; docs/lesson/draw.sh draws them again") {
    Terminal terminal;
    terminal.run("bash '" + (docs / "lesson/draw.sh").string() + "' pinhole drawn");
    const std::string lesson = read_file(docs / "the-math.md") + read_file(docs / "light-lesson.md");
    for (const auto& file : std::filesystem::directory_iterator(terminal / "drawn")) {
        const std::string name = "images/math/" + file.path().filename().string();
        INFO(name);
        CHECK(mentions(lesson, name));
        CHECK(compare(load_image(docs / name), load_image(file.path())).matches);
    }
}

/// In a console block, each passage between the command and any "..." must be in the command's output.
TEST_CASE("the docs quote what explain prints; docs/lesson/quote.py renews their numbers") {
    Terminal terminal;
    int passages = 0;
    for (const char* page : {"the-math.md", "light-lesson.md", "debugging.md"}) {
        std::istringstream text(read_file(docs / page));
        std::string passage;
        bool quoting = false;
        for (std::string line; std::getline(text, line);) {
            if (line.starts_with("$ pinhole ")) {
                terminal.run("cd '" + docs.parent_path().string() + "'; " + line.substr(2));
                quoting = true;
            } else if (quoting && (line == "..." || line == "```")) {
                INFO(page, ": ", passage, "\n", terminal.out);
                CHECK(mentions(in_one_line(terminal.out), in_one_line(passage)));
                passages += passage.empty() ? 0 : 1;
                passage.clear();
                quoting = line == "...";
            } else if (quoting) {
                passage += line + '\n';
            }
        }
    }
    CHECK(passages >= 20);
}

TEST_CASE("the docs' links lead to files, which have the functions named") {
    for (const char* page : {"the-math.md", "light-lesson.md", "debugging.md"}) {
        const std::string text = read_file(docs / page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string file = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
            const std::size_t start = text.rfind('[', at) + 1;
            const std::string label = text.substr(start, at - start);
            INFO(page, ": ", label, " in ", file);
            CHECK(std::filesystem::exists(docs / file));
            if (file.starts_with("../src/") && label.starts_with('`'))
                CHECK(mentions(read_file(docs / file), " " + label.substr(1, label.size() - 2) + "("));
        }
    }
}

}  // namespace
}  // namespace pinhole::test
