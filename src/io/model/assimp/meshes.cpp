// assimp's meshes as pieces, skins and instances.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/vector.hpp"
#include "io/model/assimp/import.hpp"
#include "io/model/classic_surface.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

/// A piece each for the mesh's points, lines and faces.
std::vector<Piece> elements_of(const assimp::Mesh& mesh, std::size_t surface) {
    std::vector<Piece> pieces;
    for (const Topology topology : {Topology::points, Topology::lines, Topology::polygons}) {
        pieces.push_back({.data = {.topology = topology}, .surface = surface});
    }
    std::span<const std::uint32_t> rest = mesh.indices;
    for (const std::uint32_t size : mesh.face_sizes) {
        if (size == 0 || size > rest.size()) continue;
        MeshData& data = pieces[std::min(size, 3U) - 1].data;
        if (size >= 3) data.face_sizes.push_back(size);
        for (const std::uint32_t index : rest.first(size)) {
            if (index >= mesh.positions.size()) throw Error(index_out_of_range(index, mesh.positions.size()));
            data.indices.push_back(index);
        }
        rest = rest.subspan(size);
    }
    return pieces;
}

std::vector<Vec2f> uvs_of(const assimp::Mesh& mesh, std::size_t set) {
    if (set >= mesh.uv_sets.size() || mesh.uv_sets[set].empty()) set = 0;
    return mesh.uv_sets.empty() ? std::vector<Vec2f>() : mesh.uv_sets[set];
}

std::vector<Vec3f> changes_of(const std::vector<Vec3f>& shape, const std::vector<Vec3f>& base, bool are_changes) {
    std::vector<Vec3f> changes(shape.size() == base.size() ? base.size() : 0);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Vec3f change = are_changes ? shape[i] : shape[i] - base[i];
        if (is_finite(change)) changes[i] = change;
    }
    return changes;
}

bool has_only_black(const assimp::Mesh& mesh) {
    return std::ranges::all_of(mesh.colors, [](const Color& color) { return brightest_of(color) == 0; });
}

class MeshConverter {
public:
    MeshConverter(Import& import, const Tree& tree, const std::vector<Binding>& bindings, Draft& draft, Source& source)
        : import_(import),
          tree_(tree),
          bindings_(bindings),
          draft_(draft),
          source_(source),
          colors_are_unused_(std::ranges::all_of(import.scene.meshes, has_only_black)),
          holds_meshes_(draft.rig.nodes.size()) {
        for (const Holder& holder : tree.holders) holds_meshes_[holder.node] = true;
    }

    void place(const Holder& holder, std::uint32_t number) {
        assimp::Mesh& mesh = import_.scene.meshes[number];
        const auto [known, is_new] = made_.try_emplace(number);
        Made& made = known->second;
        if (is_new) {
            made.skin = add_skin(mesh, holder);
            made.pieces = add_mesh(mesh, made.skin.has_value());
        }
        // assimp gives a weight of 1 for one of 0, and for every shape of an FBX.
        std::vector<float>& weights = draft_.rig.nodes[holder.node].weights;
        for (std::size_t i = weights.size(); i < mesh.shapes.size(); ++i) {
            const float weight = mesh.shapes[i].weight;
            weights.push_back(weight == 1 || !std::isfinite(weight) ? 0 : weight);
        }
        for (const std::size_t piece : made.pieces) {
            draft_.instances.push_back(
                {piece, made.skin ? Transform{} : holder.geometric, holder.node, made.skin, holder.visible});
        }
        check_placed(source_, static_cast<double>(draft_.instances.size()), 0);
    }

private:
    struct Made {
        std::vector<std::size_t> pieces;
        std::optional<std::size_t> skin;
    };

    /// assimp knows joints by name alone. A mesh's node may share a joint's name; two joints that do are no use.
    std::optional<std::size_t> joint_named(const std::string& name) {
        const auto [known, is_new] = joints_.try_emplace(name);
        const auto found = tree_.nodes_named.find(name);
        if (!is_new || found == tree_.nodes_named.end()) return known->second;
        std::vector<std::size_t> nodes = found->second;
        if (nodes.size() > 1) std::erase_if(nodes, [&](std::size_t node) { return holds_meshes_[node]; });
        if (nodes.size() == 1) known->second = nodes[0];
        return known->second;
    }

