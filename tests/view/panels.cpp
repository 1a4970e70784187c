// Every control of the panels, worked by the pointer, with no window.
#include "pinhole/explain.hpp"
#include "session.hpp"

namespace pinhole::view {
namespace {

const std::string ball = scene_of("shape = 'sphere'");

void save_as(Session& session, const std::string& name) {
    session.click("Save");
    session.send({Typed{(session / name).string()}});
    session.tap(Key::enter);
}

TEST_CASE("the sidebar stands beside a picture of the scene's size, and grows with the screen's density") {
    for (const int scale : {1, 2}) {
        Session session(ball, {.paused = true}, {.scale = static_cast<float>(scale)});
        CHECK(session.viewer.size() == Size{480 * scale, 480 * scale});
        CHECK(session.window.width() == 800 * scale);
        CHECK(session.spot("Radius").x > 480 * scale);
        if (scale == 1) CHECK(same(session.picture(), picture_of(ball)));
    }
}

TEST_CASE("a taller window shows more panels at once") {
    Session session(ball);
    CHECK(!session.shows("Spin"));
    session.resize({800, 720});
    CHECK((session.shows("Radius") && session.shows("Spin")));
    session.click("Camera and pipeline");
    CHECK((!session.shows("Radius") && session.shows("Ambient") && session.shows("Shading")));
    session.resize({800, 1080});
    CHECK((session.shows("Radius") && session.shows("Shading")));
}

TEST_CASE("the sphere's sliders change it, from end to end, and the counts follow") {
    Session session(ball);
    CHECK(session.shows("289 vertices, 1,536 indices"));
    session.click("Segments", 1);
    session.click("Rings", 0);
    session.click("Radius", 0);
    CHECK(session.shows("195 vertices, 768 indices"));
    CHECK(same(session.picture(), picture_of(ball + "segments = 64\nrings = 2\nradius = 0.1")));
    session.click("Segments", 0);
    session.click("Rings", 1);
    session.drag(Button::left, session.spot("Radius"), {5000, 0});
    CHECK(same(session.picture(), picture_of(ball + "segments = 4\nrings = 64\nradius = 3")));
}

TEST_CASE("Doo-Sabin rounds, the color and random colors") {
    const std::string box = scene_of("shape = 'cube'");
    Session session(box);
    session.click("Doo-Sabin", 0.5);
    session.click("Color", 0.2);
    session.send({Modifiers{.control = true}, KeyPress{Key{'a'}}, Modifiers{}, Typed{"#ff0000"}});
    session.tap(Key::enter);
    CHECK(same(session.picture(), picture_of(box + "subdivide = 2\ncolor = [1, 0, 0]")));
    session.click("Swatch");
    session.click("Picker", 0.4);
    session.tap(Key::escape);
    CHECK(session.object().material.get(&Material::color)->g > 0.1F);
    CHECK(session.object().material.get(&Material::color)->r < 0.9F);
    session.click("Random vertex colors");
    session.click("Random vertex colors");
    CHECK(same(session.picture(), picture_of(box + "subdivide = 2\nrandom_colors = 2")));
    session.click("Clear");
    CHECK(same(session.picture(), picture_of(box + "subdivide = 2")));
}

TEST_CASE("the playground shows each primitive or all, and keeps their edits") {
    Session session(ball);
    for (const auto& [name, counts] : {std::pair{"Points", "9 vertices, 9 indices"},
                                       {"Lines", "8 vertices, 8 indices"},
                                       {"Triangles", "6 vertices, 9 indices"},
                                       {"Rectangle", "4 vertices, 6 indices"},
                                       {"Sphere", "289 vertices, 1,536 indices"},
                                       {"Cube", "8 vertices, 36 indices"}}) {
        session.click(name);
        CHECK(session.viewer.picture().objects.size() == 1);
        CHECK(session.shows(counts));
    }
    session.click("Size", 1);
    session.click("All");
    CHECK(session.viewer.picture().objects.size() == 6);
    session.pick("Object", "cube");
    CHECK(session.object().geometry.sizes.size == 3);
    session.pick("Object", "rectangle");
    session.click("Width", 0);
    session.click("Height", 1);
    CHECK(session.object().geometry.sizes == ShapeSizes{.width = 0.1, .height = 3});
    session.pick("Scene", "scene.toml");
    CHECK(same(session.bare_picture(), picture_of(ball)));
}

TEST_CASE("the transform of the chosen object") {
    const std::string two = scene_of("shape = 'sphere'\nradius = 0.2\n[[object]]\nname = 'box##1'\nshape = 'cube'");
    Session session(two);
    session.click("Transform");
    session.pick("Object", "box##1");
    const auto type = [&](const char* field, double share, const char* number) {
        session.send({Modifiers{.control = true}});
        session.click(field, share);
        session.send({Modifiers{}, KeyPress{Key{number[0]}}, Typed{number}});
        session.tap(Key::enter);
    };
    type("Position", 0.1, "1");
    type("Rotation", 0.5, "30");
    type("Scale", 0.9, "0.5");
    type("Spin", 0.1, "70");
    session.click("Pause");
    session.pass(2);
    const std::string keys = "position = [1, 0, 0]\nrotation = [0, 30, 0]\nscale = [1, 1, 0.5]\nspin = [70, 0, 0]";
    CHECK(same(session.picture(), picture_of(two + keys, 2)));

    SUBCASE("a new spin makes nothing jump") {
        session.tap(Key::space);
        type("Spin", 0.1, "5");
        CHECK(session.object().spin.x == 5);
        CHECK(same(session.picture(), picture_of(two + keys, 2)));
    }
}

TEST_CASE("faces are counted as drawn and culled, and their edges are not") {
    Session session(scene_of("shape = 'cube'"));
    session.pass(0);
    CHECK(session.shows("2 drawn, 10 culled"));
    session.tap(Key{'e'});
    session.pass(0);
    CHECK(session.shows("2 drawn, 10 culled"));
}

TEST_CASE("the camera and the light") {
    Session session(ball);
    session.click("Camera");
    session.click("Focal length", 0);
    CHECK(session.camera().focal == 5);
    session.click("Focal length", 1);
    CHECK(session.camera().focal == 200);
    session.click("Film scale", 0);
    CHECK(session.camera().scale == 0.5);
    session.click("Orthographic");
    CHECK(session.camera().projection == Projection::orthographic);
    session.click("Reset");
    CHECK(same(session.picture(), picture_of(ball)));

    session.click("Ambient", 0);
    session.click("Light height");
    session.click("Light from", 0.75);
    CHECK(session.window.at(360, 240).r > 150);
    CHECK(session.window.at(150, 240).r == 0);
    session.click("Light height", 1);
    CHECK(session.window.at(240, 120).r > 150);
    CHECK(session.window.at(240, 330).r == 0);
}

TEST_CASE("the pipeline's switches draw what their keys do") {
    const std::string scene = scene_of("shape = 'torus'\nrotation = [50, 0, 0]");
    Session session(scene);
    session.click("Pipeline");
    for (const auto& [menu, word, key] : {std::tuple{"Shading", "toon", "shading"},
                                          {"Wireframe", "wire", "draw"},
                                          {"Culling", "front", "cull"},
                                          {"Shadows", "projected", "shadow"}}) {
        session.pick(menu, word);
        CHECK(!same(session.picture(), picture_of(scene)));
        CHECK(same(session.picture(), picture_of(scene + key + " = '" + word + "'")));
        session.pick(menu, "as in the scene");
    }
    session.click("Lighting");
    CHECK(same(session.picture(), picture_of(scene + "shading = 'unlit'")));
    session.click("Lighting");
    CHECK(same(session.picture(), picture_of(scene)));
    session.click("Painter");
    session.click("4");
    CHECK(session.viewer.picture().visibility == Visibility::painter);
    CHECK(session.viewer.picture().image.samples == 4);
}

TEST_CASE("the stages switch the pipeline on step by step") {
    const std::string scene = scene_of("shape = 'torus'\nrotation = [50, 0, 0]");
    const std::string bare_faces = "shading = 'unlit'\ndraw = 'fill+wire'\ncull = 'none'\n[render]\nvisibility = ";
    Session session(scene);
    session.click("Pipeline");
    for (const auto& [stage, keys] :
         {std::pair<std::string, std::string>{"points", "draw = 'points'\ncull = 'none'\npoint_size = 3"},
          {"wire", "draw = 'wire'\ncull = 'none'"},
          {"unsorted", bare_faces + "'unsorted'"},
          {"sorted", bare_faces + "'painter'"},
          {"culled", "shading = 'unlit'\ndraw = 'fill+wire'\n[render]\nvisibility = 'painter'"},
          {"lit", "[render]\nvisibility = 'painter'"},
          {"off", ""}}) {
        session.click(stage);
        CHECK(same(session.picture(), picture_of(scene + keys)));
    }
    session.click("unsorted");
    save_as(session, "stage.toml");
    CHECK(same(render(load_scene(session / "stage.toml")), session.bare_picture()));
}

TEST_CASE("a click explains the pixel, outlines its face and chooses its object") {
    // The square's sides are 71.25 pixels from the middle of the picture.
    const std::string scene = scene_of(
        "shape = 'cube'\nposition = [9, 0, 0]\nspin = [0, 9, 0]\n[[object]]\nshading = 'unlit'\ncolor = '#336699'\n"
        "vertices = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]]\nfaces = [[0, 1, 2, 3]]");
    Session session(scene, {});
    session.click(Vec2{250, 200});
    CHECK(session.viewer.paused);
    CHECK(session.viewer.chosen_object() == 1);
    CHECK(session.viewer.probe()->text == to_text(explain_pixel(session.viewer.picture(), 250, 200)));
    CHECK(session.window.at(240, 168) == Pixel{255, 236, 64, 255});
    CHECK(session.window.at(311, 200) == Pixel{255, 236, 64, 255});

    session.click(Vec2{20, 20});
    CHECK(session.viewer.probe()->outline.empty());
    session.click("Pixel 20, 20 is #1a1a26", 0.97);
    CHECK(!session.viewer.paused);
    CHECK(same(session.picture(), picture_of(scene)));

    session.click(Vec2{100, 100});
    session.resize({500, 300});
    CHECK(session.viewer.probe() == nullptr);
}

TEST_CASE("the outline of a face that passes the eye is that of its part in sight") {
    Session session(scene_of("vertices = [[-1, -1, 0], [1, -1, 0], [0, -1, 50]]\nfaces = [[0, 1, 2]]"));
    session.click(Vec2{240, 420});
    REQUIRE(session.viewer.probe()->outline.size() >= 4);
    for (const Vec2& corner : session.viewer.probe()->outline) CHECK(corner.y > 382);
}

TEST_CASE("the painter's order is replayed face by face") {
    const std::string box = scene_of("shape = 'cube'\nrotation = [30, 30, 0]");
    const auto after = [&](int faces) { return picture_of(box + "[render]\nstop_after = " + std::to_string(faces)); };
    Session session(box);
    session.click("Pipeline");
    session.click("Paint order", 0);
    CHECK(same(session.picture(), after(0)));
    session.click("+1");
    session.click("+1");
    CHECK(same(session.picture(), after(2)));
    session.click("-1");
    CHECK(same(session.picture(), after(1)));
    session.click("Replay");
    session.pass(0.6);
    CHECK(same(session.picture(), after(2)));
    session.pass(0.6);
    CHECK(!session.viewer.is_replaying());
    CHECK(!session.viewer.picture().stop_after);
    CHECK(same(session.picture(), picture_of(box)));
}

TEST_CASE("the pointer and the keys do not reach the picture through a panel") {
    Session session(ball);
    session.drag(Button::left, {790, 400}, {100, 100});
    session.send({PointerMove{{790, 400}}, Wheel{3}});
    session.click("Scene");
    session.tap(Key::escape);
    session.click("Save");
    session.tap(Key{'3'});
    session.tap(Key::left);
    session.tap(Key::escape);
    CHECK(!session.viewer.wants_to_quit);
    CHECK(same(session.picture(), picture_of(ball)));
}

TEST_CASE("a saved scene draws as the window does") {
    Session session("", at_time(3.7));
    session.resize({700, 500});
    for (const char* name : {"demo", "road", "wireframe-walk", "playground"}) {
        INFO(std::string(name));
        session.viewer.open({std::string(name) + ".toml", true});
        session.pass(0);
        session.click("Random vertex colors");
        session.drag(Button::left, {100, 100}, {117, 109});
        session.tap(Key{'e'});
        const Image before = session.bare_picture();
        save_as(session, std::string("saved/") + name);
        CHECK(same(render(load_scene(session / "saved" / (std::string(name) + ".toml"))), before));
        CHECK(same(session.bare_picture(), before));
    }
}

TEST_CASE("saving keeps the default ground where it was") {
    const std::string scene =
        "[[light]]\ndirection = [0, -1, 0]\n[[object]]\nshape = 'cube'\nspin = [45, 0, 0]\n"
        "shadow = 'projected'";
    Session session(scene, at_time(1));
    save_as(session, "new.toml");
    CHECK(same(render(load_scene(session / "new.toml")), picture_of(scene, 1)));
}

TEST_CASE("saving asks before it replaces a file") {
    Session session(ball);
    session.write("scene-1.toml", "mine");
    session.click("Save");
    session.click("Save file");
    CHECK(session.has("scene-2.toml"));

    save_as(session, "scene-1");
    session.tap(Key::enter);
    session.click("Save file");
    CHECK(session.read("scene-1.toml") == "mine");
    session.click("Replace");
    CHECK(mentions(session.read("scene-1.toml"), "sphere"));
    CHECK(!session.shows("Save file"));

    save_as(session, "scene.toml/is/no/folder");
    CHECK(session.shows("Save file"));
    CHECK(session.read("scene.toml") == ball);
}

}  // namespace
}  // namespace pinhole::view
