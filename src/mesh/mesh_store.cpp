#include "mesh/mesh_store.hpp"

#include <algorithm>
#include <limits>
#include <mutex>

#include "geometry/lazy.hpp"
#include "geometry/normals.hpp"
#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "mesh/mesh_kernel.hpp"

namespace pinhole {
namespace {

VertexArrays arrays_of(const MeshData& mesh) {
    return {mesh.positions, mesh.normals, mesh.normal_indices, mesh.colors, mesh.uvs, mesh.second_uvs, mesh.tangents};
}

Box box_around_clusters(const Clusters& clusters) {
    const Arrays bounds = clusters.bounds();
    const auto reach = [&](int axis, float sign) {
        float most = -std::numeric_limits<float>::max();
        for (std::ptrdiff_t i = 0; i < bounds.length; ++i)
            most = std::max(most, sign * bounds[Clusters::centre + axis][i] + bounds[Clusters::half_size + axis][i]);
        return sign * most;
    };
    return {{reach(0, -1), reach(1, -1), reach(2, -1)}, {reach(0, 1), reach(1, 1), reach(2, 1)}};
}

/// The memory of meshes that have gone, for the next that move the same vertices.
class SpareMemory {
public:
    std::unique_ptr<MeshMemory> take() {
        const std::lock_guard lock(mutex_);
        if (spares_.empty()) return std::make_unique<MeshMemory>();
        std::unique_ptr<MeshMemory> memory = std::move(spares_.back());
        spares_.pop_back();
        return memory;
    }

    /// Keeps enough for a frame of a crowd, and not for ever all that a program once held.
    void give(std::unique_ptr<MeshMemory> memory, std::size_t vertices) {
        constexpr std::size_t most_vertices = 1 << 20;
        const std::lock_guard lock(mutex_);
        if (spares_.size() < std::max<std::size_t>(2, most_vertices / (vertices + 1024)))
            spares_.push_back(std::move(memory));
    }

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<MeshMemory>> spares_;
};

/// Gives each distinct combination of position, normal and uv a vertex of its own.
MeshData split_vertices(MeshData mesh) {
    if (mesh.normal_indices.empty() && mesh.uv_indices.empty()) return mesh;
    const auto& normal_of = mesh.normal_indices.empty() ? mesh.indices : mesh.normal_indices;
    const auto& uv_of = mesh.uv_indices.empty() ? mesh.indices : mesh.uv_indices;
    std::vector<std::array<std::uint32_t, 4>> corners(mesh.indices.size());
    for (std::uint32_t i = 0; i < corners.size(); ++i) corners[i] = {mesh.indices[i], normal_of[i], uv_of[i], i};
    std::sort(corners.begin(), corners.end());

    MeshData whole{
        .topology = mesh.topology, .face_sizes = mesh.face_sizes, .origin = mesh.origin, .closed = mesh.closed};
    whole.indices.resize(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [position, normal, uv, corner] = corners[i];
        if (i == 0 || !std::equal(corners[i].begin(), corners[i].begin() + 3, corners[i - 1].begin())) {
            whole.positions.push_back(mesh.positions[position]);
            if (!mesh.colors.empty()) whole.colors.push_back(mesh.colors[position]);
            if (!mesh.normals.empty()) whole.normals.push_back(mesh.normals[normal]);
            if (!mesh.uvs.empty()) whole.uvs.push_back(mesh.uvs[uv]);
            if (!mesh.second_uvs.empty()) whole.second_uvs.push_back(mesh.second_uvs[position]);
            if (!mesh.tangents.empty()) whole.tangents.push_back(mesh.tangents[position]);
        }
        whole.indices[corner] = static_cast<std::uint32_t>(whole.positions.size() - 1);
    }
    return whole;
}

}  // namespace

/// What holds for a mesh wherever its vertices go. It is all worked out from the original, so that it is the same
/// whichever mesh asks first.
struct MeshStore::Shared {
    explicit Shared(MeshData data) : original(std::move(data)) {}

    const MeshData original;
    SpareMemory spares;
    struct Groups {
        std::vector<std::uint32_t> of_corners;
        std::size_t count;
    };
    Lazy<Groups> normal_groups;
    std::array<Lazy<Elements>, form_count> elements;
    std::array<Lazy<ClusterLayout>, form_count> layouts;

    const Groups& groups() {
        return normal_groups.get([&] {
            Groups found{group_normals(original), 0};
            if (!found.of_corners.empty()) found.count = std::ranges::max(found.of_corners) + std::size_t{1};
            return found;
        });
    }

    std::vector<Vec3f> normals_of(std::span<const Vec3f> positions) {
        return average_normals(original, positions, groups().of_corners, groups().count);
    }

    const Elements& elements_of(Form form) {
        if (form == Form::smooth) form = Form::as_given;
        return elements[static_cast<int>(form)].get([&] {
            if (form == Form::as_given) return own_elements(original);
            return form == Form::edges ? edges_of(original) : points_of(original);
        });
    }

