// The Light panel: each control draws what its key does.
#include "session.hpp"

namespace pinhole::view {
namespace {

const std::string small = "[image]\nsize = [60, 60]\n", seen = "[camera]\nposition = [0, 0, 5]\n";

/// Whether the scene, at its own size, draws as this text does from its folder.
bool draws_as(Session& session, const std::string& text) {
    session.write("other.toml", text);
    return same(render(session.viewer.document()->scene({60, 60})), render(load_scene(session / "other.toml")));
}

TEST_CASE("a light becomes a point and a spot, casts shadows, and is added and removed") {
    const std::string objects = seen +
                                "[[object]]\nshape = 'sphere'\nradius = 0.3\nposition = [0.3, 0, 1]\n"
                                "[[object]]\nshape = 'rectangle'\nscale = 3\nshading = 'phong'\n[[light]]\n";
    const std::string scene = small + objects, sun = "direction = [0, 0, -1]\n";
    Session session(scene + sun);
    session.resize({380, 760});
    session.click("Light");
    session.click("Point");
    CHECK(draws_as(session, scene + "position = [0, 0, 2.5]\nstrength = 6.25"));
    session.type("Place", "1", 0.1);
    session.type("Strength", "4");
    session.type("Range", "3");
    session.type_color("Light color", "#ff8000");
    session.click("Shadows");
    const std::string lamp = "position = [1, 0, 2.5]\nstrength = 4\nrange = 3\ncolor = '#ff8000'\n";
    CHECK((draws_as(session, scene + lamp + "shadows = true") && !draws_as(session, scene + lamp)));
    session.click("Spot");
    session.type("Outer angle", "30");
    session.type("Inner angle", "40");
    CHECK(draws_as(session, scene + lamp + "shadows = true\ndirection = [-1, 0, -2.5]\ncone = [40, 41]"));
    session.click("Sun");
    session.command('s');
    CHECK(!load_scene(session / "scene.toml").lights.at(0).position);

    session.click("Add a light");
    session.click("Which", 0);
    session.click("Remove it");
    CHECK(session.viewer.picture().lights.at(0).strength == 0.5F);
    session.click("Remove it");
    CHECK(draws_as(session, "light = []\n" + small + objects.substr(0, objects.rfind("[[light]]"))));
}

TEST_CASE("the environment, its strength, occlusion, exposure, the background and fog") {
    const std::string objects =
        seen + "[[object]]\nshape = 'torus'\nrotation = [50, 0, 0]\nshading = 'physical'\n[render]\n";
    const std::string scene = small + objects;
    Session session(scene);
    session.resize({380, 760});
    session.click("Light");
    session.pick("Environment", "none");
    CHECK((draws_as(session, scene + "environment = 'none'") && !draws_as(session, scene)));
    session.pick("Environment", "a color");
    session.type_color("Its color", "#4080c0");
    session.type("Its strength", "2");
    session.click("Occlusion");
    session.type("Exposure", "0.5");
    session.type_color("Background", "#ffffff");
    session.click("Fog");
    session.type("Fog starts", "4");
    session.type("Fog ends", "6");
    session.click("On physical");
    CHECK(draws_as(session, "light = []\n" + small + "exposure = 0.5\nbackground = '#ffffff'\n" + objects +
                                "environment = '#4080c0'\nenvironment_strength = 2\nocclusion = true\nfog = [4, 6]"));
    session.type("Fog starts", "7");
    session.command('s');
    CHECK(load_scene(session / "scene.toml").fog.value().end > 7);
}

TEST_CASE("an .hdr becomes the environment, and is saved and undone") {
    const std::string scene = small + seen + "[[object]]\nshape = 'sphere'\nshading = 'physical'\n[render]\n";
    Session session(scene);
    session.resize({600, 760});
    session.write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x20\x20\x81\x20\x80\x20\x81");
    SUBCASE("dropped") { session.drop("sky.hdr"); }
    SUBCASE("dropped with a scene") {
        session.tap(Key::page_down);
        session.send({Drop{{session / "sky.hdr", session / "scene.toml"}}});
    }
    SUBCASE("chosen") {
        session.click("Light");
        session.pick("Environment", "an .hdr file");
        session.click("sky.hdr");
    }
    CHECK((draws_as(session, scene + "environment = 'sky.hdr'") && !draws_as(session, scene)));
    session.command('s');
    CHECK(mentions(session.read("scene.toml"), "environment = \"sky.hdr\""));
    session.command('z');
    CHECK(draws_as(session, scene));
}

}  // namespace
}  // namespace pinhole::view
