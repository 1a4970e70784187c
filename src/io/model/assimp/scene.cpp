// assimp's nodes and meshes as instances and pieces.
#include <assimp/scene.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "geometry/vector.hpp"
#include "io/model/assimp/import.hpp"

namespace pinhole::model {
namespace {

Vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

Transform transform_of(const aiMatrix4x4& m) {
    const Transform t{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    if (!is_finite(t.x + t.y + t.z + t.origin)) throw Error("a node's transform is not a finite number");
    return t;
}

struct Standing {
    UpAxis up = UpAxis::y;
    Transform turn{};  ///< Applied to assimp's root.
};

Standing standing_of(const aiScene& scene, const Bundle& bundle) {
    if (bundle.extension == ".fbx" && scene.mMetaData != nullptr) {
        std::int32_t axis = 1, sign = 1;
        scene.mMetaData->Get("UpAxis", axis);
        scene.mMetaData->Get("UpAxisSign", sign);
        // A model's up is +y or +z, so any other has to be turned.
        const double s = sign < 0 ? -1 : 1;
        if (axis == 0) return {.turn = {.x = {0, s, 0}, .y = {-s, 0, 0}}};
        return {.up = axis == 2 ? UpAxis::z : UpAxis::y, .turn = {.y = {0, s, 0}, .z = {0, 0, s}}};
    }
    // assimp has turned a z-up Collada or 3DS onto y. Turning it back gives the file's own coordinates.
    const bool turned =
        bundle.extension == ".3ds" || (bundle.gltf_version == 0 && scene.mRootNode->mTransformation.b3 > 0);
    return turned ? Standing{.up = UpAxis::z, .turn = {.y = {0, 0, 1}, .z = {0, -1, 0}}} : Standing{};
}

/// A piece each for the mesh's faces, lines and points.
std::vector<Piece> elements_of(const aiMesh& mesh, std::size_t surface) {
    std::vector<Piece> pieces;
    for (const Topology topology : {Topology::points, Topology::lines, Topology::polygons}) {
        pieces.push_back({.data = {.topology = topology}, .surface = surface});
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 0) continue;
        MeshData& data = pieces[std::min(face.mNumIndices, 3U) - 1].data;
        if (face.mNumIndices >= 3) data.face_sizes.push_back(face.mNumIndices);
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices) throw Error(index_out_of_range(index, mesh.mNumVertices));
            data.indices.push_back(index);
        }
    }
    return pieces;
}

std::vector<Vec2f> uvs_of(const aiMesh& mesh, unsigned channel, std::size_t integer_bytes) {
    if (!mesh.HasTextureCoords(channel)) channel = 0;
    if (!mesh.HasTextureCoords(channel)) return {};
    const std::span stored(mesh.mTextureCoords[channel], mesh.mNumVertices);
    // assimp copies a pair of glTF integers into the bits of u, and is left with v = 1.
    const bool packed =
        integer_bytes > 0 && std::ranges::all_of(stored, [](const aiVector3D& uv) { return uv.y == 1; });
    const std::uint32_t bits = 8 * integer_bytes, most = (1U << bits) - 1;
    const auto fraction = [&](std::uint32_t value) {
        return static_cast<float>(value & most) / static_cast<float>(most);
    };
    std::vector<Vec2f> uvs;
    uvs.reserve(stored.size());
    for (const aiVector3D& uv : stored) {
        const auto pair = std::bit_cast<std::uint32_t>(uv.x);
        uvs.push_back(packed ? Vec2f{fraction(pair), 1 - fraction(pair >> bits)} : Vec2f{uv.x, uv.y});
    }
    return uvs;
}

/// glTF meshes may rest in a blend of their morph targets.
void apply_morph_weights(const aiMesh& mesh, Vertices& vertices) {
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        if (target->mWeight == 0 || !target->HasPositions() || target->mNumVertices != mesh.mNumVertices) continue;
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            const Vec3 change = vector_of(target->mVertices[i]) - vector_of(mesh.mVertices[i]);
            vertices.positions[i] = vertices.positions[i] + change * target->mWeight;
            if (!mesh.HasNormals() || !target->HasNormals()) continue;
            const Vec3 turn = vector_of(target->mNormals[i]) - vector_of(mesh.mNormals[i]);
            vertices.normals[i] = vertices.normals[i] + to_float(turn * target->mWeight);
        }
    }
}

/// Many exporters wrote Collada's transparency the wrong way round. It shows in that most of the model would not.
void mend_opacity(Draft& draft) {
    std::size_t seen = 0, unseen = 0;
    for (const Piece& piece : draft.pieces)
        (draft.surfaces[piece.surface].opacity > 0 ? seen : unseen) += piece.data.indices.size();
    if (unseen <= seen) return;
    for (Surface& surface : draft.surfaces) {
        if (surface.opacity < 1) surface.opacity = 1 - surface.opacity;
    }
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const Bundle& bundle)
        : scene_(scene), bundle_(bundle), bindings_(convert_materials(scene, bundle, draft_)) {}

    Draft convert() {
        const Standing standing = standing_of(scene_, bundle_);
        draft_.up = standing.up;
        walk(*scene_.mRootNode, standing.turn, 0);
        for (const Placement& placement : placements_) place(placement);
        if (bundle_.gltf_version == 0) mend_opacity(draft_);
        return std::move(draft_);
    }

