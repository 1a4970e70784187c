#include <cmath>
#include <cstring>

#include "pinhole/render.hpp"
#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "the flags draw what the library does with the same settings") {
    write("wedge.obj", wedge);
    run("pinhole render wedge.obj -o new/folder/a.png --size 050x40 --samples 1 --visibility painter --shading unlit "
        "--background '#ff000080' --view top --up z --threads 3 --isa scalar");
    CHECK((out + err).empty());
    Scene scene = load_scene(*this / "wedge.obj", {.up = UpAxis::z});
    scene.image = {.width = 50, .height = 40, .background = {1, 0, 0, 128 / 255.0F}, .samples = 1};
    scene.visibility = Visibility::painter;
    scene.camera.view = View::top;
    scene.objects[0].material.shading = Shading::unlit;
    for (Part& part : scene.objects[0].parts) part.material.shading = Shading::unlit;
    CHECK(image("new/folder/a.png") == render(scene));

    run("pinhole render cube.toml -o b.png --time -1.5 --background '[0, 0.2, 1]'");
    scene = load_scene(*this / "cube.toml");
    scene.image.background = {0, 0.2F, 1};
    CHECK(image("b.png") == render(scene, -1.5));
}

TEST_CASE_FIXTURE(Terminal, "bad usage names the flag and writes nothing") {
    for (const std::string flag : {"--size 0x5",         "--size 99",        "--size 16385x1", "--time nan",
                                   "--time 1s",          "--fps 0",          "--samples 2",    "--shading wet",
                                   "--background 2,0,0", "--background red", "--frames 3:3",   "--frames 0:9999999999",
                                   "--threads -1",       "--isa mmx",        "--up x",         "--turntable 0",
                                   "--view 0,91",        "--view 5,",        "--margin 0.5",   "--quality 0",
                                   "--quality 80",       "--format jpeg",    "--format gif",   "--colour"}) {
        refuses("pinhole render cube.toml -o a.png " + flag, flag.substr(0, flag.find(' ')));
    }
    CHECK_FALSE(has("a.png"));
    refuses("pinhole render cube.toml", "--output");
    refuses("pinhole render cube.toml -o a.gif", ".png");
    refuses("pinhole render -o *.toml", "ball.toml");
    refuses("pinhole render cube.toml -o .", "folder");
    refuses("pinhole", "render");
    refuses("pinhole cube.toml -o a.png", "not a command");
    run("pinhole --version && pinhole --help && pinhole check --help");
    CHECK((out.starts_with("pinhole 0.") && mentions(out, "Examples:") && mentions(out, "--golden")));
}

TEST_CASE_FIXTURE(Terminal, "a frame is the same in any range, in a pipe, and at its time") {
    run("pinhole render cube.toml --frames 0:12 --fps 10 -o 'all/{name}-{frame}.png' --threads 5");
    run("pinhole render cube.toml --frames 5:6 --fps 10 -o 'one/{name}-{frame}.png'");
    run("pinhole render cube.toml --time 0.5 -o timed.png");
    CHECK(read("one/cube-000005.png") == read("all/cube-000005.png"));
    CHECK(read("timed.png") == read("all/cube-000005.png"));
    CHECK(read("timed.png") != read("all/cube-000004.png"));
    run("pinhole render cube.toml --frames 0:12 --fps 10 -o - --threads 5 >piped && cat all/* | cmp - piped");
}

TEST_CASE_FIXTURE(Terminal, "a turntable circles once") {
    write("post.toml", scene_of("shape = 'cube'\nposition = [1, 0, 0]"));
    run("pinhole render post.toml --turntable 4 -o 'turn/{frame}.png' && test $(ls turn | wc -l) = 4");
    Scene scene = load_scene(*this / "post.toml");
    scene.camera.position = {0, 0, -5};
    CHECK(image("turn/000002.png") == render(scene));
    run("pinhole render --turntable post.toml --frames 45:46 -o half.png");
    CHECK(read("half.png") == read("turn/000002.png"));
#if PINHOLE_WEBP
    run("pinhole render post.toml ball.toml --turntable 4 --threads 3 -o '{name}.webp'");
    WebpAnimation animation(30);
    for (const char frame : {'0', '1', '2', '3'}) animation.add(image(std::string("turn/00000") + frame + ".png"));
    const std::vector<std::uint8_t> expected = animation.encode();
    CHECK(read("post.webp") == std::string(expected.begin(), expected.end()));
#endif
}

TEST_CASE_FIXTURE(Terminal, "depth and ids are of the nearest face") {
    write("wall.toml", scene_of("shape = 'rectangle'"));
    write("later.toml", scene_of("[[object]]\nshape = 'rectangle'"));
    run("pinhole render wall.toml later.toml -o /dev/null --depth '{name}.pfm' --ids '{name}.png'");
    const std::string pfm = read("wall.pfm");
    std::vector<float> depth(64 * 48);
    std::memcpy(depth.data(), pfm.data() + pfm.size() - 4 * depth.size(), 4 * depth.size());
    CHECK(depth[24 * 64 + 32] == doctest::Approx(5));
    CHECK(std::isinf(depth[0]));
    run("pinhole diff wall.png later.png", 1);
    CHECK(mentions(out, "(2, 2, 2, 65535), expected (1, 1, 1, 65535)"));
}

