#include "io/scene/loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "geometry/vector.hpp"
#include "io/files.hpp"
#include "io/scene/assets.hpp"
#include "io/scene/bare_model.hpp"
#include "io/scene/family.hpp"
#include "io/scene/parts.hpp"
#include "shapes/triangle_limit.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace scene_file {
namespace {

namespace fs = std::filesystem;

bool is_identity(const Transform& t) {
    const Transform identity;
    return std::ranges::all_of(std::array{&Transform::x, &Transform::y, &Transform::z, &Transform::origin},
                               [&](auto column) { return length(t.*column - identity.*column) == 0; });
}

/// Every triangle is counted before the costly ones are made, so that a scene past the limit is refused at once.
class Builder {
public:
    Builder(const SceneDescription& description, Assets& assets, LoadReport& report)
        : description_(description), assets_(assets), report_(report) {}

    Scene build() {
        Scene scene = description_.settings;
        scene.objects.assign(description_.objects.size(), {});
        link_parents(description_, scene.objects);
        scene.environment = environment();
        for_each_object(scene, &Builder::forecast_shape);
        for_each_object(scene, &Builder::fetch);
        for_each_object(scene, &Builder::finish);
        for (std::size_t i = 0; i < scene.objects.size(); ++i) {
            if (!scene.objects[i].clip || is_on_screen(scene.objects, i)) continue;
            throw Error(message_at(description_.source, description_.objects[i].lines.clip,
                                   R"("clip" needs space = "screen")"));
        }
        return scene;
    }

private:
    Environment environment() {
        try {
            return assets_.environment(description_.environment, report_);
        } catch (const Error& error) {
            throw Error(message_at(description_.source, description_.environment.line, error.what()));
        }
    }

    void for_each_object(Scene& scene, void (Builder::*step)(const ObjectDescription&, Object&)) {
        for (std::size_t i = 0; i < scene.objects.size(); ++i) {
            line_ = description_.objects[i].lines.geometry;
            try {
                (this->*step)(description_.objects[i], scene.objects[i]);
            } catch (const Error& error) {
                throw Error(message_at(description_.source, line_, error.what()));
            }
        }
    }

    void count(double& total, double triangles, const ObjectDescription& given) {
        total += triangles;
        const std::size_t limit = assets_.options().max_triangles;
        if (given.geometry.subdivide == 0) return check_triangle_limit("the scene", total, limit);
        line_ = given.lines.subdivide;
        check_triangle_limit("after \"subdivide\", the scene", total, limit);
    }

    /// A count that is never too high: the first round at least doubles a shape, and each later one gives four times.
    void forecast_shape(const ObjectDescription& given, Object& /*object*/) {
        const Geometry& geometry = given.geometry;
        if (!geometry.shape) return;
        if (!shapes_.emplace(key_of(*geometry.shape, geometry.sizes), geometry.subdivide, geometry.random_colors)
                 .second) {
            return;
        }
        const int doublings = std::max(0, 2 * std::min(geometry.subdivide, 64) - 1);
        count(forecast_, std::ldexp(shape_triangles(*geometry.shape, geometry.sizes), doublings), given);
    }

    /// Leaves the object's geometry, not yet refined, in its parts.
    void fetch(const ObjectDescription& given, Object& object) {
        const Geometry& geometry = given.geometry;
        if (geometry.file) {
            const Model& model = assets_.model(*geometry.file, report_);
            object.parts = model.parts;
            object.rig = model.rig;
            object.lights = model.lights;
        } else if (const Mesh mesh = assets_.mesh(geometry)) {
            object.parts = {{.mesh = mesh}};
        }
        for (const Part& part : object.parts) {
            const Refinement& refinement = assets_.refinement(part.mesh, geometry);
            if (counted_.insert(&refinement).second) count(triangles_, refinement.triangles(), given);
        }
        const auto has_faces = [](const Part& part) { return part.mesh.counts().faces > 0; };
        if (geometry.subdivide > 0 && std::ranges::none_of(object.parts, has_faces)) {
            line_ = given.lines.subdivide;
            throw Error("\"subdivide\" needs an object with faces");
        }
        if (given.animation) choose_animation(*given.animation, given, object);
    }

    void choose_animation(const NumberOrName& choice, const ObjectDescription& given, Object& object) {
        line_ = given.lines.animation;
        if (!given.geometry.file) throw Error(R"("animation" needs a "file")");
        const auto* number = std::get_if<std::uint32_t>(&choice);
        object.animation = number != nullptr && *number < object.rig.data().animations.size()
                               ? *number
                               : object.rig.find_animation(number != nullptr ? std::to_string(*number)
                                                                             : std::get<std::string>(choice));
        const bool refined = given.geometry.subdivide > 0 || given.geometry.random_colors;
        if (refined && std::ranges::any_of(object.parts, [](const Part& part) { return bool{part.deformer}; }))
            throw Error(R"(skins and morph targets cannot play with "subdivide" or "random_colors")");
    }

    void warn_of_missing_uvs(const GivenMaterial& given, std::span<const Part> parts, std::string_view what) {
        const auto has_uvs = [](const Part& part) { return !part.mesh.data().uvs.empty(); };
        for (const GivenMaterial::Entry& entry : given.entries) {
            if (entry.file() == nullptr || std::ranges::any_of(parts, has_uvs)) continue;
            report_.warnings.push_back(
                message_at(description_.source, entry.line,
                           fmt::format("the {} has no uvs to lay its \"{}\" by", what, entry.name())));
        }
    }

    void lay_over(const GivenMaterial& given, Material& material) {
        const std::uint32_t line = line_;
        given.lay_over(material, [&](const GivenMaterial::Entry& entry) {
            line_ = entry.line;
            return assets_.texture(*entry.file(), report_);
        });
        line_ = line;
    }

