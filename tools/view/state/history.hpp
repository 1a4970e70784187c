// All of a scene that can be edited, with every step back and forth. A step keeps only what it changed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "state/overrides.hpp"

namespace pinhole::view {

class History {
public:
    History(SceneDescription description, const Overrides& overrides);

    const SceneDescription& description() const { return description_; }
    const Overrides& overrides() const { return overrides_; }
    /// Where the camera goes back to.
    const Camera& home() const { return home_; }

    /// For looking around, which is no edit: the camera's position, target, up and projection, and `stop_after`.
    Scene& looking() { return description_.settings; }

    // Edits join one step until `finish_step`.
    Scene& edit_settings();
    ObjectDescription& edit_object(std::size_t object);
    EnvironmentDescription& edit_environment();
    Overrides& edit_overrides();
    /// Moves the camera and its home as part of the step, for an edit that would leave the objects out of sight.
    void move_home(const Camera& camera);
    /// No edit: the file has been written with the camera as it is.
    void make_camera_home() { home_ = description_.settings.camera; }
    void finish_step() { is_open_ = false; }

    bool can_undo() const { return !done_.empty(); }
    bool can_redo() const { return !undone_.empty(); }
    void undo() { take_step(done_, undone_); }
    void redo() { take_step(undone_, done_); }

    /// Equal whenever the description is back at the same step. The overrides have no part in it.
    std::size_t version() const { return version_; }

private:
    /// What there was on the other side of the step.
    struct Step {
        std::size_t version = 0;
        std::optional<Scene> settings{};
        std::map<std::size_t, ObjectDescription> objects{};
        std::optional<EnvironmentDescription> environment{};
        std::optional<Overrides> overrides{};
        std::optional<Camera> home{};
    };
    Step& open_step();
    void take_step(std::vector<Step>& from, std::vector<Step>& to);

    SceneDescription description_;
    Overrides overrides_;
    Camera home_;
    std::vector<Step> done_, undone_;
    bool is_open_ = false;
    std::size_t version_ = 0, versions_ = 0;
};

}  // namespace pinhole::view
