// No run loses a file, or changes what a later one draws.
#include <csignal>

#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "an input that fails to load keeps the files that it names") {
    write_panel("painted", "map_Kd -bm 1 red cube.png");
    write_panel("typo", "Kd one\nmap_Kd red cube.png");
    write("red cube.toml", read("cube.toml"));
    const std::pair<std::string, std::string> broken[] = {
        {"key.toml", scene_of("colour = 1\ntexture = 'red cube.png'")},
        {"syntax.toml", "[[object\ntexture = \"red cube.png\""},
        {"later.toml", scene_of("file = 'absent.obj'\n[[object]]\nfile = 'painted.obj'")},
        {"early.obj", "v 0 zero 0\n" + read("painted.obj")},
        {"material.obj", read("typo.obj")},
        {"cut.gltf", R"({"images": [{"uri": "red%20cube.png"}, )"},
        {"cut.dae", "<?xml version='1.0'?><COLLADA><init_from>./red cube.png</init_from>"},
        {"cut.fbx", std::string("Kaydara FBX Binary  \0S\x13\0\0\0C:\\art\\RED CUBE.PNGabc", 48)}};
    for (const auto& [name, bytes] : broken) {
        write(name, bytes);
        write_texture("red cube.png");
        write("ball.png", "earlier");
        refuses("pinhole render 'red cube.toml' ball.toml " + name + " -o '{name}.png' --threads 1", "2 of 3 inputs");
        CHECK((image("red cube.png").width() == 2 && image("ball.png").width() == 64));
    }
}

TEST_CASE_FIXTURE(Terminal, "a file out of the model's reach is kept too") {
    write_texture("wood.png");
    write_panel("upload/table", "map_Kd ../wood.png");
    refuses("pinhole render upload/table.obj -o wood.png", "wood.png");
    CHECK(image("wood.png").width() == 2);
}

TEST_CASE_FIXTURE(Terminal, "no picture goes where a model would take it for its texture") {
    write_panel("crate", "map_Kd cube.png");
    refuses("pinhole render crate.obj -o cube.png", "looks for");
    write_texture("textures/cube.png");
    for (const std::string path : {"cube.png", "CUBE.png"}) refuses("pinhole render crate.obj -o " + path, "looks for");
    run("pinhole render crate.obj -o alone.png");

    // The picture of cube.toml is written before crate.obj has been read.
    for (const std::string threads : {"1", "3"}) {
        refuses("pinhole render cube.toml ball.toml crate.obj -o '{name}.png' --threads " + threads, "1 of 3 inputs");
        CHECK_FALSE(has("cube.png"));
        CHECK(image("crate.png") == image("alone.png"));
    }
}

TEST_CASE_FIXTURE(Terminal, "with a stream closed, no message lands in a file") {
    write("a.obj", wedge);
    write("b.obj", "mtllib gone.mtl\n" + wedge);
    for (const std::string closing : {"", "2>&-", "<&- >&- 2>&-"}) {
        run("pinhole render a.obj b.obj -o '{name}.png' --size 8x8 --threads 1 " + closing);
        CHECK(image("a.png") == image("b.png"));
    }
    run("pinhole info a.obj >&-", 2);
}

TEST_CASE_FIXTURE(Terminal, "a reader may leave text early, but not a picture") {
    const std::string no_reader = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ";
    for (const std::string command :
         {"pinhole explain cube.toml --pixel 32,24", "pinhole info cube.toml", "pinhole --help"}) {
        run(no_reader + command + " >&4");
        CHECK(err.empty());
    }
    refuses(no_reader + "pinhole render cube.toml -o - >&4", "standard output");
}

TEST_CASE_FIXTURE(Terminal, "a signal ends a run, and leaves only whole files") {
    // Raw frames of nothing, so that nearly all the time goes into writing.
    for (int round = 0; round < 5; ++round) {
        run("pinhole render cube.toml --frames 0:2000 --size 256x256 --stop-after 0 -o 'out/{frame}.rgba' &\n"
            "until [ -e out/000003.rgba ]; do kill -0 $! || exit; done; kill $!; wait $!",
            128 + SIGTERM);
        run("find out -type f ! -size 262144c -o -name '.*'; rm -r out");
        CHECK(out.empty());
    }
}
