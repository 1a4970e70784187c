// From a draft to a model: what is the same for every format.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "geometry/normals.hpp"
#include "geometry/vector.hpp"
#include "io/files.hpp"
#include "io/image/decode.hpp"
#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

bool has_faces(const MeshData& data) {
    return data.topology == Topology::triangles || data.topology == Topology::polygons;
}

std::size_t triangle_count(const MeshData& data) {
    if (!has_faces(data)) return 0;
    return data.face_sizes.empty() ? data.indices.size() / 3 : data.indices.size() - 2 * data.face_sizes.size();
}

/// Exporters write zero or NaN where they had no normal. Those come from the faces instead.
void mend_normals(MeshData& data) {
    const auto is_broken = [](const Vec3f& n) { return !is_finite(n) || (n.x == 0 && n.y == 0 && n.z == 0); };
    const std::size_t broken = std::ranges::count_if(data.normals, is_broken);
    if (broken == data.normals.size() || !has_faces(data)) {
        data.normals = std::vector<Vec3f>();
        data.normal_indices = std::vector<std::uint32_t>();
    } else if (broken > 0) {
        const auto& indices = data.normal_indices.empty() ? data.indices : data.normal_indices;
        const std::vector<Vec3f> from_faces = average_normals(data, indices, data.normals.size());
        for (std::size_t i = 0; i < data.normals.size(); ++i) {
            if (is_broken(data.normals[i])) data.normals[i] = from_faces[i];
        }
    }
}

void transform_uvs(std::vector<Vec2f>& uvs, const UvTransform& t) {
    const auto finite_or_zero = [](double x) { return std::abs(x) < Scanner::largest ? static_cast<float>(x) : 0; };
    for (Vec2f& uv : uvs) {
        uv = {finite_or_zero(t.u_axis.x * uv.x + t.v_axis.x * uv.y + t.offset.x),
              finite_or_zero(t.u_axis.y * uv.x + t.v_axis.y * uv.y + t.offset.y)};
    }
}

/// Drops the arrays that say nothing new, which makes the mesh smaller and quicker to build.
void simplify(MeshData& data) {
    if (data.topology == Topology::polygons && data.indices.size() == 3 * data.face_sizes.size()) {
        data.topology = Topology::triangles;
        data.face_sizes = std::vector<std::uint32_t>();
    }
    if (data.normals.size() == data.positions.size() && data.normal_indices == data.indices) {
        data.normal_indices = std::vector<std::uint32_t>();
    }
    if (data.uvs.size() == data.positions.size() && data.uv_indices == data.indices) {
        data.uv_indices = std::vector<std::uint32_t>();
    }
}

Mesh make_mesh(MeshData data, const Surface& surface, const Source& source) {
    simplify(data);
    transform_uvs(data.uvs, surface.uv_transform);
    try {
        mend_normals(data);
        return Mesh(std::move(data));
    } catch (const Error& error) {
        source.fail(error.what());
    }
}

/// The mask's alpha, or its brightness where it has none, becomes the image's alpha.
Image masked(const Image& image, const Image& mask) {
    const bool has_alpha = std::ranges::any_of(mask.pixels(), [](Pixel pixel) { return pixel.a < 255; });
    Image result(std::max(image.width(), mask.width()), std::max(image.height(), mask.height()));
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            const auto texel = [&](const Image& from) {
                return from.at(x * from.width() / result.width(), y * from.height() / result.height());
            };
            result.at(x, y) = texel(image);
            result.at(x, y).a = has_alpha ? texel(mask).a : texel(mask).g;
        }
    }
    return result;
}

/// Reads each picture that a face shows once, however many materials or spellings name it.
class Textures {
public:
    Textures(const std::vector<Picture>& pictures, Source& source) : pictures_(pictures), source_(source) {}

    /// The place where `load` will put the surface's texture.
    const Texture& want(const Surface& surface) {
        return textures_[{file_of(surface.picture), file_of(surface.alpha_picture), surface.wrap_u, surface.wrap_v}];
    }

    void load() {
        std::vector<std::pair<const Recipe, Texture>*> jobs;
        for (auto& job : textures_) jobs.push_back(&job);
        for_each_chunk(jobs.size(), [&](std::size_t i) { jobs[i]->second = make(jobs[i]->first); });
    }

private:
    using FileNumber = std::optional<std::size_t>;
    using Recipe = std::tuple<FileNumber, FileNumber, Wrap, Wrap>;  ///< Color, mask and wraps.
    struct File {
        const Picture* picture;
        std::filesystem::path path;
    };

