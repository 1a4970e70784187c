// From a file to its description, from a description to a Scene, and from a description back to a file.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>

#include "io/scene/description.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace scene_file {
class Assets;
}

/// Scene files and textures that are read from memory and not from the disk, by their paths ("gallery/demo.toml").
/// The bytes must outlive their users.
using MemoryFiles = std::map<std::filesystem::path, std::string_view>;

/// Keeps the models, meshes and textures of its last build, so that building an edited description is quick.
/// A new loader reads the files afresh.
class SceneLoader {
public:
    explicit SceneLoader(LoadOptions options = {}, MemoryFiles memory = {});
    SceneLoader(SceneLoader&& other) noexcept;
    SceneLoader& operator=(SceneLoader&& other) noexcept;
    ~SceneLoader();

    /// Of a scene file (*.toml) or a bare model.
    SceneDescription describe(const std::filesystem::path& path, LoadReport* report = nullptr);

    /// Object k of the scene is object k of the description. `report` hears only of files that were not yet loaded.
    Scene build(const SceneDescription& description, LoadReport* report = nullptr);

    /// Writes a scene file that draws the same from its own folder. Textures in memory are copied beside it, under
    /// names that no other file has.
    void save(SceneDescription description, const std::filesystem::path& path) const;

private:
    std::unique_ptr<scene_file::Assets> assets_;
};

}  // namespace pinhole
