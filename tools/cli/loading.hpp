// From an input and the flags to a scene that is ready to draw.
#pragma once

#include <filesystem>
#include <optional>

#include "settings.hpp"

namespace pinhole::cli {

struct Loaded {
    Scene scene{};                ///< With the flags applied and the camera settled.
    std::size_t own_objects = 0;  ///< The first so many come from the input, and the rest from the template.
    Camera camera_as_read{};
    bool is_bare_model = false;
};

/// In a scene, --animation is for every model that has any.
void choose_animation(Scene& scene, const Settings& settings, bool is_bare_model);

/// The scene with only the template's objects: what the picture is if nothing of the input shows.
Scene backdrop_of(const Loaded& loaded);

/// Any thread may load. Errors name the file, and warnings are left in the report.
class InputLoader {
public:
    /// Reads the template, if there is one.
    InputLoader(const Settings& settings, LoadReport& report);

    const LoadOptions& options() const { return options_; }
    Loaded load(const std::filesystem::path& input, LoadReport& report) const;
    /// What `load` would have given with --animation.
    Loaded playing(Loaded model, std::size_t animation) const;

private:
    Loaded place(Scene scene, bool is_bare_model) const;
    Scene read(const std::filesystem::path& file, LoadReport& report) const;

    const Settings& settings_;
    LoadOptions options_;
    std::optional<Environment> environment_;
    std::optional<Scene> template_;
};

}  // namespace pinhole::cli
