// One open scene: its description, which the panels edit, and the Scene that is kept in step with it.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/scene/loader.hpp"
#include "state/background.hpp"
#include "state/enlargement.hpp"
#include "state/gallery.hpp"
#include "state/history.hpp"
#include "state/tree.hpp"

namespace pinhole::view {

/// What a picture does without, to be drawn sooner.
struct Savings {
    bool samples = false, occlusion = false;
};

class Document {
public:
    /// Reads the source and readies it for drawing, which may take long. Throws Error.
    Document(Source source, const cli::Settings& flags, const Overrides& overrides, LoadReport& report);

    const Source& source() const { return source_; }
    /// Image, camera, lights and the rest. The camera has a position, a target and a near plane.
    const Scene& settings() const { return history_.description().settings; }
    const std::vector<ObjectDescription>& objects() const { return history_.description().objects; }
    const EnvironmentDescription& environment() const { return history_.description().environment; }
    /// Whether any surface is shaded physically, and so reflects the environment.
    bool has_physical() const { return has_physical_; }
    const Overrides& overrides() const { return history_.overrides(); }
    const Tree& tree() const { return tree_; }
    /// The size that the file asks for.
    Size own_size() const { return {settings().image.width, settings().image.height}; }
    /// The object as last built.
    const Object& built(std::size_t object) const { return scene_.objects.at(object); }
    /// How many rounds of Doo-Sabin the object can take and stay of a size to work with.
    int most_rounds(std::size_t object) const { return most_rounds_.at(object); }
    /// Whether an object plays an animation.
    bool plays() const { return plays_; }
    bool objects_move() const { return spins_ || plays_; }
    bool moves() const { return objects_move() || settings().camera.orbit != 0; }
    /// Changes whenever the picture may have.
    std::size_t revision() const { return revision_; }
    /// Changes whenever the objects of `scene` have.
    std::size_t objects_revision() const { return objects_revision_; }

    /// For looking around, which is no edit: the camera's position, target, up and projection, and `stop_after`.
    Scene& looking();
    // These edits show at once.
    Scene& edit_settings();
    ObjectDescription& edit_placement(std::size_t object);
    // These show when `rebuild` has caught up with them.
    ObjectDescription& edit_object(std::size_t object);
    void set_environment(const decltype(EnvironmentDescription::source)& source);
    Overrides& edit_overrides();
    /// One of the object's animations, or none. A fitted camera that has not been moved comes to hold all of it.
    void play(std::size_t object, std::optional<std::size_t> animation);
    /// Edits since the last call are undone as one.
    void finish_edit() { history_.finish_step(); }
    const History& history() const { return history_; }
    void undo();
    void redo();

    /// Starts building the edited objects, and takes up a finished build, for which it gives the files and warnings
    /// that are new. Throws Error for one that failed.
    std::optional<LoadReport> rebuild(Background& background, double wait_seconds);
    /// Whether the last build did, so that the scene is not what the description says.
    bool has_failed() const { return failed_; }
    bool is_rebuilding() const { return stale_ || building_.valid(); }

    /// The whole composition, in a picture of any size. The reference lasts until the next edit.
    const Scene& scene(Size size, Savings savings = {});
    /// Makes `other` the last `scene`, but with no objects.
    void copy_settings_to(Scene& other);
    /// It has drawn the scene already, so the first frame finds all that a renderer keeps.
    Renderer& renderer() { return renderer_; }
    /// Around the objects in world space, at time 0.
    const std::optional<WorldBox>& bounds();

    // The camera and the clock, in document_camera.cpp.

    void reset_camera();
    /// Moves the camera along its line of sight to where all objects fit.
    void fit_camera();
    /// Stands a model on its y or its z axis, and keeps it in sight.
    void set_up_axis(std::size_t object, UpAxis up);
    UpAxis up_axis(std::size_t object) const;
    /// Takes over the camera of this file's earlier version, except for what the file has changed.
    void continue_from(const Document& earlier);
    /// Makes the moment `time` the scene's time 0.
    void restart_clock(double time);

    // Saving, in document_saving.cpp.

    /// Whether it has edits that reading its file again would drop. The overrides outlast that.
    bool is_edited() const { return history_.version() != saved_version_; }
    bool is_unsaved() const { return is_edited() || overrides() != saved_overrides_; }
    /// Whether its source is a scene file on the disk.
    bool has_own_file() const;
    /// What writing its own file would lose, a sentence for each.
    std::vector<std::string> losses_of_saving() const;
    /// Makes `size` the scene's own, as an edit, with the same picture at that size.
    void adopt_size(Size size);
    /// Writes a file that draws as `scene(own_size())` does. From then on it is the document's own.
    void save(const std::filesystem::path& path);

private:
    SceneDescription read(const cli::Settings& flags, const Overrides& overrides, LoadReport& report);
    void bring_up_to_date(Size size, bool resized);
    const Scene& scene_at_last_size() { return scene({scene_.image.width, scene_.image.height}); }
    /// Fits the camera as the file would, as part of an edit.
    void fit_home(Scene edited);
    Camera camera_to_write();

    // `read` fills these, so they come before `history_`.
    Source source_;
    RendererOptions renderer_options_;
    std::shared_ptr<SceneLoader> loader_;
    std::string text_;  ///< Of its own file, as last read or written.
    bool flags_replace_settings_ = false;
    Camera as_written_;
    Scene scene_;

    History history_;
    std::size_t saved_version_ = 0;
    Overrides saved_overrides_;
    Overrides written_overrides_;  ///< Those that its own file already has in it.
    Tree tree_;
    std::vector<int> most_rounds_;
    Renderer renderer_;

    std::future<std::pair<Scene, LoadReport>> building_;
    std::set<std::string> warnings_;  ///< Those already given.
    bool stale_ = false, moved_ = true, spins_ = false, plays_ = false, has_physical_ = false;
    bool failed_ = false;
    std::size_t revision_ = 1, scene_revision_ = 0, objects_revision_ = 1, bounds_revision_ = 0;
    std::optional<WorldBox> bounds_;
};

}  // namespace pinhole::view
