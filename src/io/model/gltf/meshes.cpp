// Which of a glTF's meshes are shown, and where. Everything is counted before anything is read.
#include <fmt/format.h>

#include <algorithm>

#include "geometry/quaternion.hpp"
#include "geometry/vector.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

/// A mesh at a node.
struct Use {
    std::size_t mesh;
    Instance instance;
    Value skin, instancing;
};

struct UsedMesh {
    std::size_t first_job = 0, end_job = 0;
    double triangles = 0;
    bool is_skinned = false;
};

constexpr std::array<std::string_view, 3> instance_attributes{"TRANSLATION", "ROTATION", "SCALE"};

std::size_t count_instances(const File& file, const Value& attributes) {
    for (const std::string_view name : instance_attributes) {
        if (attributes[name]) return file.accessors.json_at(attributes[name])["count"].whole();
    }
    return 1;
}

/// EXT_mesh_gpu_instancing's copies of a mesh, within its node. Without that, there is one.
std::vector<Transform> instance_transforms(const File& file, const Value& attributes) {
    const std::size_t count = count_instances(file, attributes);
    const auto read = [&]<class Item>(std::string_view name, const Item& otherwise) {
        if (!attributes[name]) return std::vector(count, otherwise);
        const Accessor accessor = file.accessors.at(attributes[name], {sizeof(Item) / sizeof(float)});
        if (accessor.count != count)
            attributes[name].fail(fmt::format("it has {} rows for {} instances", accessor.count, count));
        return accessor.read<Item>();
    };
    const auto translations = read("TRANSLATION", Vec3f{0, 0, 0});
    const auto rotations = read("ROTATION", std::array<float, 4>{0, 0, 0, 1});
    const auto scales = read("SCALE", Vec3f{1, 1, 1});
    std::vector<Transform> transforms;
    transforms.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [x, y, z, w] = unit_quaternion({rotations[i][0], rotations[i][1], rotations[i][2], rotations[i][3]});
        const Transform turn = turn_of(x, y, z, w);
        transforms.push_back(
            {turn.x * scales[i].x, turn.y * scales[i].y, turn.z * scales[i].z, to_double(translations[i])});
    }
    return transforms;
}

std::size_t triangles_claimed(const File& file, const Value& primitive) {
    const Value corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    const std::size_t count = corners ? file.accessors.json_at(corners)["count"].whole() : 0,
                      mode = primitive["mode"].whole(4);
    return mode < 4 || count < 3 ? 0 : mode == 4 ? count / 3 : count - 2;
}

bool morphs_looks(const Value& primitive) {
    const auto is_of_looks = [](std::string_view name) {
        return name.starts_with("COLOR_") || name.starts_with("TEXCOORD_");
    };
    return std::ranges::any_of(primitive["targets"].items(),
                               [&](const Value& target) { return std::ranges::any_of(target.keys(), is_of_looks); });
}

class MeshReader {
public:
    MeshReader(const File& file, Draft& draft) : file_(file), meshes_(file.root["meshes"]), draft_(draft) {}

    void read(const Tree& tree) {
        list_uses(tree);
        list_jobs();
        count();
        if (std::ranges::any_of(jobs_, morphs_looks, &PrimitiveJob::json))
            warn(file_.source, "a morph target changes colors or uvs, which is not read");
        std::vector<Piece> pieces(jobs_.size());
        for_each_chunk(jobs_.size(), [&](std::size_t i) { pieces[i] = read_primitive(file_, jobs_[i]); });
        for (Piece& piece : pieces) keep(std::move(piece));
        for (const Use& use : uses_) place(use);
    }

private:
    struct Kept {
        std::optional<std::size_t> piece;
        std::size_t joints_needed;
    };

    void list_uses(const Tree& tree) {
        for (const auto& [json, node, visible] : tree.shown) {
            if (!json["mesh"]) continue;
            Instance instance{.node = node, .visible = visible};
            if (json["skin"]) instance.skin = tree.skin_of.at(json["skin"].whole());
            uses_.push_back({json["mesh"].index_into(meshes_), instance, json["skin"],
                             json.extension("EXT_mesh_gpu_instancing")["attributes"]});
        }
        // A file may be a library of meshes with no nodes at all.
        for (std::size_t mesh = 0; tree.node_of.empty() && mesh < meshes_.size(); ++mesh)
            uses_.push_back({mesh, {}, {}, {}});
        for (const Use& use : uses_) used_[use.mesh].is_skinned |= use.instance.skin.has_value();
    }

    void list_jobs() {
        Materials materials(file_, draft_);
        std::map<std::size_t, std::size_t> users_of_positions;
        for (auto& [number, mesh] : used_) {
            mesh.first_job = jobs_.size();
            for (const Value& primitive : meshes_.item(number)["primitives"].items()) {
                const Value positions = primitive["attributes"]["POSITION"];
                if (!positions) continue;
                ++users_of_positions[positions.whole()];
                jobs_.push_back({primitive, materials.bind(primitive["material"]), mesh.is_skinned, false});
                mesh.triangles += static_cast<double>(triangles_claimed(file_, primitive));
            }
            mesh.end_job = jobs_.size();
        }
        for (PrimitiveJob& job : jobs_)
            job.shares_vertices = users_of_positions[job.json["attributes"]["POSITION"].whole()] > 1;
    }

    void count() const {
        double stored = 0, parts = 0, placed = 0;
        for (const auto& entry : used_) stored += entry.second.triangles;
        file_.source.check_triangle_limit(static_cast<std::size_t>(std::min(stored, 1e18)));
        for (const Use& use : uses_) {
            const UsedMesh& mesh = used_.at(use.mesh);
            const auto copies = static_cast<double>(count_instances(file_, use.instancing));
            parts += copies * static_cast<double>(mesh.end_job - mesh.first_job);
            placed += copies * mesh.triangles;
        }
        check_placed(file_.source, parts, placed);
        file_.buffers.spend(file_.root, parts * sizeof(Part));
    }

    void keep(Piece piece) {
        Kept& kept = kept_.emplace_back();
        if (piece.data.indices.empty()) return;
        for (const Influence& influence : piece.deformer.influences)
            kept.joints_needed = std::max(kept.joints_needed, influence.joint + std::size_t{1});
        kept.piece = draft_.pieces.size();
        draft_.pieces.push_back(std::move(piece));
    }

    void place(const Use& use) {
        const UsedMesh& mesh = used_.at(use.mesh);
        if (mesh.first_job == mesh.end_job) return;
        const std::size_t joints = use.instance.skin ? draft_.rig.skins[*use.instance.skin].joints.size() : SIZE_MAX;
        Instance instance = use.instance;
        for (const Transform& transform : instance_transforms(file_, use.instancing)) {
            for (std::size_t job = mesh.first_job; job < mesh.end_job; ++job) {
                const auto& [piece, joints_needed] = kept_[job];
                if (joints_needed > joints)
                    use.skin.fail(fmt::format("its mesh's joint {} is out of range: the skin has {}, counted from 0",
                                              joints_needed - 1, joints));
                if (!piece) continue;
                instance.piece = *piece;
                instance.transform = transform;
                draft_.instances.push_back(instance);
            }
        }
    }

    const File& file_;
    Value meshes_;
    Draft& draft_;
    std::vector<Use> uses_;
    std::map<std::size_t, UsedMesh> used_;
    std::vector<PrimitiveJob> jobs_;
    std::vector<Kept> kept_;  ///< For each job.
};

}  // namespace

void read_meshes(const File& file, const Tree& tree, Draft& draft) { MeshReader(file, draft).read(tree); }

}  // namespace pinhole::model::gltf
