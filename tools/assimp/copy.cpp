// assimp's scene as plain data.
#include "copy.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <map>
#include <span>

namespace pinhole::assimp {
namespace {

Transform transform_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// Of an array that may be missing.
template <class Item, class Convert>
auto list_of(const Item* items, std::size_t count, const Convert& convert) {
    std::vector<decltype(convert(*items))> list;
    if (items == nullptr) return list;
    list.reserve(count);
    for (const Item& item : std::span(items, count)) list.push_back(convert(item));
    return list;
}

std::vector<Vec3f> vectors_of(const aiVector3D* vectors, unsigned count) {
    return list_of(vectors, count, [](const aiVector3D& v) { return Vec3f{v.x, v.y, v.z}; });
}

template <class Value>
Value metadata_of(const aiMetadata* data, const char* key, Value otherwise) {
    if (data != nullptr) data->Get(key, otherwise);
    return otherwise;
}

/// Parents first, and then in the order of the file.
std::vector<Node> nodes_of(const aiNode* root) {
    std::vector<Node> nodes;
    std::vector<std::pair<const aiNode*, std::uint32_t>> waiting{{root, 0}};
    while (root != nullptr && !waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        for (unsigned i = node->mNumChildren; i-- > 0;) waiting.emplace_back(node->mChildren[i], nodes.size());
        nodes.push_back({.name = node->mName.C_Str(),
                         .parent = parent,
                         .transform = transform_of(node->mTransformation),
                         .meshes = {node->mMeshes, node->mMeshes + node->mNumMeshes},
                         .hidden = metadata_of(node->mMetaData, "Visibility", 1.0F) == 0,
                         .hidden_with_parent = metadata_of(node->mMetaData, "Visibility Inheritance", true)});
    }
    return nodes;
}

Mesh mesh_of(const aiMesh* given) {
    Mesh mesh;
    const unsigned count = given->mNumVertices;
    mesh.positions = vectors_of(given->mVertices, count);
    mesh.normals = vectors_of(given->mNormals, count);
    mesh.colors = list_of(given->mColors[0], count, [](const aiColor4D& c) { return Color{c.r, c.g, c.b, c.a}; });
    for (const aiVector3D* set : given->mTextureCoords) {
        mesh.uv_sets.push_back(list_of(set, count, [](const aiVector3D& uv) { return Vec2f{uv.x, uv.y}; }));
    }
    for (const aiFace& face : std::span(given->mFaces, given->mNumFaces)) {
        mesh.face_sizes.push_back(face.mNumIndices);
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    }
    mesh.material = given->mMaterialIndex;
    mesh.bones = list_of(given->mBones, given->mNumBones, [](const aiBone* bone) {
        const auto weight_of = [](const aiVertexWeight& w) { return Weight{w.mVertexId, w.mWeight}; };
        return Bone{bone->mName.C_Str(), transform_of(bone->mOffsetMatrix),
                    list_of(bone->mWeights, bone->mNumWeights, weight_of)};
    });
    mesh.shapes = list_of(given->mAnimMeshes, given->mNumAnimMeshes, [](const aiAnimMesh* shape) {
        return Shape{vectors_of(shape->mVertices, shape->mNumVertices),
                     vectors_of(shape->mNormals, shape->mNumVertices), shape->mWeight};
    });
    mesh.shapes_are_changes = given->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    return mesh;
}

/// In an FBX's bones, assimp 5.3 and 5.4 put the transform of the mesh's parent where the mesh's own place belongs.
void mend_bones(const aiNode& node, const aiMatrix4x4& placed, const aiScene& scene, std::vector<Mesh>& meshes) {
    const std::string own_step = std::string(node.mName.C_Str()) + "_$AssimpFbx$_";
    const aiNode* parent = node.mParent;
    while (parent != nullptr && std::string_view(parent->mName.C_Str()).starts_with(own_step)) parent = parent->mParent;
    aiMatrix4x4 wrong = parent == nullptr || parent == scene.mRootNode ? aiMatrix4x4() : parent->mTransformation;
    const aiMatrix4x4 correction = wrong.Inverse() * placed;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        for (std::size_t i = 0; i < meshes.at(mesh).bones.size(); ++i) {
            meshes[mesh].bones[i].node_from_mesh =
                transform_of(scene.mMeshes[mesh]->mBones[i]->mOffsetMatrix * correction);
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        mend_bones(*child, placed * child->mTransformation, scene, meshes);
    }
}

Role role_of(unsigned type) {
    switch (type) {
        case aiTextureType_DIFFUSE: return Role::color;
        case aiTextureType_BASE_COLOR: return Role::base_color;
        case aiTextureType_OPACITY: return Role::opacity;
        case aiTextureType_EMISSIVE:
        case aiTextureType_EMISSION_COLOR: return Role::emission;
        case aiTextureType_NORMALS:
        case aiTextureType_NORMAL_CAMERA: return Role::normal;
        case aiTextureType_HEIGHT: return Role::bump;
        case aiTextureType_METALNESS: return Role::metallic;
        case aiTextureType_DIFFUSE_ROUGHNESS: return Role::roughness;
        case aiTextureType_SHININESS: return Role::shininess;
        case aiTextureType_AMBIENT_OCCLUSION: return Role::occlusion;
        case aiTextureType_AMBIENT:
        case aiTextureType_LIGHTMAP: return Role::ambient;
        case aiTextureType_SPECULAR: return Role::specular;
        default: return Role::other;
    }
}

class MaterialCopier {
public:
    MaterialCopier(const aiScene& scene, std::vector<File>& pictures) : scene_(scene), pictures_(pictures) {}

