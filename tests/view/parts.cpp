// Looking at a model: its tree, its materials and maps, and the guides.
#include "io/scene/keys.hpp"
#include "session.hpp"

namespace pinhole::view {
namespace {

const std::string pair = scene_of("file = 'pair.obj'\nshading = 'unlit'");
constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, outline{255, 150, 40, 255};

TEST_CASE("a click chooses and outlines the part under the pointer, and an edit paints it alone") {
    Session session(pair);
    session.click(Vec2{380, 240});
    CHECK(session.viewer.document()->tree().rows()[session.viewer.chosen_row().value()].name == "blue");
    CHECK(!session.viewer.is_explaining());
    // The squares reach from 71.25 to 213.75 pixels off the middle.
    CHECK(session.window.at(454, 240) == outline);
    CHECK(session.window.at(25, 240) != outline);
    session.type_color("Color", "#00ff00");
    CHECK((session.window.at(100, 240) == red && session.window.at(380, 240) == green));
    session.command('s');
    CHECK(mentions(session.read("scene.toml"), "[[object.part]]\nindex = 1\ncolor = \"#00ff00\"\n"));
    session.tap(Key::escape);
    CHECK(!session.viewer.files.wants_to_quit);
    CHECK(same(session.picture(), render(load_scene(session / "scene.toml"))));

    session.click("pair.obj");
    session.type_color("Color", "#0000ff");
    CHECK((session.window.at(100, 240) == blue && session.window.at(380, 240) == blue));
    session.click(Vec2{5, 5});
    CHECK(!session.viewer.outlined_row());
}

TEST_CASE("rows fold, hide and isolate, also under a parent with a shape of its own") {
    const std::string hub = "name = 'hub'\nshape = 'sphere'\nradius = 0.3\n",
                      model = "\n[[object]]\nparent = 'hub'\nname = 'model'\nfile = 'pair.obj'\n";
    const std::string other = "\n[[object]]\nname = 'other'\nshape = 'cone'\nposition = [0, 1, 0]\n";
    Session session(scene_of(hub + model + other));
    session.resize({620, 760});
    const auto shows_as = [&](const std::string& keys) {
        Scene scene = load_scene((session.write("other.toml", scene_of(keys)), session / "other.toml"));
        scene.image = session.viewer.picture().image;
        scene.camera = session.viewer.picture().camera;
        return same(session.bare_picture(), render(scene));
    };
    session.click("Fold model");
    CHECK(!session.shows("red"));
    session.click("Fold model");
    session.click("Show hub");
    CHECK(shows_as(other));
    session.click("Show hub");
    session.click("Show red");
    CHECK(shows_as(hub + model + "part = [{name = 'red', visible = false}]" + other));
    session.click("red");
    session.click("Isolate");
    CHECK(shows_as("file = 'pair.obj'\npart = [{name = 'blue', visible = false}]"));
    session.click("Show all");
    CHECK(shows_as(hub + model + other));
    CHECK(session.viewer.document()->objects()[1].parts.empty());
}

TEST_CASE("the tree has a model's nodes that lead to parts") {
    const Mesh mesh = pinhole::cube();
    const Rig rig(RigData{
        .nodes = {{.name = "car"}, {.name = "bone", .parent = 0}, {.name = "wheel", .parent = 0}, {.parent = 0}}});
    const std::vector<Object> objects{{.parts = {{.mesh = mesh, .node = 3},
                                                 {.mesh = mesh, .node = 2},
                                                 {.mesh = mesh, .material = {.name = "glass"}, .node = 3}},
                                       .rig = rig}};
    const Tree tree(std::vector<ObjectDescription>{{.name = "model"}}, objects);
    std::string rows;
    for (const Tree::Row& row : tree.rows()) rows += std::string(row.depth, '-') + row.name + ' ';
    CHECK(rows == "model -car --wheel --node 3 ---part 0 ---glass ");
    CHECK(tree.parts_of(3) == std::vector<std::size_t>{0, 2});
    CHECK(tree.row_of(0, 1) == 2);
}

TEST_CASE("the material panel has a control for every key, which gives it and takes it back") {
    for (const char* shading : {"toon", "physical"}) {
        Session session(scene_of("shape = 'cube'\nshading = '" + std::string(shading) + "'"));
        session.resize({340, 1700});
        save_png(Image(2, 2), session / "map.png");
        session.click("Material");
        for (const char* title : {"Drawing", "Glass", "Sheen", "Clearcoat", "Reflectance", "Normals and occlusion",
                                  "Emission", "Highlight"}) {
            if (session.shows(title)) session.click(title);
        }
        for_each_material_key([&]<class Field>(const MaterialKey& key, Field Material::*member) {
            const std::string name(key.name);
            CAPTURE(name);
            if ((key.group == KeyGroup::highlight) != (shading == std::string("toon")) || name == "shading") return;
            if constexpr (std::is_enum_v<Field>) {
                session.pick(name, std::string(scene_file::words_for(Field{})[1]));
            } else if constexpr (std::is_same_v<Field, Color>) {
                session.type_color(name, "#102030");
            } else {
                session.click(name, 0.3);
                if (std::is_same_v<Field, Texture>) session.name_file("map.png");
            }
            CHECK(session.viewer.picture().objects[0].material.*member != Material{}.*member);
            session.click("Reset " + name);
            CHECK(session.object().material.entries.size() == 1);
        });
    }
}

TEST_CASE("a map shows by itself, whole or one channel of it, and is no edit") {
    Session session(ball);
    session.resize({800, 900});
    save_png(Image(2, 2, {10, 120, 250, 77}), session / "map.png");
    session.click("Material");
    session.click("Normals and occlusion");
    session.click("occlusion_texture");
    session.click("map.png");
    session.command('s');
    const Image plain = session.picture();
    session.click("View occlusion_texture");
    CHECK(session.window.at(240, 400) == Pixel{10, 120, 250, 255});
    const Vec2 large = session.spot("Large occlusion_texture");
    CHECK(session.window.at(static_cast<int>(large.x), static_cast<int>(large.y)) == Pixel{10, 120, 250, 255});
    for (const auto& [channel, value] : {std::pair<const char*, std::uint8_t>{"Green", 120}, {"Alpha", 77}}) {
        session.click(channel);
        CHECK(session.window.at(240, 400) == Pixel{value, value, value, 255});
    }
    CHECK(!session.is_marked_unsaved());
    session.tap(Key::escape);
    CHECK(same(session.picture(), plain));
}

TEST_CASE("a picture that cannot be read is an error until it is undone, and one that can is watched") {
    Session session(ball);
    session.write("broken.png", "not a picture");
    session.click("Material");
    session.click("texture");
    session.name_file("broken.png");
    CHECK(mentions(session.viewer.messages.error, "broken.png"));
    session.command('s');
    CHECK(session.read("scene.toml") == ball);
    session.command('z');
    CHECK(session.viewer.messages.error.empty());

    save_png(Image(2, 2, red), session / "map.png");
    session.click("texture");
    session.name_file("map.png");
    session.command('s');
    save_png(Image(3, 3, green), session / "map.png");
    session.wait_for_reload();
    CHECK((session.window.at(240, 240).r == 0 && session.window.at(240, 240).g > 0));
}

TEST_CASE("the grid, the axes and the dimensions show, and are no edit") {
    const std::string box =
        "[image]\nsize = [480, 480]\n[camera]\nposition = [3, 4, 9]\n[[object]]\nshape = 'cube'\nscale = [3, 1, 2]";
    Session session(box);
    session.click("View");
    CHECK((session.shows("3 × 1 × 2") && session.shows("squares of 0.5")));
    for (const std::string guide : {"Grid", "Axes", "Dimensions"}) {
        session.click(guide);
        CHECK(!same(session.picture(), picture_of(box)));
        CHECK(session.window.at(240, 240) == picture_of(box).at(240, 240));
        CHECK(session.shows("Mark z") == (guide == "Axes"));
        CHECK(session.shows("Mark x 3") == (guide == "Dimensions"));
        CHECK(!session.is_marked_unsaved());
        guide == "Grid" ? session.tap(Key{'g'}) : session.click(guide);
        CHECK(same(session.picture(), picture_of(box)));
    }
}

TEST_CASE("the up axis turns a model as --up does, and its dimensions stay its own") {
    Session session(ball);
    session.drop("pair.obj");
    session.resize(session.app.natural_size());
    const Image before = session.picture();
    session.click("View");
    session.click("z is up");
    CHECK(same(session.picture(), render(load_scene(session / "pair.obj", {.up = UpAxis::z}))));
    CHECK(session.shows("3 × 2 × 0"));
    session.command('z');
    CHECK(same(session.picture(), before));
}

}  // namespace
}  // namespace pinhole::view
