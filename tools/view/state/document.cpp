#include "state/document.hpp"

#include <algorithm>
#include <utility>

#include "cli/console.hpp"
#include "cli/loading.hpp"
#include "io/files.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

constexpr int rounds_on_offer = 4;
constexpr std::size_t comfortable_triangles = 5'000'000;

/// A mesh is cut into clusters, and a texture decoded, when it is first drawn. A picture of one pixel has that done
/// here, not in a frame.
void warm_up(Scene& scene, Renderer& renderer) {
    const ImageSettings image = std::exchange(scene.image, {.width = 1, .height = 1});
    const Camera camera = scene.camera;
    scene.camera.scale = 1e3;
    scene.camera.fov.reset();
    scene.camera.intrinsics.reset();
    const std::optional<std::size_t> stop_after = std::exchange(scene.stop_after, std::nullopt);
    renderer.render(scene);
    scene.image = image;
    scene.camera = camera;
    scene.stop_after = stop_after;
}

int most_rounds_of(const ObjectDescription& given, const Object& object) {
    std::size_t triangles = object.mesh.counts().triangles;
    for (const Part& part : object.parts) triangles += part.mesh.counts().triangles;
    if (triangles == 0) return 0;
    int rounds = given.geometry.subdivide;
    while (rounds < rounds_on_offer && (triangles *= 4) <= comfortable_triangles) ++rounds;
    return rounds;
}

bool is_physical(const Object& object) {
    const auto part_is = [](const Part& part) { return part.material.shading == Shading::physical; };
    return (object.mesh && object.material.shading == Shading::physical) || std::ranges::any_of(object.parts, part_is);
}

/// What was known of the disk may be out of date by the time that a file is opened.
LoadOptions with_empty_caches(LoadOptions options) {
    options.folders = nullptr;
    options.textures = {};
    return options;
}

/// By its name, unless that is no name of its own.
NumberOrName key_for_animation(const Rig& rig, std::size_t number) {
    const std::string& name = rig.data().animations.at(number).name;
    if (!name.empty() && cli::printable(name) == name && rig.find_animation(name) == number) return name;
    return static_cast<std::uint32_t>(number);
}

std::string text_of_settings(const Scene& settings) { return format_description({.settings = settings}, ""); }

}  // namespace

Document::Document(Source source, const cli::Settings& flags, const Overrides& overrides, LoadReport& report)
    : source_(std::move(source)),
      renderer_options_(flags.renderer),
      loader_(std::make_shared<SceneLoader>(with_empty_caches(flags.load),
                                            source_.built_in ? built_in_files() : MemoryFiles{})),
      history_(read(flags, overrides, report), overrides),
      saved_overrides_(overrides),
      tree_(objects(), scene_.objects),
      renderer_(renderer_options_) {
    for (std::size_t i = 0; i < objects().size(); ++i) most_rounds_.push_back(most_rounds_of(objects()[i], built(i)));
    warnings_.insert(report.warnings.begin(), report.warnings.end());
    warm_up(scene_, renderer_);
    scene(own_size());
}

SceneDescription Document::read(const cli::Settings& flags, const Overrides& overrides, LoadReport& report) {
    if (has_own_file()) text_ = read_file(source_.path);
    SceneDescription description = loader_->describe(source_.path, &report);
    const std::string unflagged = text_of_settings(description.settings);
    for (const auto& change : flags.overrides) change(description.settings);
    flags_replace_settings_ =
        text_of_settings(description.settings) != unflagged || flags.animation || flags.environment;
    if (flags.environment) description.environment = *flags.environment;
    scene_ = loader_->build(with(overrides, description), &report);
    cli::choose_animation(scene_, flags, !cli::is_scene_file(source_.path));
    for (std::size_t i = 0; i < scene_.objects.size() && (flags.animation || !has_own_file()); ++i) {
        const Object& object = scene_.objects[i];
        if (object.animation) description.objects[i].animation = key_for_animation(object.rig, *object.animation);
    }
    as_written_ = scene_.camera;
    description.settings.camera = scene_.camera = with_settled_pose(scene_);
    return description;
}