    Material copy(const aiMaterial& given) {
        Material material{.name = given.GetName().C_Str(), .numbers = {}, .maps = {}};
        for (const aiMaterialProperty* property : std::span(given.mProperties, given.mNumProperties)) {
            const std::string key = property->mKey.C_Str();
            if (key == _AI_MATKEY_TEXTURE_BASE || (key.starts_with("$raw.") && key.ends_with("|file"))) {
                add_map(given, *property, material);
            } else if (property->mSemantic == aiTextureType_NONE && property->mType != aiPTI_String &&
                       property->mType != aiPTI_Buffer) {
                std::vector<float> values(4);
                unsigned count = values.size();
                if (aiGetMaterialFloatArray(&given, key.c_str(), 0, 0, values.data(), &count) != AI_SUCCESS) continue;
                values.resize(count);
                material.numbers.push_back({key, values});
            }
        }
        return material;
    }

private:
    std::uint32_t picture_named(const std::string& name) {
        const auto [known, is_new] = numbers_.try_emplace(name, pictures_.size());
        if (!is_new) return known->second;
        File& picture = pictures_.emplace_back(File{name, ""});
        // With no height, its width counts the bytes of a picture file.
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        if (embedded != nullptr && embedded->mHeight == 0) {
            picture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        }
        return known->second;
    }

    void add_map(const aiMaterial& given, const aiMaterialProperty& file, Material& material) {
        constexpr int gl_nearest = 9728;
        const auto get = [&](const char* key, auto otherwise) {
            given.Get(key, file.mSemantic, file.mIndex, otherwise);
            return otherwise;
        };
        const auto wrap = [&](const char* key) {
            const int mode = get(key, int{aiTextureMapMode_Wrap});
            return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
                   : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                                     : Wrap::clamp;
        };
        const std::string name = get(file.mKey.C_Str(), aiString()).C_Str();
        if (name.empty()) return;
        // Of a raw property, only that it names a file is of use.
        if (file.mKey != aiString(_AI_MATKEY_TEXTURE_BASE)) {
            picture_named(name);
            return;
        }
        aiUVTransform t;
        const bool transformed = given.Get(_AI_MATKEY_UVTRANSFORM_BASE, file.mSemantic, file.mIndex, t) == AI_SUCCESS;
        material.maps.push_back({.role = file.mIndex == 0 ? role_of(file.mSemantic) : Role::other,
                                 .picture = picture_named(name),
                                 .uv_set = static_cast<std::uint32_t>(get(_AI_MATKEY_UVWSRC_BASE, 0)),
                                 .wrap_u = wrap(_AI_MATKEY_MAPPINGMODE_U_BASE),
                                 .wrap_v = wrap(_AI_MATKEY_MAPPINGMODE_V_BASE),
                                 .nearest = get(_AI_MATKEY_GLTF_MAPPINGFILTER_MAG_BASE, 0) == gl_nearest,
                                 .transformed = transformed,
                                 .translation = {t.mTranslation.x, t.mTranslation.y},
                                 .scaling = {t.mScaling.x, t.mScaling.y},
                                 .radians = t.mRotation});
    }

