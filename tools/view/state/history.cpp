#include "state/history.hpp"

#include <utility>

#include "state/navigation.hpp"

namespace pinhole::view {

History::History(SceneDescription description, const Overrides& overrides)
    : description_(std::move(description)), overrides_(overrides), home_(description_.settings.camera) {}

History::Step& History::open_step() {
    if (!std::exchange(is_open_, true)) {
        undone_.clear();
        done_.push_back({.version = version_});
    }
    return done_.back();
}

Scene& History::edit_settings() {
    if (Step& step = open_step(); !step.settings) step.settings = description_.settings;
    version_ = ++versions_;
    return description_.settings;
}

ObjectDescription& History::edit_object(std::size_t object) {
    open_step().objects.try_emplace(object, description_.objects.at(object));
    version_ = ++versions_;
    return description_.objects[object];
}

EnvironmentDescription& History::edit_environment() {
    if (Step& step = open_step(); !step.environment) step.environment = description_.environment;
    version_ = ++versions_;
    return description_.environment;
}

Overrides& History::edit_overrides() {
    if (Step& step = open_step(); !step.overrides) step.overrides = overrides_;
    return overrides_;
}

void History::move_home(const Camera& camera) {
    if (Step& step = open_step(); !step.home) step.home = home_;
    take_pose(edit_settings().camera, camera);
    take_pose(home_, camera);
    description_.settings.camera.near = home_.near = camera.near;
}

void History::take_step(std::vector<Step>& from, std::vector<Step>& to) {
    finish_step();
    if (from.empty()) return;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    std::swap(version_, step.version);
    for (auto& [number, object] : step.objects) std::swap(description_.objects[number], object);
    if (step.environment) std::swap(description_.environment, *step.environment);
    if (step.overrides) std::swap(overrides_, *step.overrides);
    if (step.home) std::swap(home_, *step.home);
    if (!step.settings) return;
    Scene& settings = description_.settings;
    std::swap(settings, *step.settings);
    if (!step.home) take_pose(settings.camera, step.settings->camera);
    settings.camera.projection = step.settings->camera.projection;
    settings.stop_after = step.settings->stop_after;
}

}  // namespace pinhole::view