Scene& Document::looking() {
    ++revision_;
    return history_.looking();
}

Scene& Document::edit_settings() {
    ++revision_;
    return history_.edit_settings();
}

ObjectDescription& Document::edit_placement(std::size_t object) {
    ++revision_;
    moved_ = true;
    return history_.edit_object(object);
}

ObjectDescription& Document::edit_object(std::size_t object) {
    stale_ = true;
    return history_.edit_object(object);
}

void Document::set_environment(const decltype(EnvironmentDescription::source)& source) {
    stale_ = true;
    history_.edit_environment() = {source};
}

Overrides& Document::edit_overrides() {
    stale_ = true;
    return history_.edit_overrides();
}

void Document::play(std::size_t object, std::optional<std::size_t> animation) {
    edit_object(object).animation =
        animation ? std::optional(key_for_animation(built(object).rig, *animation)) : std::nullopt;
    if (!is_fitted(as_written_) || !same_pose(settings().camera, history_.home())) return;
    Scene playing = scene(own_size());
    playing.objects[object].animation = animation;
    fit_home(std::move(playing));
}

void Document::undo() {
    history_.undo();
    stale_ = moved_ = true;
    ++revision_;
}

void Document::redo() {
    history_.redo();
    stale_ = moved_ = true;
    ++revision_;
}

std::optional<LoadReport> Document::rebuild(Background& background, double wait_seconds) {
    if (stale_ && !building_.valid()) {
        stale_ = false;
        building_ = background.start(
            [loader = loader_, edited = with(overrides(), history_.description()), options = renderer_options_] {
                LoadReport report;
                Scene scene = loader->build(edited, &report);
                // Depth passes would be of use only to the renderer that keeps them.
                scene.occlusion = false;
                for (Light& light : scene.lights) light.shadows = false;
                Renderer renderer(options);
                warm_up(scene, renderer);
                return std::pair(std::move(scene), std::move(report));
            });
    }
    if (!is_ready(building_, wait_seconds)) return std::nullopt;
    failed_ = true;
    auto [scene, report] = building_.get();
    scene_.objects = std::move(scene.objects);
    scene_.environment = scene.environment;
    failed_ = false;
    moved_ = true;
    ++revision_;
    std::erase_if(report.warnings, [&](const std::string& warning) { return !warnings_.insert(warning).second; });
    return std::move(report);
}

const Scene& Document::scene(Size size, Savings savings) {
    const bool resized = size != Size{scene_.image.width, scene_.image.height};
    if (std::exchange(scene_revision_, revision_) != revision_ || resized) bring_up_to_date(size, resized);
    scene_.image.samples = savings.samples ? 1 : settings().image.samples;
    scene_.occlusion = settings().occlusion && !savings.occlusion;
    return scene_;
}

void Document::bring_up_to_date(Size size, bool resized) {
    const Enlargement enlargement(own_size(), size);
    std::vector<Object> kept = std::move(scene_.objects);
    const Environment environment = scene_.environment;
    scene_ = settings();
    scene_.environment = environment;
    scene_.objects = std::move(kept);
    if (overrides().visibility) scene_.visibility = *overrides().visibility;
    enlargement.apply(scene_);
    if (!moved_ && !resized) return;
    for (std::size_t i = 0; i < objects().size(); ++i) enlargement.place(objects()[i], scene_.objects[i]);
    spins_ = std::ranges::any_of(scene_.objects, [](const Object& object) { return length(object.spin) != 0; });
    plays_ = std::ranges::any_of(scene_.objects, [](const Object& object) { return object.animation.has_value(); });
    has_physical_ = std::ranges::any_of(scene_.objects, is_physical);
    moved_ = false;
    ++objects_revision_;
}

void Document::copy_settings_to(Scene& other) {
    std::vector<Object> kept = std::exchange(scene_.objects, {});
    other = scene_;
    scene_.objects = std::move(kept);
}

const std::optional<WorldBox>& Document::bounds() {
    const Scene& shown = scene_at_last_size();
    if (std::exchange(bounds_revision_, objects_revision_) != objects_revision_) bounds_ = bounds_of(shown);
    return bounds_;
}

}  // namespace pinhole::view
