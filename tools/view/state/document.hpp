// One open scene: its description, which the panels edit, and the Scene that is kept in step with it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/settings.hpp"
#include "io/scene/loader.hpp"
#include "state/background.hpp"
#include "state/gallery.hpp"

namespace pinhole::view {

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

/// Switches that hold for all objects. One that is left out leaves each object as its file has it.
struct Overrides {
    bool lit = true;
    std::optional<Shading> shading{};
    std::optional<Draw> draw{};
    std::optional<Cull> cull{};
    std::optional<Shadow> shadow{};
    std::optional<Visibility> visibility{};

    bool operator==(const Overrides&) const = default;
};

/// The switches of one of `stage_switches`. The shading is no part of a stage.
Overrides overrides_of_stage(std::size_t stage, std::optional<Shading> shading);

class Document {
public:
    /// Reads the source and readies its meshes for drawing, which may take long. Throws Error.
    Document(Source source, const cli::Settings& flags, const Overrides& overrides, LoadReport& report);

    const Source& source() const { return source_; }
    /// Image, camera, lights and the rest. The camera has a position, a target and a near plane.
    const Scene& settings() const { return description_.settings; }
    const std::vector<ObjectDescription>& objects() const { return description_.objects; }
    const Overrides& overrides() const { return overrides_; }
    /// The size that the file asks for.
    Size own_size() const { return {settings().image.width, settings().image.height}; }
    /// The object as last built, if it has been.
    const Object* built(std::size_t object) const;
    /// How many rounds of Doo-Sabin the object can take and stay of a size to work with.
    int most_rounds(std::size_t object) const;
    bool moves() const { return spins_ || settings().camera.orbit != 0; }
    /// Changes whenever the picture may have.
    std::size_t revision() const { return revision_; }

    // These edits show at once.
    Scene& edit_settings();
    ObjectDescription& edit_placement(std::size_t object);
    // These show when `rebuild` has caught up with them.
    ObjectDescription& edit_object(std::size_t object);
    std::vector<ObjectDescription>& edit_objects();
    Overrides& edit_overrides();

    /// Starts building the edited objects, and takes up a finished build. Throws Error for one that failed.
    void rebuild(Background& background, double wait_seconds);
    bool is_rebuilding() const { return stale_ || building_.valid(); }

    void reset_camera();
    void set_home(const Camera& camera);
    /// Moves the camera along its line of sight to where all objects fit.
    void fit_camera();
    /// Takes over the camera of this file's earlier version, except for what the file has changed.
    void keep_camera_of(const Document& earlier);
    /// Makes the moment `time` the scene's time 0.
    void restart_clock(double time);

    /// The whole composition, in a picture of any size. The reference lasts until the next edit.
    const Scene& scene(Size size, bool as_draft = false);
    /// Writes a file that draws as `scene(size)` does.
    void save(const std::filesystem::path& path, Size size) const;

private:
    void bring_up_to_date(Size size, bool resized);

    Source source_;
    RendererOptions renderer_;
    std::shared_ptr<SceneLoader> loader_;
    SceneDescription description_;
    Overrides overrides_;
    Camera as_written_, home_;
    std::vector<int> most_rounds_;

    Scene scene_;
    std::future<std::vector<Object>> building_;
    bool stale_ = false, moved_ = true, spins_ = false;
    bool failed_ = false;  ///< The last build, so that the scene is not what the description says.
    std::size_t revision_ = 1, scene_revision_ = 0;
};

/// The camera's scale, as its file has it or by default.
double scale_of(const Scene& scene);

}  // namespace pinhole::view
