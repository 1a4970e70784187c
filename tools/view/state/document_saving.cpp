// From a document to its scene file.
#include "io/files.hpp"
#include "io/scene/text.hpp"
#include "state/document.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {

bool Document::has_own_file() const { return !source_.built_in && cli::is_scene_file(source_.path); }

std::vector<std::string> Document::losses_of_saving() const {
    std::vector<std::string> losses;
    std::error_code unknown;
    if (!std::filesystem::exists(source_.path, unknown)) return losses;
    const std::string text = read_file(source_.path);
    if (text != text_) losses.emplace_back("It has changed on the disk, and those changes would be lost.");
    if (scene_file::has_comment(text)) losses.emplace_back("It is written afresh, so its comments would be lost.");
    if (flags_replace_settings_) losses.emplace_back("The program's flags would replace some of its settings.");
    if (overrides() != written_overrides_ && replaces_keys(overrides(), history_.description())) {
        losses.emplace_back("The switches of the Pipeline panel would replace some of its keys.");
    }
    return losses;
}

void Document::adopt_size(Size size) {
    if (size == own_size()) return;
    const Enlargement enlargement(own_size(), size);
    for (std::size_t i = 0; i < objects().size(); ++i) {
        const ObjectDescription& given = objects()[i];
        if (given.clip || given.space == Space::screen) enlargement.place(given, edit_placement(i));
    }
    enlargement.apply(edit_settings());
}

/// What the file left to be worked out stays so, as long as it comes out the same.
Camera Document::camera_to_write() {
    Scene trial = scene(own_size());
    const Camera live = settings().camera;
    trial.camera = live;
    take_pose(trial.camera, as_written_);
    trial.camera.near = as_written_.near;
    if (!same_pose(with_settled_pose(trial), live)) take_pose(trial.camera, live);
    if (with_settled_pose(trial).near != live.near) trial.camera.near = live.near;
    return same_pose(with_settled_pose(trial), live) ? trial.camera : live;
}

void Document::save(const std::filesystem::path& path) {
    SceneDescription shown = with(overrides(), history_.description());
    // A fit cannot be tried on objects that are not yet built.
    if (!is_rebuilding() && !failed_) shown.settings.camera = camera_to_write();
    const Camera written = shown.settings.camera;
    loader_->save(std::move(shown), path);
    source_ = {path};
    text_ = read_file(path);
    as_written_ = written;
    flags_replace_settings_ = false;
    history_.make_camera_home();
    finish_edit();
    saved_version_ = history_.version();
    saved_overrides_ = written_overrides_ = overrides();
}

}  // namespace pinhole::view