    /// The first joint is the mesh's own node, for the vertices that no bone pulls.
    std::optional<std::size_t> add_skin(const assimp::Mesh& mesh, const Holder& holder) {
        if (mesh.bones.empty()) return {};
        // Later versions of assimp have the geometric transform in a bone's matrix already.
        const Transform from_mesh = import_.scene.version <= 502 ? holder.geometric : Transform{};
        Skin skin{{{holder.node, holder.geometric}}};
        for (const assimp::Bone& bone : mesh.bones) {
            if (const std::optional<std::size_t> node = joint_named(bone.node)) {
                skin.joints.push_back({*node, compose(bone.node_from_mesh, from_mesh)});
            } else if (bone.weights.empty()) {
                skin.joints.push_back(skin.joints[0]);
            } else {
                if (draft_.rig.animations.empty()) return {};
                source_.go_without(fmt::format("a skin's joint \"{}\" is missing, or not the only one of that name",
                                               printable(bone.node)));
                return {};
            }
        }
        draft_.rig.skins.push_back(std::move(skin));
        return draft_.rig.skins.size() - 1;
    }

    static DeformerData deformer_of(const assimp::Mesh& mesh, bool skinned) {
        DeformerData deformer;
        for (std::uint32_t bone = 0; skinned && bone < mesh.bones.size(); ++bone) {
            for (const auto& [vertex, weight] : mesh.bones[bone].weights) {
                if (vertex >= mesh.positions.size()) throw Error(index_out_of_range(vertex, mesh.positions.size()));
                if (weight > 0 && std::isfinite(weight)) deformer.influences.push_back({vertex, bone + 1, weight});
            }
        }
        for (const assimp::Shape& shape : mesh.shapes) {
            deformer.targets.push_back({changes_of(shape.positions, mesh.positions, mesh.shapes_are_changes),
                                        changes_of(shape.normals, mesh.normals, mesh.shapes_are_changes)});
        }
        return deformer;
    }

    /// Returns the numbers of its pieces.
    std::vector<std::size_t> add_mesh(assimp::Mesh& mesh, bool skinned) {
        static const Binding none{};
        const Binding& binding = mesh.material < bindings_.size() ? bindings_[mesh.material] : none;
        Vertices vertices{.uvs = uvs_of(mesh, binding.uv_set), .deformer = deformer_of(mesh, skinned)};
        if (binding.second_uv_set) vertices.second_uvs = uvs_of(mesh, *binding.second_uv_set);
        // Modelers leave sets of colors behind that no material reads.
        const bool textured = draft_.surfaces[binding.surface].picture.has_value();
        if (!colors_are_unused_ && !(textured && has_only_black(mesh))) vertices.colors = std::move(mesh.colors);
        // assimp leaves alpha at 0 for colors of three channels.
        settle_color_range(vertices.colors);
        vertices.normals = std::move(mesh.normals);
        vertices.positions.reserve(mesh.positions.size());
        for (const Vec3f& position : mesh.positions) vertices.positions.push_back(to_double(position));
        for (const std::size_t size :
             {vertices.uvs.size(), vertices.second_uvs.size(), vertices.colors.size(), vertices.normals.size()}) {
            if (size != 0 && size != mesh.positions.size()) throw Error("a mesh's arrays differ in length");
        }
        return add_pieces(draft_, std::move(vertices), elements_of(mesh, binding.surface));
    }

    Import& import_;
    const Tree& tree_;
    const std::vector<Binding>& bindings_;
    Draft& draft_;
    Source& source_;
    bool colors_are_unused_;
    std::vector<bool> holds_meshes_;
    std::map<std::string, std::optional<std::size_t>> joints_;
    std::map<std::uint32_t, Made> made_;
};

}  // namespace

void convert_meshes(Import& import, const Tree& tree, const std::vector<Binding>& bindings, Draft& draft,
                    Source& source) {
    MeshConverter converter(import, tree, bindings, draft, source);
    for (const Holder& holder : tree.holders) {
        for (const std::uint32_t mesh : holder.own->meshes) converter.place(holder, mesh);
    }
    if (!draft.instances.empty() && std::ranges::none_of(draft.instances, &Instance::visible)) {
        source.report().warnings.push_back(source.path().string() +
                                           ": the file hides all of its meshes; drawing them anyway");
        for (Instance& instance : draft.instances) instance.visible = true;
    }
}

}  // namespace pinhole::model