TEST_CASE_FIXTURE(Terminal, "normals are in the world, and transparent where nothing is") {
    write("tilted.toml", scene_of("shape = 'rectangle'\nrotation = [-30, 0, 0]"));
    run("pinhole render tilted.toml -o /dev/null --view 20,10 --ids ids.png --normals normals.png");
    const Image normals = image("normals.png");
    const Pixel middle = normals.at(32, 24);
    CHECK(((middle.r == 127 || middle.r == 128) && middle.g == 191 && middle.b == 238 && middle.a == 255));
    CHECK(normals.at(0, 0) == Pixel{});
}

TEST_CASE_FIXTURE(Terminal, "a bad input stops nothing else, and its name steers no terminal") {
    write("b\x1b[2J\xff.stl", "nonsense");
    write("out/b\x1b[2J\xff.png", "earlier");
    refuses("pinhole render ball.toml b*.stl absent.obj cube.toml --frames 0:1 -o 'out/{name}.png'", "absent.obj");
    CHECK(mentions(err, "b\\x1b[2J\\xff.stl"));
    CHECK(err.find_first_of("\x1b\r") == std::string::npos);
    CHECK((has("out/ball.png") && has("out/cube.png")));
    CHECK(read("out/b\x1b[2J\xff.png") == "earlier");
}

TEST_CASE_FIXTURE(Terminal, "outputs that would overwrite each other are refused before any is written") {
    write("other/cube.toml", read("ball.toml"));
    run("mkdir out && ln -s out link && ln -s cube.png out/ball.png");
    refuses("pinhole render cube.toml ball.toml -o out/cube.png", "{name}");
    refuses("pinhole render cube.toml ball.toml -o -", "{name}");
    refuses("pinhole render cube.toml --frames 0:2 -o out/cube.png", "{frame}");
    refuses("pinhole render cube.toml other/cube.toml -o 'out/{name}.png'", "other/cube.toml");
    refuses("pinhole render cube.toml ball.toml -o 'out/{name}.png'", "each other");
    refuses("pinhole render cube.toml -o - --ids /dev/stdout", "each other");
    for (const std::string twin : {"./out//cube.png", "link/cube.png", "new/../link/cube.png", "out/ball.png"}) {
        refuses("pinhole render cube.toml -o out/cube.png --ids " + twin, "each other");
    }
    CHECK_FALSE(has("out/cube.png"));
}

TEST_CASE_FIXTURE(Terminal, "no spelling of an output overwrites a texture") {
    save_png(Image(2, 2, {90, 60, 30, 255}), *this / "cube.png");
    const std::string texture = read("cube.png");
    write("table.toml", scene_of("shape = 'rectangle'\ntexture = 'cube.png'"));
    run("ln -s cube.png soft.png && ln cube.png hard.png && ln -s . here && ln -s table.toml scene");
    for (const std::string path : {"cube.png", "soft.png", "hard.png", "here/cube.png", "new/../cube.png", "scene"}) {
        refuses("pinhole render table.toml -o " + path, path);
    }
    refuses("pinhole bench table.toml --frames 1 --save cube.png", "cube.png");

    // The picture of cube.toml is ready before table.toml has been read. That of ball.toml may replace its file.
    write("ball.png", "earlier");
    refuses("pinhole render ball.toml cube.toml table.toml -o '{name}.png' --threads 1", "cube.png");
    CHECK((image("ball.png").width() == 64 && has("table.png")));
    CHECK(read("cube.png") == texture);
    run("! ls -A | grep '^[.]'");
}

TEST_CASE_FIXTURE(Terminal, "a failed write is an error that leaves the earlier file") {
    write("a.png", "earlier");
    refuses("ulimit -f 1; pinhole render ball.toml -o a.png --size 400x400", "a.png");
    CHECK(read("a.png") == "earlier");
    refuses("pinhole render ball.toml -o - >/dev/full", "standard output");
    refuses("pinhole info ball.toml >/dev/full", "standard output");
}

TEST_CASE_FIXTURE(Terminal, "a blank picture and a missing texture are warnings") {
    write("lost.toml", scene_of("shape = 'cube'\nposition = [0, 0, 9]"));
    run("pinhole render lost.toml --frames 0:3 -o '{frame}.png'");
    CHECK((err.starts_with("pinhole: warning: lost.toml") && mentions(err, "behind")));
    CHECK(err.find('\n') == err.size() - 1);
    write("wire.toml", scene_of("shape = 'cube'\ndraw = 'wire'"));
    run("pinhole render wire.toml -o wire.png");
    CHECK(err.empty());
    write("bare.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
    run("pinhole render bare.obj -o a.png --size 8x8");
    CHECK((mentions(err, "gone.mtl") && mentions(err, "--asset-root")));
    refuses("pinhole check bare.obj --golden golden --update", "gone.mtl");
}

TEST_CASE_FIXTURE(Terminal, "info counts, and bench saves its last frame") {
    run("pinhole info cube.toml --json");
    CHECK(mentions(out, R"("vertices":8,"faces":6,"triangles":12)"));
    refuses("pinhole info ball.toml --max-triangles 100", "100");
    run("pinhole bench --json cube.toml --frames 4 --save last.png");
    CHECK((out.starts_with(R"({"median_ms":)") && mentions(out, R"("frames":4,)")));
    CHECK(image("last.png") == render(load_scene(*this / "cube.toml"), 0.1));
}
