// A tree of models: pictures in a house style, and a gate that lets no broken one through.
#include <algorithm>
#include <array>

#include "pinhole/compare.hpp"
#include "pinhole/render.hpp"
#include "terminal.hpp"

using namespace pinhole;
using namespace pinhole::test;

TEST_CASE_FIXTURE(Terminal, "a folder stands for every scene and model under it") {
    for (const char* name : {"shop/a/model.obj", "shop/b/c/model.obj", "shop/{name}.OBJ"}) write(name, wedge);
    for (const char* name : {"shop/notes.txt", "shop/._model.obj", "shop/.git/model.obj"}) write(name, "no model");
    write("shop/cube.toml", read("cube.toml"));
    run("ln -s .. shop/a/up; pinhole render shop ball.toml -o 'out/{path}.png' --size 32x24");
    CHECK((mentions(err, "0 of 5 inputs failed") && mentions(err, "shop/a/up")));
    run("pinhole check shop --golden golden --size 32x24 --update");
    for (const std::string path : {"a/model.obj.png", "b/c/model.obj.png", "{name}.OBJ.png", "cube.toml.png"}) {
        CHECK(image("out/" + path) == image("golden/" + path));
    }
    CHECK(has("out/ball.toml.png"));

    write("shop/b/c/model.obj", wedge + "v 1 1 1\nf 1 2 5\n");
    run("pinhole check shop --golden golden --size 32x24 --out failed", 1);
    CHECK((has("failed/b/c/model.obj.diff.png") && mentions(out, "3 passed, 1 failed")));
    run("pinhole check shop --golden golden --size 32x24 --out failed --update");
    CHECK_FALSE(has("failed"));

    refuses("pinhole render shop -o 'out/{name}.png'", "{path}");
    refuses("pinhole render ball.toml -o '{dir}.png'", "{dir}");
    refuses("pinhole render shop -o 'shop/{path}'", "add .png");
}

TEST_CASE_FIXTURE(Terminal, "a view by its angles is the side of that name, and the margin is what stays free") {
    write("wedge.obj", wedge);
    const std::string render = "pinhole render wedge.obj --size 100x100 --background transparent --samples 1 ";
    for (const auto& [angles, side] :
         {std::pair{"0,0", "front"}, {"-90,0", "left"}, {"180,0", "back"}, {"0,90", "top"}}) {
        run(render + "-o a.png --view " + angles + " && " + render + "-o b.png --view " + side +
            " && pinhole diff a.png b.png --tolerance 1 --max-pixels 2");
    }
    write("sheet.toml",
          "[image]\nbackground = [0, 0, 0, 0]\n[camera]\nview_angles = [90, 90]\nmargin = 0.1\n"
          "[[object]]\nshape = 'rectangle'\nrotation = [-90, 0, 0]\nscale = [1, 0.5, 1]\n");
    for (const auto& [flag, rows] : {std::pair{"", 80}, {"--margin 0.25", 50}, {"--margin 0", 100}}) {
        run(std::string("pinhole render sheet.toml --size 100x100 -o a.png ") + flag);
        const Image picture = image("a.png");
        CHECK(std::ranges::count(picture.pixels(), 255, &Pixel::a) == doctest::Approx(rows * rows / 2.0).epsilon(0.05));
        CHECK(picture.at(50, 50 - rows / 2).a == 255);
    }
}

