// What a scene file says, as plain data. Unlike a Scene it knows where each mesh and texture comes from, so an editor
// can change it, build it again (loader.hpp) and write it back.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/scene/given_material.hpp"
#include "pinhole/scene.hpp"
#include "pinhole/shapes.hpp"

namespace pinhole {

struct FaceList {
    std::vector<std::uint32_t> sizes{}, corners{};
};

/// Geometry that is typed into the file. It has `faces`, or a `topology` and perhaps `indices`.
struct InlineMesh {
    std::vector<Vec3> vertices{};
    std::vector<Color> colors{};
    std::vector<Vec3f> normals{};
    std::vector<Vec2f> uvs{};
    FaceList faces{};
    std::optional<Topology> topology{};
    std::vector<std::uint32_t> indices{};
};

/// At most one of `file`, `shape`, `path`, `text` and `typed` is set. With none, the object only groups others.
struct Geometry {
    std::optional<std::filesystem::path> file{};
    std::optional<Shape> shape{};
    ShapeSizes sizes{};  ///< Those that `shape` does not have are ignored, and are not written.
    std::optional<std::string> path{};
    std::optional<std::string> text{};  ///< It reads `sizes.size`, and its object is in screen space.
    Align align = Align::left;
    InlineMesh typed{};
    int subdivide = 0;
    std::optional<std::uint32_t> random_colors{};  ///< The seed.
};

/// Where an object's keys stood, for errors that only building finds. 0 means nowhere.
struct KeyLines {
    std::uint32_t geometry = 0, subdivide = 0, parent = 0, clip = 0, animation = 0;
};

using NumberOrName = std::variant<std::uint32_t, std::string>;

/// Keys for some of an object's parts. It has either `index` or `name`.
struct PartDescription {
    std::optional<std::size_t> index{};
    std::optional<std::string> name{};  ///< Of a material, or of a node with all that hangs from it.
    std::optional<bool> visible{};
    GivenMaterial material{};
    std::uint32_t line = 0;
};

struct ObjectDescription {
    std::string name{};
    std::optional<std::string> parent{};
    Geometry geometry{};
    GivenMaterial material{};
    Vec3 position{}, rotation{}, spin{}, scale{1, 1, 1};
    Quaternion orientation{};
    std::optional<Transform> matrix{};
    Space space = Space::world;
    Shadow shadow = Shadow::none;
    std::optional<Rect> clip{};
    std::optional<NumberOrName> animation{};
    bool visible = true;
    std::vector<PartDescription> parts{};
    KeyLines lines{};
};

/// Gives a material key to the object, and takes it from those of its parts that had their own.
template <class Field>
void set_throughout(ObjectDescription& object, Field Material::*member, const std::optional<Given<Field>>& value) {
    object.material.set(member, value);
    if (!value) return;
    for (PartDescription& part : object.parts) part.material.set(member, std::nullopt);
}

enum class BuiltInEnvironment { studio, none };

struct EnvironmentDescription {
    std::variant<BuiltInEnvironment, Color, std::filesystem::path> source{};
    std::uint32_t line = 0;
};

/// Paths in it are ready to open: they already begin with the scene file's folder.
struct SceneDescription {
    std::filesystem::path source{};  ///< The file that errors name.
    Scene settings{};                ///< Image, camera, lights and the rest. Its `objects` stay empty.
    std::vector<ObjectDescription> objects{};
    EnvironmentDescription environment{};  ///< In place of that of `settings`.
};

/// Reads a scene file's text, and touches no file. `source` is named in errors, and paths are relative to its folder.
SceneDescription parse_description(std::string_view text, const std::filesystem::path& source);

/// The text of a scene file that is to lie in `folder`. Numbers read back to the last bit; defaults are left out.
std::string format_description(const SceneDescription& description, const std::filesystem::path& folder);

/// "file:line: cause", or without the line where it is 0.
std::string message_at(const std::filesystem::path& source, std::uint32_t line, std::string_view cause);

}  // namespace pinhole