    const ClusterLayout& layout_of(Form form) {
        return layouts[static_cast<int>(form)].get([&] {
            std::span<const std::uint32_t> normal_indices;
            if (form == Form::as_given) normal_indices = original.normal_indices;
            if (form == Form::smooth) normal_indices = groups().of_corners;
            return cut_into_clusters(original, elements_of(form), normal_indices);
        });
    }
};

struct MeshStore::Own {
    std::array<Lazy<const Clusters*>, form_count> clusters;
    Lazy<std::unique_ptr<const MeshStore>> whole;
    Lazy<MeshData> moved_data;
    bool has_moved = false;
    std::function<VertexArrays(MeshMemory&)> pose_later;
    Lazy<VertexArrays> posed_vertices;
};

MeshStore::MeshStore(MeshData data, std::vector<ShaderValues> values)
    : shared_(std::make_shared<Shared>(std::move(data))),
      original_(&shared_->original),
      moved_{std::make_unique<MeshMemory>(), arrays_of(*original_), box_around(original_->positions),
             &fastest_mesh_kernel()},
      own_(std::make_unique<Own>()) {
    moved_.arrays.values = moved_.memory->values = std::move(values);
}

MeshStore::MeshStore(const MeshStore& from, MovedVertices moved)
    : shared_(from.shared_), original_(from.original_), moved_(std::move(moved)), own_(std::make_unique<Own>()) {
    own_->has_moved = true;
}

MeshStore::MeshStore(const MeshStore& from, MovedVertices moved, const PoseCluster& pose,
                     std::function<VertexArrays(MeshMemory&)> pose_later)
    : MeshStore(from, std::move(moved)) {
    own_->pose_later = std::move(pose_later);
    const auto make = [&] { return fill(Form::as_given, moved_.arrays, pose); };
    moved_.box = box_around_clusters(*own_->clusters[static_cast<int>(Form::as_given)].get(make));
}

MeshStore::~MeshStore() {
    if (own_->has_moved) shared_->spares.give(std::move(moved_.memory), original_->positions.size());
}

MovedVertices MeshStore::start_moving() const {
    return {shared_->spares.take(), vertices(), moved_.box, moved_.kernel};
}

const VertexArrays& MeshStore::vertices() const {
    return own_->pose_later ? own_->posed_vertices.get([&] { return own_->pose_later(*moved_.memory); })
                            : moved_.arrays;
}

const ClusterLayout& MeshStore::layout(Form form) const { return shared_->layout_of(form); }

const Clusters* MeshStore::fill(Form form, const VertexArrays& arrays, const PoseCluster& pose) const {
    Clusters& clusters = moved_.memory->clusters[static_cast<int>(form)];
    clusters.store = this;
    clusters.elements = &shared_->elements_of(form);
    clusters.layout = &layout(form);
    fill_clusters(clusters, arrays, *moved_.kernel, pose);
    return &clusters;
}

const MeshData& MeshStore::data() const {
    if (!own_->has_moved) return *original_;
    return own_->moved_data.get([&] {
        const auto copy = [](auto span) { return std::vector(span.begin(), span.end()); };
        MeshData mesh = *original_;
        const VertexArrays& now = vertices();
        mesh.positions = copy(now.positions), mesh.normals = copy(now.normals), mesh.tangents = copy(now.tangents);
        mesh.normal_indices = copy(now.normal_indices), mesh.colors = copy(now.colors), mesh.uvs = copy(now.uvs);
        return mesh;
    });
}

const Clusters& MeshStore::clusters(Form form) const {
    return *own_->clusters[static_cast<int>(form)].get([&]() -> const Clusters* {
        VertexArrays arrays = vertices();
        std::vector<Vec3f> normals;
        if (form == Form::smooth) {
            arrays.normals = normals = shared_->normals_of(arrays.positions);
            arrays.normal_indices = shared_->groups().of_corners;
        }
        return fill(form, arrays, {});
    });
}

const MeshStore& MeshStore::with_whole_vertices() const {
    const bool is_whole =
        !vertices().normals.empty() && original_->normal_indices.empty() && original_->uv_indices.empty();
    if (is_whole && original_->topology == Topology::triangles) return *this;
    return *own_->whole.get([&] {
        MeshData mesh = data();
        if (has_faces(mesh) && mesh.normals.empty()) {
            mesh.normal_indices = shared_->groups().of_corners;
            mesh.normals = shared_->normals_of(mesh.positions);
        }
        return std::make_unique<const MeshStore>(split_vertices(std::move(mesh)));
    });
}

Form form_for(const MeshStore& mesh, const Material& material) {
    if (material.draw == Draw::points) return Form::points;
    if (!has_faces(mesh.original())) return Form::as_given;
    if (material.draw == Draw::wire) return Form::edges;
    const bool needs_normals = material.shading >= Shading::gouraud && material.shading <= Shading::toon;
    return needs_normals && !mesh.has_normals() ? Form::smooth : Form::as_given;
}

}  // namespace pinhole
