// The whole viewer, with an image for its window and a clock that the test winds.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "geometry/vector.hpp"
#include "pinhole/io.hpp"
#include "scratch.hpp"
#include "ui/app.hpp"

namespace pinhole::view {

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// One object, which the keys describe, seen from (0, 0, 5).
inline std::string scene_of(const std::string& keys) {
    return "[image]\nsize = [480, 480]\n[camera]\nposition = [0, 0, 5]\n[[object]]\n" + keys + "\n";
}

inline const std::string cube = scene_of("shape = 'cube'\nrotation = [20, 30, 0]"), ball = scene_of("shape = 'sphere'");
inline const Options bare{.panels = false, .paused = true};

inline bool is_at(const std::optional<Vec3>& point, const Vec3& expected) { return length(*point - expected) < 1e-9; }

/// A red square at the left and a blue one at the right, as two parts of pair.obj.
inline void write_pair(const test::Scratch& folder) {
    folder.write("pair.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    folder.write(
        "pair.obj",
        "mtllib pair.mtl\nv -1.5 -1 0\nv -0.5 -1 0\nv -0.5 1 0\nv -1.5 1 0\nv 0.5 -1 0\nv 1.5 -1 0\nv 1.5 1 0\n"
        "v 0.5 1 0\nusemtl red\nf 1 2 3 4\nusemtl blue\nf 5 6 7 8\n");
}

inline Image cropped(const Image& image, const Rect& area) {
    Image part(area.right - area.left, area.bottom - area.top);
    for (int y = 0; y < part.height(); ++y)
        std::copy_n(&image.at(area.left, area.top + y), part.width(), &part.at(0, y));
    return part;
}

/// Tests are built without optimisation, in which comparing pixel by pixel is slow.
inline bool same(const Image& a, const Image& b) {
    return a.width() == b.width() && a.height() == b.height() &&
           std::memcmp(a.pixels().data(), b.pixels().data(), a.pixels().size_bytes()) == 0;
}

inline Options at_time(double time, Options options = {.paused = true}) {
    options.flags.time = time;
    return options;
}

class Session : public test::Scratch {
public:
    /// With no text, the gallery.
    explicit Session(const std::string& text, const Options& options = {.paused = true},
                     const AppOptions& app_options = {})
        : viewer(with_input(text, options)), app(viewer, app_options) {
        while (viewer.is_working()) viewer.advance(0, 1);
        resize(app.natural_size());
    }

    void resize(Size size) {
        window = Image(size.width, size.height);
        app.resize(size);
        pass(0);
    }

    /// One frame of this length, and then as many of none as loads and panels need to come to rest.
    void pass(double seconds) {
        app.advance(seconds);
        for (int calm = 0; calm < 3; calm = viewer.is_working() ? 0 : calm + 1) app.advance(0);
        app.paint(window.view());
    }
    /// Long enough for a saved file to be noticed, and to be found at rest.
    void wait_for_reload() {
        for (int look = 0; look < 2; ++look) pass(0.2);
    }

    void send(std::initializer_list<Event> events) {
        for (const Event& event : events) app.handle(event);
        pass(0);
    }
    void tap(Key key) { send({KeyPress{key}, KeyRelease{key}}); }
    void command(char letter, bool shift = false) {
        send({Modifiers{.shift = shift, .control = true}, KeyPress{Key{letter}}, KeyRelease{Key{letter}}, Modifiers{}});
    }
    /// Into a slider or one of a row of numbers.
    void type(const std::string& field, const std::string& number, double share = 0.5) {
        send({Modifiers{.control = true}});
        click(field, share);
        send({Modifiers{}, KeyPress{Key{number[0]}}, Typed{number}});
        tap(Key::enter);
    }
    void type_color(const std::string& field, const std::string& hex) {
        click(field, 0.2);
        send({Modifiers{.control = true}, KeyPress{Key{'a'}}, Modifiers{}, Typed{hex}});
        tap(Key::enter);
    }
    /// Answers an open request for a file.
    void name_file(const std::string& name) {
        send({Typed{(*this / name).string()}});
        tap(Key::enter);
    }
    void save_as(const std::string& name) {
        pick("File", "Save as...");
        name_file(name);
    }
    void drop(const std::string& name) { send({Drop{{*this / name}}}); }
    void drag(Button button, const Vec2& from, const Vec2& to) {
        send({PointerMove{from}, ButtonPress{button}});
        send({PointerMove{to}});
        send({ButtonRelease{button}});
    }
    void click(const Vec2& at) { send({PointerMove{at}, ButtonPress{Button::left}, ButtonRelease{Button::left}}); }
    /// A point on a control, so far along it.
    Vec2 spot(const std::string& label, double share = 0.5) const {
        const std::optional<Rect> place = app.place_of(label);
        REQUIRE_MESSAGE(place.has_value(), "nothing in sight is called ", label);
        return {place->left + 1 + share * (place->right - place->left - 3), (place->top + place->bottom) / 2.0};
    }
    void click(const std::string& label, double share = 0.5) {
        // Apart from the last click, or the two would be a double one.
        app.advance(viewer.paused ? 1 : 0);
        click(spot(label, share));
    }
    void pick(const std::string& menu, const std::string& entry) {
        click(menu);
        click(entry);
    }
    bool shows(const std::string& label) const { return app.place_of(label).has_value(); }

    /// The window without its sidebar.
    Image picture() const { return cropped(window, {0, 0, viewer.size().width, viewer.size().height}); }
    /// The picture without the outline of what was chosen.
    Image bare_picture() {
        viewer.stop_outlining();
        pass(0);
        return picture();
    }
    bool is_marked_unsaved() const { return mentions(viewer.title(), " *"); }
    const Camera& camera() { return viewer.document()->settings().camera; }
    const ObjectDescription& object() { return viewer.document()->objects().at(viewer.chosen_object().value()); }

    Viewer viewer;
    App app;
    Image window;

private:
    Options with_input(const std::string& text, Options options) const {
        options.folder = *this / "";
        if (text.empty()) return options;
        write("scene.toml", text);
        write_pair(*this);
        options.flags.inputs = {*this / "scene.toml"};
        return options;
    }
};

/// What `pinhole render` makes of a scene's text.
inline Image picture_of(const std::string& text, double time = 0) {
    const test::Scratch folder;
    folder.write("scene.toml", text);
    write_pair(folder);
    return render(load_scene(folder / "scene.toml"), time);
}

}  // namespace pinhole::view
