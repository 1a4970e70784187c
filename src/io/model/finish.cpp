// From a draft to a model: what is the same for every format.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "geometry/normals.hpp"
#include "geometry/vector.hpp"
#include "io/model/draft.hpp"
#include "io/model/surface.hpp"
#include "io/model/text.hpp"
#include "pose/posed_part.hpp"

namespace pinhole::model {
namespace {

bool is_deformed(const Piece& piece) { return !piece.deformer.influences.empty() || !piece.deformer.targets.empty(); }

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

Mesh make_mesh(MeshData data, const Surface& surface) {
    simplify(data);
    transform_uvs(data.uvs, baked_transform(surface));
    transform_uvs(data.second_uvs, {});
    mend_normals(data);
    const auto is_sound = [](const Tangent& t) { return is_finite(t.direction) && std::isfinite(t.handedness); };
    if (!std::ranges::all_of(data.tangents, is_sound)) data.tangents = std::vector<Tangent>();
    return Mesh(std::move(data));
}

/// Runs a step of the renderer's, whose errors do not name the file.
template <class Step>
void naming_the_file(const Source& source, const Step& step) {
    try {
        step();
    } catch (const Error& error) {
        source.fail(error.what());
    }
}

void check_sizes(const Draft& draft, const Source& source) {
    if (draft.instances.empty()) source.fail("the model is empty: it has no vertices");
    std::size_t stored = 0;
    for (const Piece& piece : draft.pieces) stored += triangle_count(piece.data);
    source.check_triangle_limit(stored);

    double placed = 0;
    std::vector<bool> was_posed(draft.pieces.size());
    for (const Instance& instance : draft.instances) {
        const Piece& piece = draft.pieces[instance.piece];
        const std::size_t triangles = triangle_count(piece.data);
        placed += static_cast<double>(triangles > 0 ? triangles : piece.data.indices.size());
        // Each instance that is posed has vertices of its own.
        if (!is_deformed(piece)) continue;
        if (was_posed[instance.piece]) stored += std::max(triangles, piece.data.positions.size());
        was_posed[instance.piece] = true;
    }
    source.check_triangle_limit(stored);
    check_placed(source, static_cast<double>(draft.instances.size()), placed);
}

/// A part for each piece, not yet placed.
std::vector<Part> parts_of_pieces(Draft& draft, Source& source) {
    Textures textures(draft.pictures, source);
    std::map<std::size_t, Material> materials;
    for (const Piece& piece : draft.pieces) {
        const auto [material, is_new] = materials.try_emplace(piece.surface);
        if (!is_new) continue;
        material->second = material_of(draft.surfaces[piece.surface], textures);
        if (piece.surface < draft.surface_names.size()) material->second.name = draft.surface_names[piece.surface];
    }
    textures.decode_colors();

    std::vector<Part> parts(draft.pieces.size());
    naming_the_file(source, [&] {
        for_each_chunk(parts.size(), [&](std::size_t i) {
            Piece& piece = draft.pieces[i];
            const Surface& surface = draft.surfaces[piece.surface];
            parts[i].mesh = make_mesh(std::move(piece.data), surface);
            parts[i].material = fitted_to(parts[i].mesh.data(), surface, materials.at(piece.surface));
            if (is_deformed(piece)) parts[i].deformer = Deformer(parts[i].mesh, std::move(piece.deformer));
        });
    });
    return parts;
}

/// Gives the parts and the lights their places at rest.
void settle(Model& model) {
    const Pose rest = pose(model.rig);
    for_each_chunk(model.parts.size(), [&](std::size_t i) { settle_part(model.parts[i], model.rig, rest); });
    for (Light& light : model.lights) light = posed_light(light, rest);
}

}  // namespace

void check_placed(const Source& source, double parts, double triangles) {
    if (parts > limits::parts)
        source.fail(fmt::format("meshes are placed more often than the limit of {} times", limits::parts));
    const double limit = 5 * std::max(1e7, static_cast<double>(source.options().max_triangles));
    if (triangles <= limit) return;
    source.fail(
        fmt::format("with every instance counted, {:.0f} triangles are more than the limit of {:.0f}; it is 5 times "
                    "--max-triangles, and 50 million at least",
                    triangles, limit));
}

Model finish(Draft draft, Source& source) {
    check_sizes(draft, source);
    Model model{.up = draft.up, .lights = std::move(draft.lights)};
    if (!draft.rig.nodes.empty()) naming_the_file(source, [&] { model.rig = Rig(std::move(draft.rig)); });
    const std::vector<Part> parts = parts_of_pieces(draft, source);

    const auto is_colored = [&](std::size_t i) {
        return draft.surfaces[draft.pieces[i].surface].color || parts[i].material.texture ||
               !parts[i].mesh.data().colors.empty();
    };
    model.has_colors = std::ranges::any_of(draft.instances, is_colored, &Instance::piece);
    model.parts.reserve(draft.instances.size());
    for (const Instance& instance : draft.instances) {
        Part& part = model.parts.emplace_back(parts[instance.piece]);
        part.transform = part.node_from_mesh = instance.transform;
        part.visible = instance.visible;
        part.node = instance.node;
        part.skin = instance.skin;
        if (model.has_colors && !is_colored(instance.piece)) part.material.color = {0.8F, 0.8F, 0.8F};
    }
    naming_the_file(source, [&] { settle(model); });
    return model;
}

}  // namespace pinhole::model
