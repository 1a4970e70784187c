#include "loading.hpp"

#include <utility>

#include "console.hpp"
#include "io/scene/loader.hpp"
#include "pinhole/explain.hpp"

namespace pinhole::cli {
void choose_animation(Scene& scene, const Settings& settings, bool is_bare_model) {
    const bool plays_its_first = is_bare_model && settings.has_time && settings.turntable == 0;
    bool plays = false;
    for (Object& object : scene.objects) {
        if (object.rig.data().animations.empty() || !(settings.animation || plays_its_first)) continue;
        object.animation = settings.animation ? object.rig.find_animation(*settings.animation) : 0;
        plays = true;
    }
    if (settings.animation && !plays) throw Error("--animation needs a model with an animation, and this has none");
}

Scene backdrop_of(const Loaded& loaded) {
    Scene scene = loaded.scene;
    for (std::size_t i = 0; i < loaded.own_objects; ++i) scene.objects[i] = {};
    return scene;
}

InputLoader::InputLoader(const Settings& settings, LoadReport& report) : settings_(settings), options_(settings.load) {
    options_.folders = make_folder_cache();
    if (settings.environment) {
        // Once for a whole batch, as blurring a panorama takes longer than a picture.
        const SceneDescription only_that{.source = "--environment", .environment = *settings.environment};
        environment_ = SceneLoader(options_).build(only_that, &report).environment;
    }
    if (settings.template_file.empty()) return;
    try {
        if (!is_scene_file(settings.template_file)) throw Error("a template must be a scene file, ending in .toml");
        template_ = read(settings.template_file, report);
    } catch (const std::exception& error) {
        throw Error(blame(settings.template_file, error));
    }
}

Loaded InputLoader::load(const std::filesystem::path& input, LoadReport& report) const {
    try {
        Scene scene = read(input, report);
        choose_animation(scene, settings_, !is_scene_file(input));
        Loaded loaded = place(std::move(scene), !is_scene_file(input));
        if (const auto& pixel = settings_.debug_pixel) debug_pixel(loaded.scene, pixel->x, pixel->y, settings_.time);
        return loaded;
    } catch (const std::exception& error) {
        throw Error(blame(input, error));
    }
}

Loaded InputLoader::playing(Loaded model, std::size_t animation) const {
    model.scene.objects.resize(model.own_objects);
    model.scene.objects.front().animation = animation;
    model.scene.camera = model.camera_as_read;
    return place(std::move(model.scene), true);
}

Loaded InputLoader::place(Scene scene, bool is_bare_model) const {
    Loaded loaded{.own_objects = scene.objects.size(), .camera_as_read = scene.camera, .is_bare_model = is_bare_model};
    loaded.scene = template_ && is_bare_model ? with_template(std::move(scene), *template_) : std::move(scene);
    loaded.scene.camera = settle_camera(loaded.scene);
    return loaded;
}

Scene InputLoader::read(const std::filesystem::path& file, LoadReport& report) const {
    Scene scene = load_scene(file, options_, &report);
    for (const std::string& guess : std::exchange(report.guesses, {})) {
        if (settings_.guesses == Guesses::refused) throw Error(guess + "; --strict allows no guess");
        if (settings_.guesses == Guesses::warned_of) report.warnings.push_back(blame(file, Error(guess)));
    }
    if (settings_.stage) scene = at_stage(std::move(scene), *settings_.stage);
    if (environment_) scene.environment = *environment_;
    for (const auto& change : settings_.overrides) change(scene);
    return scene;
}

Scene load_input(const std::filesystem::path& input, const Settings& settings, LoadReport& report) {
    Scene scene = InputLoader(settings, report).load(input, report).scene;
    for (const std::string& warning : report.warnings) print_warning(warning);
    return scene;
}

}  // namespace pinhole::cli
