// Switches that hold for all objects. One that is left out leaves each object as its file has it.
#pragma once

#include <optional>

#include "cli/settings.hpp"
#include "io/scene/description.hpp"

namespace pinhole::view {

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
/// As in `pinhole render`, --shading and --visibility win over --stage.
Overrides overrides_of_flags(const cli::Settings& flags);

SceneDescription with(const Overrides& overrides, SceneDescription description);
/// Whether `with` changes a value that the description gives.
bool replaces_keys(const Overrides& overrides, const SceneDescription& description);

}  // namespace pinhole::view