    FileNumber file_of(std::optional<std::size_t> index) {
        if (!index) return {};
        const Picture& picture = pictures_[*index];
        const std::size_t own_number = picture.bytes.empty() ? 0 : *index + 1;
        const auto [known, is_new] = by_name_.try_emplace({picture.name, picture.folder, own_number});
        if (is_new) known->second = find(picture);
        return known->second;
    }

    FileNumber find(const Picture& picture) {
        std::filesystem::path path;
        if (picture.bytes.empty()) {
            path = source_.find(picture.name, picture.folder).value_or("");
            if (path.empty()) return go_without(source_.not_found("texture", picture.name));
            if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
        }
        if (const auto format = unread_image_format(path.empty() ? picture.bytes : read_start(path))) {
            return go_without(fmt::format("the texture \"{}\" is {}, which is not read; save it as PNG or JPEG",
                                          printable(picture.name), *format));
        }
        files_.push_back({&picture, path});
        return by_path_[path] = files_.size() - 1;
    }

    FileNumber go_without(std::string_view cause) {
        source_.go_without(cause);
        return {};
    }

    Image decode(const File& file) const {
        try {
            return file.path.empty() ? decode_image(file.picture->bytes) : decode_image(read_file(file.path));
        } catch (const Error& error) {
            source_.fail(fmt::format("the texture \"{}\": {}", printable(file.picture->name), error.what()));
        }
    }

    Texture make(const Recipe& recipe) const {
        const auto& [color, mask, wrap_u, wrap_v] = recipe;
        if (!color && !mask) return {};
        Image image = color ? decode(files_[*color]) : Image(1, 1, {255, 255, 255, 255});
        if (mask && mask != color) image = masked(image, decode(files_[*mask]));
        return Texture(image, wrap_u, wrap_v);
    }

    const std::vector<Picture>& pictures_;
    Source& source_;
    std::vector<File> files_;
    std::map<std::tuple<std::string, std::string, std::size_t>, FileNumber> by_name_;
    std::map<std::filesystem::path, std::size_t> by_path_;
    std::map<Recipe, Texture> textures_;
};

float in_unit_range(float x) { return x < 0 ? 0 : x < 1 ? x : 1; }

Material material_of(const Surface& surface, const Texture& texture, const MeshData& data) {
    const bool textured = texture && !data.uvs.empty();
    const bool replaced = textured && surface.picture && surface.picture_replaces_color;
    const Color color = replaced ? Color{} : surface.color.value_or(Color{});
    return {.color = {in_unit_range(color.r), in_unit_range(color.g), in_unit_range(color.b)},
            .opacity = in_unit_range(surface.opacity),
            .texture = textured ? texture : Texture(),
            .filter = surface.filter,
            .alpha_cutoff = surface.alpha_cutoff,
            .shading = surface.unlit          ? Shading::unlit
                       : data.normals.empty() ? Shading::flat
                                              : Shading::gouraud,
            .cull = surface.one_sided ? Cull::back : Cull::none};
}

}  // namespace

Model finish(Draft draft, Source& source) {
    if (draft.instances.empty()) source.fail("the model is empty: it has no vertices");
    std::size_t triangles = 0;
    for (const Piece& piece : draft.pieces) triangles += triangle_count(piece.data);
    source.check_triangle_limit(triangles);

    Textures textures(draft.pictures, source);
    std::vector<const Texture*> texture_of;
    texture_of.reserve(draft.pieces.size());
    for (const Piece& piece : draft.pieces) texture_of.push_back(&textures.want(draft.surfaces[piece.surface]));
    textures.load();

    std::vector<Part> parts(draft.pieces.size());
    for_each_chunk(parts.size(), [&](std::size_t i) {
        const Surface& surface = draft.surfaces[draft.pieces[i].surface];
        parts[i].mesh = make_mesh(std::move(draft.pieces[i].data), surface, source);
        parts[i].material = material_of(surface, *texture_of[i], parts[i].mesh.data());
    });

    const auto is_colored = [&](std::size_t i) {
        return draft.surfaces[draft.pieces[i].surface].color || parts[i].material.texture ||
               !parts[i].mesh.data().colors.empty();
    };
    Model model{.up = draft.up};
    model.has_colors = std::ranges::any_of(draft.instances, is_colored, &Instance::piece);
    for (const Instance& instance : draft.instances) {
        Part& part = model.parts.emplace_back(parts[instance.piece]);
        part.transform = instance.transform;
        if (model.has_colors && !is_colored(instance.piece)) part.material.color = {0.8F, 0.8F, 0.8F};
    }
    return model;
}

}  // namespace pinhole::model