TEST_CASE_FIXTURE(Terminal, "a template dresses bare models, and its floor does not shrink them") {
    write("shop/wedge.obj", wedge);
    write("shop/cube.toml", read("cube.toml"));
    const std::string style =
        "[image]\nsize = [40, 30]\nbackground = [0, 1, 0]\n[render]\nambient = 0\n[[light]]\ncolor = [1, 0, 0]\n";
    write("plain.toml", style);
    write("shop/studio.toml",
          style +
              "[[object]]\nname = 'stage'\nposition = [0, -1, 0]\n[[object]]\nparent = 'stage'\n"
              "shape = 'rectangle'\nrotation = [-90, 0, 0]\nscale = 500\nshading = 'unlit'\ncolor = [0, 0, 1]\n");
    run("pinhole render shop -o 'out/{path}.png' --template shop/studio.toml --view 60,20");
    run("pinhole render shop/wedge.obj -o plain.png --template plain.toml --view 60,20");
    CHECK((!has("out/studio.toml.png") && image("out/cube.toml.png").width() == 64));
    const Image dressed = image("out/wedge.obj.png"), plain = image("plain.png");
    const auto is_red = [](Pixel pixel) { return pixel.r > 0 && pixel.g == 0 && pixel.b == 0; };
    CHECK(std::ranges::count_if(plain.pixels(), is_red) > 100);
    CHECK(std::ranges::equal(dressed.pixels(), plain.pixels(), {}, is_red, is_red));
    CHECK((dressed.at(0, 29) == Pixel{0, 0, 255, 255} && plain.at(0, 29) == Pixel{0, 255, 0, 255}));

    refuses("pinhole render shop -o 'new/{path}.png' --template absent.toml", "absent.toml");
    write_texture("logo.png");
    write("logo.toml", scene_of("shape = 'rectangle'\ntexture = 'logo.png'"));
    refuses("pinhole render shop/wedge.obj --template logo.toml -o logo.png", "logo.png");
}

TEST_CASE_FIXTURE(Terminal, "JPEG and raw frames hold the picture") {
    run("pinhole render cube.toml --frames 0:7 -o - --format rgba --threads 3 >raw");
    run("pinhole render cube.toml --time 0.2 -o a.jpg --quality 100 && pinhole render cube.toml -o - --format jpeg >b");
    const Image last = render(load_scene(*this / "cube.toml"), 0.2);
    const std::size_t size = last.pixels().size_bytes();
    CHECK(read("raw").substr(6 * size) == std::string(reinterpret_cast<const char*>(last.pixels().data()), size));
    CHECK(compare(last, image("a.jpg"), {.levels = 4}).matches);
    CHECK(read("b").starts_with("\xff\xd8"));
    refuses("pinhole render cube.toml --frames 0:99 -o - --format rgba --threads 3 >/dev/full", "standard output");
#if PINHOLE_WEBP
    run("pinhole render cube.toml -o a.webp --quality 50 && pinhole render cube.toml --frames 0:3 -o b.webp --quality "
        "50");
    CHECK((mentions(read("a.webp"), "VP8 ") && mentions(read("b.webp"), "VP8 ") && mentions(read("b.webp"), "ANMF")));
#endif
}

TEST_CASE_FIXTURE(Terminal, "check warns of a guess, and --strict refuses it") {
    write_texture("textures/red.png");
    const std::string absolute = *this / "textures/red.png";
    const std::string flags = " --golden golden --update --size 16x16";
    for (const std::string name : {"textures/RED.png", "red.png", "C:\\Users\\me\\red.png", absolute.c_str()}) {
        write_panel("panel", "map_Kd " + name);
        run("pinhole check panel.obj" + flags);
        CHECK(mentions(err, "is taken to mean \"textures/red.png\""));
        refuses("pinhole check panel.obj --strict" + flags, name);
    }
    write_panel("panel", "map_Kd .\\textures\\red.png");
    run("pinhole check panel.obj --strict" + flags);
    write("wall.toml", scene_of("shape = 'rectangle'\ntexture = 'Textures/red.png'"));
    refuses("pinhole check wall.toml --strict" + flags, "Textures/red.png");
}

TEST_CASE_FIXTURE(Terminal, "check accepts neither a blank picture nor a blank golden image") {
    for (const char* keys : {"position = [0, 0, 9]", "opacity = 0", "shading = 'unlit'\ncolor = [0.1, 0.1, 0.15]"}) {
        write("blank.toml", scene_of(std::string("shape = 'cube'\n") + keys));
        refuses("pinhole check blank.toml --golden golden --update", "nothing shows");
    }
    write("far.obj", "v 0 0 90\nv 1 0 90\nv 0 1 90\nf 1 2 3\n");
    refuses("pinhole check far.obj --template ball.toml --golden golden --update", "nothing shows");
    CHECK_FALSE(has("golden"));
    write("wall.toml", scene_of("shape = 'rectangle'\nscale = 99\nshading = 'unlit'"));
    run("pinhole check wall.toml --golden golden --update && pinhole check wall.toml --golden golden");

    save_png(Image(64, 48, {26, 26, 38, 255}), *this / "golden/cube.png");
    run("pinhole check cube.toml --golden golden --max-pixels 3000", 1);
    CHECK(mentions(out, "the golden image is blank"));
}

