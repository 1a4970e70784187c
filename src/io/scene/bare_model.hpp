#pragma once

#include "io/scene/description.hpp"
#include "pinhole/io.hpp"

namespace pinhole::scene_file {

/// The scene that shows a model by itself. `up` overrides the model's own.
SceneDescription describe_bare_model(const std::filesystem::path& path, const Model& model, std::optional<UpAxis> up);

}  // namespace pinhole::scene_file