    /// Those with a name come first, so that the keys for one part win over those for several.
    void lay_over_parts(const ObjectDescription& given, Object& object) {
        for (const bool by_index : {false, true}) {
            for (const PartDescription& keys : given.parts) {
                if (keys.index.has_value() != by_index) continue;
                line_ = keys.line;
                for (const std::size_t number : parts_meant_by(keys, object)) {
                    Part& part = object.parts[number];
                    warn_of_missing_uvs(keys.material, std::span(&part, 1), "part");
                    lay_over(keys.material, part.material);
                    part.visible = keys.visible.value_or(part.visible);
                }
            }
        }
    }

    void finish(const ObjectDescription& given, Object& object) {
        warn_of_missing_uvs(given.material, object.parts, "object");
        lay_over(given.material, object.material);
        for (Part& part : object.parts) {
            part.mesh = assets_.refinement(part.mesh, given.geometry).result();
            lay_over(given.material, part.material);
        }
        lay_over_parts(given, object);
        if (object.parts.size() == 1 && object.parts[0].visible && is_identity(object.parts[0].transform) &&
            object.rig.data().animations.empty()) {
            object.mesh = object.parts[0].mesh;
            object.material = object.parts[0].material;
            object.parts = std::vector<Part>();
        }
        object.name = given.name;
        object.position = given.position;
        object.rotation = given.rotation;
        object.spin = given.spin;
        object.scale = given.scale;
        object.orientation = given.orientation;
        object.matrix = given.matrix;
        object.visible = given.visible;
        object.space = given.space;
        object.shadow = given.shadow;
        object.clip = given.clip;
    }

    const SceneDescription& description_;
    Assets& assets_;
    LoadReport& report_;
    std::uint32_t line_ = 0;  ///< Of the key being worked on.
    std::set<std::tuple<ShapeKey, int, std::optional<std::uint32_t>>> shapes_;
    std::unordered_set<const Refinement*> counted_;
    double forecast_ = 0, triangles_ = 0;
};

void list_named_files(const SceneDescription& description, std::vector<fs::path>& files) {
    std::unordered_set<std::string_view> listed;
    const auto list = [&](const fs::path* file) {
        if (file != nullptr && listed.insert(file->native()).second) files.push_back(*file);
    };
    list(std::get_if<fs::path>(&description.environment.source));
    for (const ObjectDescription& object : description.objects) {
        if (object.geometry.file) list(&*object.geometry.file);
        for (const GivenMaterial::Entry& entry : object.material.entries) list(entry.file());
        for (const PartDescription& part : object.parts) {
            for (const GivenMaterial::Entry& entry : part.material.entries) list(entry.file());
        }
    }
}

/// Beside the scene file, as `name`, `2-name`, `3-name`... A file that already holds the bytes serves as it is.
fs::path copy_beside(const fs::path& scene, const fs::path& name, std::string_view bytes) {
    for (int number = 1;; ++number) {
        fs::path path =
            scene.parent_path() / (number == 1 ? name.string() : fmt::format("{}-{}", number, name.string()));
        std::error_code error;
        if (!fs::exists(fs::symlink_status(path, error))) write_file(path, bytes);
        if (fs::file_size(path, error) == bytes.size() && read_file(path) == bytes) return path;
    }
}

}  // namespace
}  // namespace scene_file

SceneLoader::SceneLoader(LoadOptions options, MemoryFiles memory)
    : assets_(std::make_unique<scene_file::Assets>(std::move(options), std::move(memory))) {}
SceneLoader::SceneLoader(SceneLoader&& other) noexcept = default;
SceneLoader& SceneLoader::operator=(SceneLoader&& other) noexcept = default;
SceneLoader::~SceneLoader() = default;

SceneDescription SceneLoader::describe(const std::filesystem::path& path, LoadReport* report) {
    LoadReport unheard;
    if (report == nullptr) report = &unheard;
    if (!scene_file::equal_in_any_case(path.extension().native(), ".toml")) {
        return scene_file::describe_bare_model(path, assets_->model(path, *report), assets_->options().up);
    }
    if (const auto text = assets_->in_memory(path)) return parse_description(*text, path);
    report->files.push_back(path);
    SceneDescription description = parse_description(read_file(path), path);
    // Also those that a failed build never reaches, so that no output is written over them.
    scene_file::list_named_files(description, report->files);
    return description;
}

Scene SceneLoader::build(const SceneDescription& description, LoadReport* report) {
    const StandardFloatMode mode;
    LoadReport unheard;
    Scene scene = scene_file::Builder(description, *assets_, report == nullptr ? unheard : *report).build();
    assets_->forget_unused();
    return scene;
}

void SceneLoader::save(SceneDescription description, const std::filesystem::path& path) const {
    const auto copy_textures = [&](GivenMaterial& material) {
        for (GivenMaterial::Entry& entry : material.entries) {
            const auto bytes = entry.file() != nullptr ? assets_->in_memory(*entry.file()) : std::nullopt;
            if (bytes) entry.value = scene_file::copy_beside(path, entry.file()->filename(), *bytes);
        }
    };
    for (ObjectDescription& object : description.objects) {
        copy_textures(object.material);
        for (PartDescription& part : object.parts) copy_textures(part.material);
    }
    try {
        const std::string text = format_description(description, path.parent_path());
        // A file's name may be no UTF-8, or an editor's number out of range. Such a scene would not open again.
        parse_description(text, path);
        write_file(path, text);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(message_at(path, 0, error.code().message()));
    }
}

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options, LoadReport* report) {
    SceneLoader loader(options);
    return loader.build(loader.describe(path, report), report);
}

}  // namespace pinhole