TEST_CASE_FIXTURE(Terminal, "check --turntable sees the back") {
    const std::string hidden = "shape = 'cube'\n[[object]]\nshape = 'sphere'\nscale = 0.1\nposition = [0, 0, -1.5]\n";
    write("box.toml", scene_of(hidden));
    run("pinhole check box.toml --golden golden --update --turntable 4 && test $(ls golden | wc -l) = 4");
    run("pinhole render box.toml --turntable 4 -o 'turn/{frame}.png'");
    CHECK(image("turn/000003.png") == image("golden/box.000003.png"));
    write("box.toml", scene_of(hidden + "color = [1, 0, 0]"));
    run("pinhole check box.toml --golden golden --turntable 4 >said", 1);
    CHECK((!mentions(read("said"), "000000") && mentions(read("said"), "box.000002.png")));
    run("grep explain said | tail -n 1 | sh");
    CHECK(mentions(out, "object 1"));
}

TEST_CASE_FIXTURE(Terminal, "check draws a model in motion, and misses an animation that was dropped") {
    const auto write_flag = [&](float reach, const std::string& animations) {
        const std::array<float, 17> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, reach, 0, 0};
        write("flag.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
        write("flag.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "buffers": [{"uri": "flag.bin", "byteLength": 68}], "bufferViews": [{"buffer": 0, "byteLength": 68}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
                          {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}])" +
                               animations + "}");
    };
    const std::string slide = R"(, "animations": [{"name": "Slide", "samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])";
    const std::string check = "pinhole check flag.gltf --golden golden --size 32x24 --shading flat";
    write_flag(1, slide);
    run("pinhole info flag.gltf --json");
    CHECK(mentions(out, R"("animations":[{"name":"Slide","seconds":2.0}])"));
    run(check + " --update && " + check);
    run("pinhole render flag.gltf --size 32x24 --shading flat --animation Slide --time 0.94 -o moment.png");
    CHECK(image("moment.png") == image("golden/flag.animation-0.1.png"));

    write_flag(-1, slide);
    run(check, 1);
    CHECK((mentions(out, "--animation 0 --time 0.94") && !mentions(out, "flag.png")));
    write_flag(1, "");
    run(check, 1);
    CHECK(mentions(out, "no longer has animation 0"));
    run(check + " --update && " + check + " && test $(ls golden) = flag.png");
}

TEST_CASE_FIXTURE(Terminal, "check wants every map there and whole, drawn or not") {
    write_panel("panel", "map_Bump bump.png");
    refuses("pinhole check panel.obj --golden golden --update", "bump.png");
    write("bump.png", "version https://git-lfs.github.com/spec/v1");
    refuses("pinhole check panel.obj --golden golden --update", "bump.png");
    write_texture("bump.png");
    run("pinhole check panel.obj --golden golden --update");
    refuses("pinhole render panel.obj -o bump.png", "bump.png");
}

TEST_CASE_FIXTURE(Terminal, "info gives the bounds and the files") {
    write_panel("shop/panel", "map_Kd red.png");
    write_texture("shop/textures/red.png");
    run("pinhole info shop/panel.obj --json");
    CHECK(mentions(out, R"("bounds":[[0.0,0.0,0.0],[1.0,1.0,0.0]],"animations":[])"));
    CHECK(mentions(out, R"("files":["shop/panel.obj","shop/panel.mtl","shop/textures/red.png"])"));
    write("moved.toml", scene_of("file = 'shop/panel.obj'\nscale = 2\nposition = [0, 0, -1]"));
    run("pinhole info moved.toml --json");
    CHECK(mentions(out, R"("bounds":[[0.0,0.0,-1.0],[2.0,2.0,-1.0]])"));
}
