// Every control of the panels, worked by the pointer, with no window.
#include "pinhole/explain.hpp"
#include "session.hpp"

namespace pinhole::view {
namespace {

TEST_CASE("the sidebar stands beside a picture of the scene's size, and grows with the screen's density") {
    for (const int scale : {1, 2}) {
        Session session(ball, {.paused = true}, {.scale = static_cast<float>(scale)});
        CHECK(session.viewer.size() == Size{480 * scale, 480 * scale});
        CHECK(session.window.width() == 800 * scale);
        CHECK(session.spot("Radius").x > 480 * scale);
        if (scale == 1) CHECK(same(session.picture(), picture_of(ball)));
    }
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
    session.type_color("Color", "#ff0000");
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

TEST_CASE("the playground is a scene in the list, with one of each primitive") {
    Session session(ball);
    session.resize({800, 800});
    session.pick("Scene", "playground");
    for (const auto& [name, counts] : {std::pair{"points", "9 vertices, 9 indices"},
                                       {"lines", "8 vertices, 8 indices"},
                                       {"triangles", "6 vertices, 9 indices"},
                                       {"sphere", "289 vertices, 1,536 indices"},
                                       {"cube", "8 vertices, 36 indices"},
                                       {"rectangle", "4 vertices, 6 indices"}}) {
        session.click(name);
        CHECK(session.shows(counts));
    }
    session.click("Width", 0);
    session.click("Height", 1);
    CHECK(session.object().geometry.sizes == ShapeSizes{.width = 0.1, .height = 3});
}

TEST_CASE("the transform of the chosen object") {
    const std::string two = scene_of("shape = 'sphere'\nradius = 0.2\n[[object]]\nname = 'box##1'\nshape = 'cube'");
    Session session(two);
    session.click("box##1");
    session.viewer.stop_outlining();
    session.type("Position", "1", 0.1);
    session.type("Rotation", "30", 0.5);
    session.type("Scale", "0.5", 0.9);
    session.type("Spin", "70", 0.1);
    session.click("Pause");
    session.pass(2);
    const std::string keys = "position = [1, 0, 0]\nrotation = [0, 30, 0]\nscale = [1, 1, 0.5]\nspin = [70, 0, 0]";
    CHECK(same(session.picture(), picture_of(two + keys, 2)));

    SUBCASE("a new spin makes nothing jump") {
        session.tap(Key::space);
        session.type("Spin", "5", 0.1);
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
    session.click("View");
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

    session.click("Light");
    session.click("Ambient", 0);
    session.click("Light height");
    session.click("Light from", 0.75);
    CHECK(session.window.at(360, 240).r > 150);
    CHECK(session.window.at(150, 240).r == 0);
    session.click("Light height", 1);
    CHECK(session.window.at(240, 120).r > 150);
    CHECK(session.window.at(240, 330).r == 0);
}

TEST_CASE("a camera that is given by its angle has a slider for that, and Fit finds the objects") {
    Session session("[camera]\nposition = [0, 0, 5]\nfov = 30\n[[object]]\nshape = 'cube'\nposition = [9, 0, 0]");
    session.click("View");
    CHECK(!session.shows("Focal length"));
    session.type("Field of view", "75");
    CHECK(session.viewer.picture().camera.fov == 75);
    session.click("Fit");
    CHECK(is_at(session.camera().target, {9, 0, 0}));
    session.type("Orbit", "20");
    CHECK(session.camera().orbit == 20);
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
    session.save_as("stage.toml");
    CHECK(same(render(load_scene(session / "stage.toml")), session.bare_picture()));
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
    session.drag(Button::left, {795, 460}, {100, 100});
    session.send({PointerMove{{790, 400}}, Wheel{3}});
    session.click("Scene");
    session.tap(Key::escape);
    session.pick("File", "Save as...");
    session.drag(Button::left, {5, 5}, {50, 5});
    session.tap(Key{'3'});
    session.tap(Key::left);
    session.tap(Key::escape);
    CHECK(!session.viewer.files.wants_to_quit);
    CHECK(same(session.picture(), picture_of(ball)));
}

}  // namespace
}  // namespace pinhole::view
