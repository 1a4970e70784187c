#include <algorithm>

#include "scene/scene_text.hpp"
#include "scratch.hpp"

using namespace pinhole;
using namespace pinhole::test;

namespace {

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::filesystem::path written(const Scratch& folder, const std::string& name, std::string_view text) {
    folder.write(name, text);
    return folder / name;
}

}  // namespace

TEST_CASE("objects that name one file in any spelling share it, and the report lists it") {
    const Scratch work;
    const auto model = written(work, "parts/part.obj", triangle);
    save_png(Image(2, 2), work / "wood.png");
    LoadReport report;
    const Scene scene = load_scene(written(work, "s.TOML", R"(object = [
        {file = "parts/part.obj"}, {file = "parts/../parts/part.obj"}, {file = 'Parts\PART.obj'},
        {shape = "cube", texture = "wood.png"}, {shape = "cone", texture = "./wood.png"}])"),
                                   {}, &report);
    CHECK(scene.objects[0].mesh.counts().triangles == 1);
    CHECK(scene.objects[0].mesh == scene.objects[1].mesh);
    CHECK(scene.objects[0].mesh == scene.objects[2].mesh);
    CHECK(bool(scene.objects[3].material.texture));
    CHECK(scene.objects[3].material.texture == scene.objects[4].material.texture);
    for (const auto& file : {model, work / "wood.png", work / "s.TOML"})
        CHECK(std::ranges::count(report.files, file) > 0);
    CHECK(report.warnings.empty());
}

TEST_CASE("a model's materials are the defaults, and keys win in every part") {
    const Scratch work;
    work.write("m.mtl", "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl blue\nKd 0 0 1\n");
    work.write("m.obj", "mtllib m.mtl\nusemtl red\n" + triangle + "usemtl blue\nf 3 2 1\n");
    const Scene scene = load_scene(written(work, "s.toml", "object = [{file = 'm.obj', opacity = 1, draw = 'wire'}]"));
    const std::vector<Part>& parts = scene.objects[0].parts;
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].material.color.r == 1);
    CHECK(parts[1].material.color.r == 0);
    for (const Part& part : parts) {
        CHECK(part.material.opacity * part.material.color.a == 1);
        CHECK(part.material.draw == Draw::wire);
    }
}

TEST_CASE("a part's keys win over its object's, and those by index over those by name") {
    const Scratch work;
    work.write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    work.write("m.obj", "mtllib m.mtl\nusemtl red\n" + triangle + "usemtl blue\nf 3 2 1\n");
    const std::string text = R"(format = 1

[[light]]

[[object]]
file = "m.obj"
opacity = 0.25

[[object.part]]
index = 1
opacity = 0.75

[[object.part]]
name = "blue"
visible = false
opacity = 0.5
)";
    const std::vector<Part> parts = load_scene(written(work, "s.toml", text)).objects.at(0).parts;
    CHECK((parts.at(0).material.opacity == 0.25 && parts[0].visible));
    CHECK((parts.at(1).material.opacity == 0.75 && !parts[1].visible));
    CHECK(format_description(parse_description(text, work / "s.toml"), work / "") == text);

    const auto refused = [&](const std::string& keys, const char* message) {
        CHECK_THROWS_WITH_AS(load_scene(written(work, "s.toml", "[[object]]\nfile = 'm.obj'\n" + keys)),
                             doctest::Contains(message), Error);
    };
    refused("[[object.part]]\nindex = 2", ":4: \"index\" is 2, but parts count from 0 and the object has 2");
    refused("[[object.part]]\nname = 'bleu'",
            R"(:4: no part has a material or a node named "bleu"; did you mean "blue"?)");
    refused("[[object.part]]\nvisible = false", R"(:3: a part needs an "index" or a "name")");
    refused("[[object.part]]\nindex = 0\nname = 'red'", ":5: \"name\" cannot go with");
    refused("[[object.part]]\nindex = 0\nscale = 2", ":5: unknown key");
    refused("[object.part]\nindex = 0", "[[object.part]]");
}

TEST_CASE("a texture on a mesh without uvs gets a warning") {
    const Scratch work;
    work.write("m.obj", triangle);
    save_png(Image(2, 2), work / "wood.png");
    LoadReport report;
    load_scene(written(work, "s.toml", "[[object]]\nfile = 'm.obj'\ntexture = 'wood.png'"), {}, &report);
    REQUIRE(report.warnings.size() == 1);
    CHECK(report.warnings[0].find("s.toml:3: the object has no uvs") != std::string::npos);
}

TEST_CASE("a bare model is upright, gray, smooth-edged and left to be framed") {
    const Scratch work;
    const auto stl = written(work, "m.stl",
                             "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                             "vertex 0 1 0\nendloop\nendfacet\nendsolid\n");
    const Scene scene = load_scene(stl);
    CHECK(scene.image.samples == 4);
    CHECK(!scene.camera.position);
    CHECK(scene.objects.at(0).rotation.x == -90);
    CHECK(scene.objects[0].material.color == Color{0.8F, 0.8F, 0.8F});
    CHECK(load_scene(stl, {.up = UpAxis::y}).objects[0].rotation.x == 0);
    CHECK(load_scene(written(work, "cloud.obj", "v 0 0 0\nv 1 1 1\n")).objects[0].material.point_size == 3);
}

TEST_CASE("building an edited description keeps what did not change") {
    const Scratch work;
    work.write("m.obj", triangle);
    SceneLoader loader;
    SceneDescription description = loader.describe(
        written(work, "s.toml", "object = [{file = 'm.obj', subdivide = 1}, {shape = 'cube', size = 2}]"));
    const Scene before = loader.build(description);
    description.objects[1].geometry.shape = Shape::sphere;
    const Scene after = loader.build(description);
    CHECK(after.objects[0].mesh == before.objects[0].mesh);
    CHECK(after.objects[1].mesh.counts().triangles == 512);
    CHECK(format_description(description, work / "").find("size") == std::string::npos);
}

TEST_CASE("a scene saved elsewhere finds its model, also through a link") {
    const Scratch work;
    SceneLoader loader;
    const SceneDescription description = loader.describe(written(work, "models/m.obj", triangle));
    std::filesystem::create_directories(work / "far/away");
    std::filesystem::create_directory_symlink(work / "far/away", work / "link");
    for (const char* name : {"models/s.toml", "new/folder/s.toml", "link/s.toml"}) {
        loader.save(description, work / name);
        CHECK(load_scene(work / name).objects.at(0).mesh.counts().triangles == 1);
    }
    CHECK(read_file(work / "models/s.toml").find("file = \"m.obj\"") != std::string::npos);
    CHECK(read_file(work / "link/s.toml").find("file = \"../../models/m.obj\"") != std::string::npos);
}

TEST_CASE("a scene in memory is saved with its textures, and over no other file") {
    const std::vector<std::uint8_t> png = encode_png(Image(2, 2));
    const std::string bytes(png.begin(), png.end());
    SceneLoader loader({}, {{"a/s.toml", "object = [{shape = 'cube', texture = '../t.png'}]"}, {"t.png", bytes}});
    const SceneDescription description = loader.describe("a/s.toml");
    CHECK(bool(loader.build(description).objects.at(0).material.texture));

    const Scratch work;
    work.write("t.png", "someone else's");
    for (int times = 0; times < 2; ++times) loader.save(description, work / "s.toml");
    CHECK(read_file(work / "t.png") == "someone else's");
    CHECK(read_file(work / "2-t.png") == bytes);
    CHECK(!std::filesystem::exists(work / "3-t.png"));
    CHECK(bool(load_scene(work / "s.toml").objects.at(0).material.texture));
}
