// The real window, under Xvfb and worked by xdotool.
#include "desktop.hpp"

namespace pinhole::view {
namespace {

const std::string orange = scene_of("shape = 'sphere'\ncolor = [1, 0.5, 0.1]");

TEST_CASE("with --no-ui --paused its pixels are those of pinhole render, and no GL is loaded") {
    Desktop desktop;
    const std::string input = "'" PINHOLE_SOURCE_DIR "/scenes/demo.toml' --time 2 --shading toon --view iso";
    desktop.run("pinhole render " + input + " --size 400x300 -o small.png");
    desktop.open(input + " --size 400x300 --no-ui --paused");
    CHECK(desktop.has_size("400x300"));
    CHECK(desktop.shows(load_image(desktop / "small.png")));

    const std::string libraries = desktop.run("cat /proc/" + std::to_string(desktop.program->id()) + "/maps");
    CHECK(mentions(libraries, "libSDL2"));
    for (const char* name : {"libGL", "libEGL", "libOpenGL", "libLLVM", "libvulkan", "_dri.so"}) {
        CHECK_MESSAGE(!mentions(libraries, name), name);
    }

    desktop.run("pinhole render " + input + " --size 800x600 -o large.png");
    desktop.xdotool("windowsize", "800 600");
    CHECK(desktop.shows(load_image(desktop / "large.png")));
}

TEST_CASE("keys and the mouse move the camera, and Esc quits") {
    Desktop desktop;
    desktop.write("ball.toml", orange);
    desktop.open("ball.toml");
    const std::string at_first = "Camera (0.00, 0.00, 5.00) - ball.toml";
    const auto leads_to = [&](const std::string& input, const std::string& title) {
        desktop.run("xdotool " + input);
        return eventually([&] { return desktop.title().starts_with(title); });
    };
    CHECK(desktop.title() == at_first);
    CHECK(leads_to("key Left", "Camera (-"));
    CHECK(leads_to("key Return", at_first));
    CHECK(leads_to("mousemove 240 240 click 4", "Camera (0.00, 0.00, 4.40)"));
    CHECK(leads_to("mousedown 1 mousemove_relative -- -180 0 mouseup 1", "Camera (4.40, 0.00, 0.00)"));
    CHECK(leads_to("key 7", "Camera (0.00, 4.40, 0.00)"));
    desktop.run("xdotool key Escape");
    CHECK(eventually([&] { return desktop.program->status().has_value(); }));
    CHECK(desktop.program->status() == 0);
    CHECK(desktop.read("messages").empty());
}

TEST_CASE("a slider changes the sphere") {
    const Vec2 slider = Session(orange).spot("Segments");
    Desktop desktop;
    desktop.write("ball.toml", orange);
    desktop.open("ball.toml");
    CHECK(desktop.shows(picture_of(orange)));
    desktop.run("xdotool mousemove " + std::to_string(static_cast<int>(slider.x)) + " " +
                std::to_string(static_cast<int>(slider.y)) + " mousedown 1 mousemove_relative -- -150 0 mouseup 1");
    CHECK(desktop.shows(picture_of(orange + "segments = 4")));
}

TEST_CASE("no key, closing or signal loses an edit") {
    const Vec2 slider = Session(orange).spot("Segments", 0);
    const Image edited = picture_of(orange + "segments = 4");
    Desktop desktop;
    desktop.write("ball.toml", orange);
    desktop.open("ball.toml --paused");
    const auto leads_to = [&](const std::string& input, const std::string& ending) {
        desktop.run("xdotool " + input);
        return eventually([&] { return desktop.title().ends_with(ending); });
    };
    CHECK(leads_to("mousemove " + std::to_string(static_cast<int>(slider.x)) + " " +
                       std::to_string(static_cast<int>(slider.y)) + " click 1",
                   "ball.toml *"));
    CHECK(leads_to("key ctrl+z", "ball.toml"));
    CHECK(leads_to("key ctrl+y", "ball.toml *"));
    CHECK(leads_to("key Next", "demo"));
    CHECK(leads_to("key Prior", "ball.toml *"));
    CHECK(desktop.shows(edited));
    // Explain, close that, ask to quit, cancel, and go on.
    CHECK(leads_to("mousemove 240 240 key x Escape Escape Escape Next", "demo"));

    std::string saved = "ball.toml";
    SUBCASE("closing the window") {
        desktop.close_window();
        CHECK(eventually([&] { return desktop.title().ends_with("ball.toml *"); }));
        desktop.run("xdotool key Return");
    }
    SUBCASE("a signal") {
        ::kill(desktop.program->id(), SIGTERM);
        saved = "ball-1.toml";
    }
    CHECK(eventually([&] { return desktop.program->status().has_value(); }));
    CHECK(same(render(load_scene(desktop / saved)), edited));
}

TEST_CASE("a saved file reloads, and a broken one is reported") {
    Desktop desktop;
    desktop.write("live.toml", orange);
    desktop.open("live.toml --no-ui");
    desktop.write("live.toml", orange + "radius = 'wide'");
    CHECK(eventually([&] { return mentions(desktop.read("messages"), "live.toml:8"); }));
    CHECK(desktop.shows(picture_of(orange)));
    desktop.write("live.toml", orange + "radius = 0.5");
    CHECK(desktop.shows(picture_of(orange + "radius = 0.5")));
}

TEST_CASE("a screen twice as dense gets twice the pixels") {
    Desktop desktop;
    desktop.set_dpi(192);
    desktop.write("ball.toml", orange);
    desktop.open("ball.toml --no-ui");
    CHECK(desktop.has_size("960x960"));
}

TEST_CASE("with no display, or a bad input, it says so and exits with 2") {
    const Desktop desktop;
    const std::string headless =
        desktop.run("(unset DISPLAY WAYLAND_DISPLAY; XDG_RUNTIME_DIR=$PWD pinhole-view 2>&1; echo $?)");
    CHECK(mentions(headless, "no display"));
    CHECK(mentions(headless, "pinhole render"));
    CHECK(headless.ends_with("\n2"));
    const std::string missing = desktop.run("(pinhole-view missing.obj 2>&1; echo $?)");
    CHECK(mentions(missing, "missing.obj"));
    CHECK(missing.ends_with("\n2"));
}

}  // namespace
}  // namespace pinhole::view