private:
    struct Placement {
        unsigned mesh;
        Transform transform;
    };

    /// The root is assimp's own, and so at depth 0.
    void walk(const aiNode& node, const Transform& above, int depth) {
        if (depth > limits::nesting) throw Error(nested_too_deep());
        const Transform transform = compose(above, own_transform(node));
        // assimp knows joints by name alone. A mesh's node may share a joint's name; two joints that do are no use.
        if (node.mNumMeshes == 0) {
            const auto [joint, is_new] = joints_.try_emplace(node.mName.C_Str(), transform);
            if (!is_new) joint->second.reset();
        }
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) placements_.push_back({mesh, transform});
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) walk(*child, transform, depth + 1);
    }

    Transform own_transform(const aiNode& node) {
        Transform transform = transform_of(node.mTransformation);
        if (nodes_walked_ == bundle_.node_origins.size()) return transform;
        const Vec3& exact = bundle_.node_origins[nodes_walked_++];
        if (length(to_double(to_float(exact)) - transform.origin) == 0) transform.origin = exact;
        return transform;
    }

    void place(const Placement& placement) {
        if (placement.mesh >= scene_.mNumMeshes) throw Error("a node's mesh index is out of range");
        const aiMesh& mesh = *scene_.mMeshes[placement.mesh];
        const std::vector<Transform> joints = joints_of(mesh);
        const auto [made, is_new] = pieces_of_.try_emplace(placement.mesh);
        if (is_new) made->second = add_mesh(mesh, joints);
        for (const std::size_t piece : made->second) {
            draft_.instances.push_back({piece, joints.empty() ? placement.transform : Transform{}});
        }
    }

    /// A skinned glTF mesh is placed by its joints, not by its node. Other formats store it ready posed.
    std::vector<Transform> joints_of(const aiMesh& mesh) const {
        std::vector<Transform> joints;
        if (bundle_.gltf_version != 2) return joints;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = joints_.find(bone->mName.C_Str());
            if (joint == joints_.end() || !joint->second) return {};
            joints.push_back(compose(*joint->second, transform_of(bone->mOffsetMatrix)));
        }
        return joints;
    }

    static void pose(const aiMesh& mesh, const std::vector<Transform>& joints, Vertices& vertices) {
        std::vector<Vec3> positions(vertices.positions.size());
        std::vector<Vec3f> normals(vertices.normals.size());
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            for (const auto& [i, weight] : std::span(mesh.mBones[joint]->mWeights, mesh.mBones[joint]->mNumWeights)) {
                if (i >= positions.size()) throw Error(index_out_of_range(i, positions.size()));
                positions[i] = positions[i] + transform_point(joints[joint], vertices.positions[i]) * weight;
                if (normals.empty()) continue;
                normals[i] =
                    normals[i] +
                    to_float(unit(transform_direction(joints[joint], to_double(vertices.normals[i]))) * weight);
            }
        }
        vertices.positions = std::move(positions);
        vertices.normals = std::move(normals);
    }

    Vertices vertices_of(const aiMesh& mesh, unsigned uv_channel) const {
        Vertices vertices{.uvs = uvs_of(mesh, uv_channel, bundle_.integer_uv_bytes)};
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            vertices.positions.push_back(vector_of(mesh.mVertices[i]));
            if (mesh.HasNormals()) vertices.normals.push_back(to_float(vector_of(mesh.mNormals[i])));
            if (!mesh.HasVertexColors(0)) continue;
            const aiColor4D& c = mesh.mColors[0][i];
            vertices.colors.push_back(bundle_.gltf_version == 2 ? srgb_from_linear({c.r, c.g, c.b, c.a})
                                                                : Color{c.r, c.g, c.b, c.a});
        }
        // assimp leaves alpha at 0 for colors of three channels.
        settle_color_range(vertices.colors);
        if (bundle_.gltf_version == 2) apply_morph_weights(mesh, vertices);
        return vertices;
    }

    /// Returns the numbers of its pieces.
    std::vector<std::size_t> add_mesh(const aiMesh& mesh, const std::vector<Transform>& joints) {
        if (!mesh.HasPositions()) return {};
        const Binding binding = mesh.mMaterialIndex < bindings_.size() ? bindings_[mesh.mMaterialIndex] : Binding{};
        Vertices vertices = vertices_of(mesh, binding.uv_channel);
        if (!joints.empty()) pose(mesh, joints, vertices);
        return add_pieces(draft_, std::move(vertices), elements_of(mesh, binding.surface));
    }

    const aiScene& scene_;
    const Bundle& bundle_;
    Draft draft_;
    std::vector<Binding> bindings_;
    std::vector<Placement> placements_;
    std::size_t nodes_walked_ = 0;
    std::map<std::string, std::optional<Transform>> joints_;
    std::map<unsigned, std::vector<std::size_t>> pieces_of_;
};

}  // namespace

Draft convert_scene(const aiScene& scene, const Bundle& bundle) {
    return scene.mRootNode == nullptr ? Draft{} : SceneConverter(scene, bundle).convert();
}

}  // namespace pinhole::model
