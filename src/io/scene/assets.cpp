#include "io/scene/assets.hpp"

#include <algorithm>
#include <limits>

#include "geometry/vector.hpp"
#include "io/image/decode.hpp"
#include "io/model/folders.hpp"
#include "io/scene/keys.hpp"
#include "shapes/triangle_limit.hpp"

namespace pinhole::scene_file {
namespace {

namespace fs = std::filesystem;

/// The path with each missing step replaced by a name that differs only in case, as Windows and macOS would find it.
fs::path in_any_case(const fs::path& path, FolderCache& folders) {
    std::error_code error;
    if (fs::exists(path, error) || error) return path;
    fs::path found;
    for (const fs::path& step : path) {
        found = folders.in_any_case(found, step);
        if (found.empty()) return path;
    }
    return found;
}

/// Floats would blur a small thing far from the origin, so such a one is stored about its first vertex.
Vec3 origin_for(const std::vector<Vec3>& vertices) {
    double reach = 0;
    for (const Vec3& vertex : vertices) reach = std::max(reach, length(vertex - vertices[0]));
    return length(vertices[0]) > 64 * reach ? vertices[0] : Vec3{};
}

Mesh mesh_of(const InlineMesh& typed) {
    MeshData data{.colors = typed.colors,
                  .normals = typed.normals,
                  .uvs = typed.uvs,
                  .topology = typed.topology.value_or(Topology::polygons),
                  .indices = typed.topology ? typed.indices : typed.faces.corners,
                  .face_sizes = typed.faces.sizes,
                  .origin = origin_for(typed.vertices)};
    data.positions.reserve(typed.vertices.size());
    for (const Vec3& vertex : typed.vertices) data.positions.push_back(to_float(vertex - data.origin));
    return Mesh(std::move(data));
}

}  // namespace

bool equal_in_any_case(std::string_view a, std::string_view b) {
    const auto small = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(a, b, {}, small, small);
}

Refinement::Refinement(Mesh source, int rounds, std::optional<std::uint32_t> seed)
    : source_(std::move(source)), rounds_(rounds), seed_(seed), triangles_(subdivided_triangles(source_, rounds)) {}

const Mesh& Refinement::result() {
    // Colors come first, so that they stay where they are as rounds are added.
    constexpr std::size_t checked_by_the_caller = std::numeric_limits<std::size_t>::max();
    if (!result_)
        result_ = subdivide(seed_ ? with_random_colors(source_, *seed_) : source_, rounds_, checked_by_the_caller);
    return result_;
}

ShapeKey key_of(Shape shape, const ShapeSizes& sizes) {
    ShapeKey key{shape, {}};
    for (const ShapeSizes& layer : {default_sizes(shape), sizes_that_apply(shape, sizes)}) {
        std::size_t i = 0;
        auto lay_over = [&](std::string_view /*name*/, const auto& size, Rule /*rule*/) {
            if (size) std::get<1>(key).at(i) = *size;
            ++i;
        };
        size_keys(lay_over, layer);
    }
    return key;
}

std::optional<std::string_view> Assets::in_memory(const fs::path& path) const {
    const auto found = memory_.empty() ? memory_.end() : memory_.find(path.lexically_normal());
    return found == memory_.end() ? std::nullopt : std::optional(found->second);
}

const Assets::Found& Assets::find(const fs::path& path, LoadReport& report) {
    return found_.get(path.native(), [&] {
        const fs::path spelled = in_any_case(path, *options_.folders);
        if (spelled != path) {
            report.sought.push_back(path);
            report.guesses.push_back('"' + path.string() + "\" is taken to mean \"" + spelled.string() + '"');
        }
        // A link to a model is a model of its own, since its materials are looked for beside the link.
        std::error_code error;
        const fs::path folder = fs::canonical(spelled.parent_path() / ".", error);
        return Found{spelled, error ? spelled : folder / spelled.filename()};
    });
}

const Model& Assets::model(const fs::path& path, LoadReport& report) {
    const Found& file = find(path, report);
    return models_.get(file.identity, [&] { return load_model(file.path, options_, &report); });
}

const Texture& Assets::texture(const fs::path& path, LoadReport& report) {
    if (const auto bytes = in_memory(path)) {
        return textures_.get(path.lexically_normal(), [&] { return Texture(decode_image(*bytes)); });
    }
    const Found& file = find(path, report);
    return textures_.get(file.identity, [&] {
        report.files.push_back(file.path);
        return Texture(load_image(file.path));
    });
}

Environment Assets::environment(const EnvironmentDescription& given, LoadReport& report) {
    if (const auto* built_in = std::get_if<BuiltInEnvironment>(&given.source))
        return *built_in == BuiltInEnvironment::studio ? Environment() : Environment::none();
    if (const auto* color = std::get_if<Color>(&given.source))
        return environments_.get(std::array{color->r, color->g, color->b}, [&] { return Environment(*color); });
    const Found& file = find(std::get<fs::path>(given.source), report);
    return environments_.get(file.identity, [&] {
        report.files.push_back(file.path);
        return load_environment(file.path);
    });
}

Mesh Assets::mesh(const Geometry& geometry) {
    if (geometry.shape) {
        return shapes_.get(key_of(*geometry.shape, geometry.sizes),
                           [&] { return make_shape(*geometry.shape, geometry.sizes, options_.max_triangles); });
    }
    if (geometry.path) return paths_.get(*geometry.path, [&] { return svg_path(*geometry.path); });
    if (geometry.text) {
        const TextStyle style{.size = geometry.sizes.size.value_or(TextStyle{}.size), .align = geometry.align};
        return texts_.get({*geometry.text, style.size, style.align},
                          [&] { return text_mesh(*geometry.text, style, options_.max_triangles); });
    }
    return geometry.typed.vertices.empty() ? Mesh() : mesh_of(geometry.typed);
}

Refinement& Assets::refinement(const Mesh& mesh, const Geometry& geometry) {
    return refinements_.get({mesh.store(), geometry.subdivide, geometry.random_colors},
                            [&] { return Refinement(mesh, geometry.subdivide, geometry.random_colors); });
}

void Assets::forget_unused() {
    found_.forget_unused();
    models_.forget_unused();
    textures_.forget_unused();
    environments_.forget_unused();
    shapes_.forget_unused();
    paths_.forget_unused();
    texts_.forget_unused();
    refinements_.forget_unused();
}

}  // namespace pinhole::scene_file