    const aiScene& scene_;
    std::vector<File>& pictures_;
    std::map<std::string, std::uint32_t> numbers_;
};

template <class Key>
Keys keys_of(const Key* given, unsigned count, double ticks_per_second) {
    Keys keys;
    for (const Key& key : std::span(given, count)) {
        keys.seconds.push_back(static_cast<float>(key.mTime / ticks_per_second));
        keys.values.insert(keys.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
        if constexpr (std::is_same_v<Key, aiQuatKey>) keys.values.push_back(key.mValue.w);
    }
    return keys;
}

Animation animation_of(const aiAnimation* given) {
    const double rate = given->mTicksPerSecond > 0 ? given->mTicksPerSecond : 30;
    const auto motion_of = [&](const aiNodeAnim* channel) {
        return Motion{channel->mNodeName.C_Str(), keys_of(channel->mPositionKeys, channel->mNumPositionKeys, rate),
                      keys_of(channel->mRotationKeys, channel->mNumRotationKeys, rate),
                      keys_of(channel->mScalingKeys, channel->mNumScalingKeys, rate)};
    };
    const auto morphing_of = [&](const aiMeshMorphAnim* channel) {
        Morphing morphing{channel->mName.C_Str(), {}};
        for (const aiMeshMorphKey& key : std::span(channel->mKeys, channel->mNumKeys)) {
            // Where an FBX gives no start and moves no node, assimp counts from this.
            constexpr double no_start = 1e10;
            const double ticks = key.mTime < -no_start / 2 ? key.mTime + no_start : key.mTime;
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                morphing.keys.push_back(
                    {key.mValues[i], static_cast<float>(ticks / rate), static_cast<float>(key.mWeights[i])});
            }
        }
        return morphing;
    };
    return {given->mName.C_Str(), list_of(given->mChannels, given->mNumChannels, motion_of),
            list_of(given->mMorphMeshChannels, given->mNumMorphMeshChannels, morphing_of)};
}

}  // namespace

void copy_scene(const aiScene& scene, Reply& reply) {
    reply.generator = metadata_of(scene.mMetaData, AI_METADATA_SOURCE_GENERATOR, aiString()).C_Str();
    reply.up_axis = metadata_of(scene.mMetaData, "UpAxis", reply.up_axis);
    reply.up_sign = metadata_of(scene.mMetaData, "UpAxisSign", reply.up_sign);
    reply.nodes = nodes_of(scene.mRootNode);
    reply.meshes = list_of(scene.mMeshes, scene.mNumMeshes, mesh_of);
    const bool is_fbx = scene.mMetaData != nullptr && scene.mMetaData->HasKey("UpAxis") && scene.mRootNode != nullptr;
    if (is_fbx && (reply.version == 503 || reply.version == 504)) mend_bones(*scene.mRootNode, {}, scene, reply.meshes);
    MaterialCopier copier(scene, reply.pictures);
    reply.materials =
        list_of(scene.mMaterials, scene.mNumMaterials, [&](const aiMaterial* given) { return copier.copy(*given); });
    reply.animations = list_of(scene.mAnimations, scene.mNumAnimations, animation_of);
}

}  // namespace pinhole::assimp
