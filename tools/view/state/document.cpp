#include "state/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "inspect/stages.hpp"
#include "pipeline/place.hpp"
#include "render/extent.hpp"

namespace pinhole::view {
namespace {

constexpr int rounds_on_offer = 4;
constexpr std::size_t comfortable_triangles = 5'000'000;

bool same(const Vec3& a, const Vec3& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
bool same(const std::optional<Vec3>& a, const std::optional<Vec3>& b) { return a && b ? same(*a, *b) : !a && !b; }
bool same_pose(const Camera& a, const Camera& b) {
    return same(a.position, b.position) && same(a.target, b.target) && same(a.up, b.up);
}

/// The scale stays as it was given, so that a default one goes on following the picture's size.
Camera settled(const Scene& scene) {
    Camera camera = settle_camera(scene);
    camera.scale = scene.camera.scale;
    return camera;
}

SceneDescription with(const Overrides& overrides, SceneDescription description) {
    if (overrides.visibility) description.settings.visibility = *overrides.visibility;
    // Where the file names the objects that cast shadows, the others are its floors and walls.
    const auto casts = [](const ObjectDescription& object) { return object.shadow != Shadow::none; };
    const bool all_cast = std::ranges::none_of(description.objects, casts);
    for (ObjectDescription& object : description.objects) {
        if (overrides.shading) object.material.set(&Material::shading, overrides.shading);
        if (!overrides.lit) object.material.set(&Material::shading, Shading::unlit);
        if (overrides.draw && object.space != Space::screen) object.material.set(&Material::draw, overrides.draw);
        if (overrides.draw == Draw::points && !object.material.get(&Material::point_size))
            object.material.set(&Material::point_size, stage_point_size);
        if (overrides.cull) object.material.set(&Material::cull, overrides.cull);
        if (overrides.shadow && (all_cast || casts(object))) object.shadow = *overrides.shadow;
    }
    return description;
}

/// A mesh is cut into clusters when it is first drawn. A picture of one pixel has that done here, not in a frame.
void warm_up(Scene& scene, const RendererOptions& options) {
    const ImageSettings image = std::exchange(scene.image, {.width = 1, .height = 1});
    const std::optional<double> scale = std::exchange(scene.camera.scale, 1e3);
    const std::optional<std::size_t> stop_after = std::exchange(scene.stop_after, std::nullopt);
    Renderer(options).render(scene);
    scene.image = image;
    scene.camera.scale = scale;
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

/// Fits a scene's own picture into the middle of one of another size.
class Enlargement {
public:
    Enlargement(Size from, Size to)
        : from_(from), to_(to), height_(std::min<double>(to.height, 1.0 * to.width * from.height / from.width)) {}

    void apply(Scene& settings) const {
        std::optional<double>& scale = settings.camera.scale;
        if (scale || height_ != to_.height) scale = scale_of(settings) * factor();
        settings.image.width = to_.width;
        settings.image.height = to_.height;
    }

    template <class AnyObject>
    void place(const ObjectDescription& given, AnyObject& object) const {
        object.position = given.position;
        object.rotation = given.rotation;
        object.spin = given.spin;
        object.scale = given.scale;
        object.clip = given.clip;
        if (from_ == to_) return;
        if (const std::optional<Rect> clip = given.clip) {
            const auto whole = [](double pixels) {
                return static_cast<int>(std::round(std::clamp(pixels, -1e6, 1e6)));
            };
            object.clip = {whole(x(clip->left)), whole(y(clip->top)), whole(x(clip->right)), whole(y(clip->bottom))};
        }
        if (given.space != Space::screen || given.parent) return;
        object.position = {x(given.position.x), y(given.position.y), given.position.z};
        object.scale = given.scale * factor();
    }

private:
    double factor() const { return height_ / from_.height; }
    double x(double old_x) const { return (old_x - from_.width / 2.0) * factor() + to_.width / 2.0; }
    double y(double old_y) const { return (old_y - from_.height / 2.0) * factor() + to_.height / 2.0; }

    Size from_, to_;
    double height_;  ///< Of the scene's own picture, within the other.
};

}  // namespace

Overrides overrides_of_stage(std::size_t stage, std::optional<Shading> shading) {
    const StageSwitches& switches = stage_switches.at(stage);
    return {.lit = switches.lit,
            .shading = shading,
            .draw = switches.draw,
            .cull = switches.cull,
            .shadow = switches.lit ? std::nullopt : std::optional(Shadow::none),
            .visibility = switches.visibility};
}

double scale_of(const Scene& scene) { return scene.camera.scale.value_or(14.25 * scene.image.height / 480); }

Document::Document(Source source, const cli::Settings& flags, const Overrides& overrides, LoadReport& report)
    : source_(std::move(source)),
      renderer_(flags.renderer),
      loader_(std::make_shared<SceneLoader>(flags.load, source_.built_in ? built_in_files() : MemoryFiles{})),
      description_(loader_->describe(source_.path, &report)),
      overrides_(overrides) {
    for (const auto& change : flags.overrides) change(description_.settings);
    scene_ = loader_->build(with(overrides_, description_), &report);
    as_written_ = scene_.camera;
    home_ = description_.settings.camera = scene_.camera = settled(scene_);
    for (std::size_t i = 0; i < objects().size(); ++i) {
        most_rounds_.push_back(most_rounds_of(objects()[i], scene_.objects[i]));
    }
    warm_up(scene_, renderer_);
    scene(own_size());
}

const Object* Document::built(std::size_t object) const {
    return scene_.objects.size() == objects().size() ? &scene_.objects.at(object) : nullptr;
}

int Document::most_rounds(std::size_t object) const {
    if (most_rounds_.size() == objects().size()) return most_rounds_.at(object);
    return built(object) != nullptr ? most_rounds_of(objects()[object], *built(object)) : 0;
}

Scene& Document::edit_settings() {
    ++revision_;
    return description_.settings;
}

ObjectDescription& Document::edit_placement(std::size_t object) {
    ++revision_;
    moved_ = true;
    return description_.objects.at(object);
}

ObjectDescription& Document::edit_object(std::size_t object) {
    stale_ = true;
    return description_.objects.at(object);
}

std::vector<ObjectDescription>& Document::edit_objects() {
    stale_ = true;
    most_rounds_.clear();
    return description_.objects;
}

Overrides& Document::edit_overrides() {
    stale_ = true;
    return overrides_;
}

void Document::rebuild(Background& background, double wait_seconds) {
    if (stale_ && !building_.valid()) {
        stale_ = false;
        building_ = background.start([loader = loader_, edited = with(overrides_, description_), options = renderer_] {
            Scene scene = loader->build(edited);
            warm_up(scene, options);
            return std::move(scene.objects);
        });
    }
    if (!is_ready(building_, wait_seconds)) return;
    failed_ = true;
    scene_.objects = building_.get();
    failed_ = false;
    moved_ = true;
    ++revision_;
}

void Document::reset_camera() { edit_settings().camera = home_; }

void Document::set_home(const Camera& camera) { home_ = edit_settings().camera = camera; }

void Document::fit_camera() {
    const Scene& shown = scene({scene_.image.width, scene_.image.height});
    const Extent extent(shown, true);
    if (extent.empty()) return;
    const auto middle_along = [&](const Vec3& axis) { return axis * ((extent.reach(axis) - extent.reach(-axis)) / 2); };
    const Vec3 middle = middle_along({1, 0, 0}) + middle_along({0, 1, 0}) + middle_along({0, 0, 1});
    // A ball around the objects, so that they go on fitting while the camera orbits.
    constexpr std::array steps{-1.0, 0.0, 1.0};
    double radius = 0;
    for (int i = 0; i < 27; ++i) {
        const Vec3 direction = unit({steps[i % 3], steps[i / 3 % 3], steps[i / 9]});
        radius = std::max(radius, extent.reach(direction) - dot(direction, middle));
    }
    Camera& camera = edit_settings().camera;
    const double spread = std::min(shown.image.width, shown.image.height) / (2 * camera.focal * scale_of(shown));
    const double distance = 1.1 * radius * std::sqrt(1 + spread * spread) / spread;
    const Vec3 backward = *camera.position - *camera.target;
    camera.position = middle + (distance > *camera.near ? unit(backward) * distance : backward);
    camera.target = middle;
}

void Document::keep_camera_of(const Document& earlier) {
    if (earlier.objects().empty()) return;
    const Camera &live = earlier.settings().camera, &before = earlier.as_written_;
    Camera& camera = edit_settings().camera;
    const bool user_moved = !same_pose(live, earlier.home_);
    if (user_moved || (same_pose(as_written_, before) && as_written_.view == before.view)) {
        camera.position = live.position;
        camera.target = live.target;
        camera.up = live.up;
    }
    if (as_written_.focal == before.focal) camera.focal = live.focal;
    if (as_written_.projection == before.projection) camera.projection = live.projection;
    if (as_written_.orbit == before.orbit) camera.orbit = live.orbit;
    if (as_written_.scale == before.scale && own_size() == earlier.own_size()) camera.scale = live.scale;
}

void Document::restart_clock(double time) {
    if (time == 0) return;
    Scene& edited = edit_settings();
    // The default ground is the lowest point at time 0, and must not move with it.
    const auto casts = [](const Object& object) { return object.shadow != Shadow::none; };
    if (spins_ && !edited.ground && std::ranges::any_of(scene_.objects, casts)) {
        const double lowest = -Extent(scene_, false).reach({0, -1, 0});
        if (std::isfinite(lowest)) edited.ground = lowest;
    }
    edited.camera.position = viewpoint_of(edited.camera, time).position;
    for (ObjectDescription& object : description_.objects) {
        if (same(object.spin, Vec3{})) continue;
        const Vec3 turned = object.rotation + object.spin * time;
        object.rotation = {std::remainder(turned.x, 360), std::remainder(turned.y, 360), std::remainder(turned.z, 360)};
    }
    moved_ = true;
}

const Scene& Document::scene(Size size, bool as_draft) {
    const bool resized = size != Size{scene_.image.width, scene_.image.height};
    if (std::exchange(scene_revision_, revision_) != revision_ || resized) bring_up_to_date(size, resized);
    scene_.image.samples = as_draft ? 1 : settings().image.samples;
    return scene_;
}

void Document::bring_up_to_date(Size size, bool resized) {
    const Enlargement enlargement(own_size(), size);
    std::vector<Object> kept = std::move(scene_.objects);
    scene_ = settings();
    scene_.objects = std::move(kept);
    if (overrides_.visibility) scene_.visibility = *overrides_.visibility;
    enlargement.apply(scene_);
    if ((moved_ || resized) && scene_.objects.size() == objects().size()) {
        for (std::size_t i = 0; i < objects().size(); ++i) enlargement.place(objects()[i], scene_.objects[i]);
        spins_ = std::ranges::any_of(scene_.objects, [](const Object& object) { return !same(object.spin, Vec3{}); });
        moved_ = false;
    }
}

void Document::save(const std::filesystem::path& path, Size size) const {
    if (failed_) throw Error("the last change could not be built; take it back before saving");
    SceneDescription shown = with(overrides_, description_);
    const Enlargement enlargement(own_size(), size);
    enlargement.apply(shown.settings);
    for (std::size_t i = 0; i < objects().size(); ++i) enlargement.place(objects()[i], shown.objects[i]);
    loader_->save(std::move(shown), path);
}

}  // namespace pinhole::view
