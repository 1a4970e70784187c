#include "render/mesh/mesh_store.hpp"

#include <tbb/collaborative_call_once.h>

#include <algorithm>

#include "geometry/normals.hpp"
#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"

namespace pinhole {
namespace {

/// Made by the first thread to ask. Others that ask meanwhile help with its parallel loops.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(const Make& make) {
        tbb::collaborative_call_once(once_, [&] {
            const StandardFloatMode mode;
            value_ = std::make_unique<T>(make());
        });
        return *value_;
    }

private:
    tbb::collaborative_once_flag once_;
    std::unique_ptr<const T> value_;
};

constexpr std::size_t form_count = 4;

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
        }
        whole.indices[corner] = static_cast<std::uint32_t>(whole.positions.size() - 1);
    }
    return whole;
}

}  // namespace

/// What holds for a mesh wherever its vertices go. It is all worked out from the original, so that it is the same
/// whichever mesh asks first.
struct MeshStore::Shared {
    std::shared_ptr<const MeshData> original;
    struct Groups {
        std::vector<std::uint32_t> of_corners;
        std::size_t count;
    };
    Lazy<Groups> normal_groups;
    std::array<Lazy<Elements>, form_count> elements;
    std::array<Lazy<ClusterLayout>, form_count> layouts;

    const Groups& groups() {
        return normal_groups.get([&] {
            Groups found{group_normals(*original), 0};
            if (!found.of_corners.empty()) found.count = std::ranges::max(found.of_corners) + std::size_t{1};
            return found;
        });
    }

    std::vector<Vec3f> normals_of(const MeshData& mesh) {
        return average_normals(mesh, groups().of_corners, groups().count);
    }

    const Elements& elements_of(Form form) {
        if (form == Form::smooth) form = Form::as_given;
        return elements[static_cast<int>(form)].get([&] {
            if (form == Form::as_given) return own_elements(*original);
            return form == Form::edges ? edges_of(*original) : points_of(*original);
        });
    }

    const ClusterLayout& layout_of(Form form) {
        return layouts[static_cast<int>(form)].get([&] {
            std::span<const std::uint32_t> normal_indices;
            if (form == Form::as_given) normal_indices = original->normal_indices;
            if (form == Form::smooth) normal_indices = groups().of_corners;
            return cut_into_clusters(*original, elements_of(form), normal_indices);
        });
    }
};

struct MeshStore::Own {
    std::array<Lazy<Clusters>, form_count> clusters;
    Lazy<std::unique_ptr<const MeshStore>> whole;
};

MeshStore::MeshStore(MeshData data)
    : data_(std::make_shared<const MeshData>(std::move(data))),
      box_(box_around(data_->positions)),
      shared_(std::make_shared<Shared>()),
      own_(std::make_unique<Own>()) {
    shared_->original = data_;
}

MeshStore::MeshStore(const MeshStore& original, MeshData moved, std::vector<ShaderValues> values)
    : data_(std::make_shared<const MeshData>(std::move(moved))),
      values_(std::move(values)),
      box_(box_around(data_->positions)),
      shared_(original.shared_),
      own_(std::make_unique<Own>()) {}

MeshStore::~MeshStore() = default;

const Clusters& MeshStore::clusters(Form form) const {
    return own_->clusters[static_cast<int>(form)].get([&] {
        VertexSources sources{.normals = data_->normals, .normal_indices = data_->normal_indices, .values = values_};
        std::vector<Vec3f> normals;
        if (form == Form::smooth) {
            normals = shared_->normals_of(*data_);
            sources.normals = normals;
            sources.normal_indices = shared_->groups().of_corners;
        }
        return fill_clusters(*data_, sources, shared_->elements_of(form), shared_->layout_of(form));
    });
}

const MeshStore& MeshStore::with_whole_vertices() const {
    return *own_->whole.get([&] {
        MeshData mesh = *data_;
        if (has_faces(mesh) && mesh.normals.empty()) {
            mesh.normal_indices = shared_->groups().of_corners;
            mesh.normals = shared_->normals_of(mesh);
        }
        return std::make_unique<const MeshStore>(split_vertices(std::move(mesh)));
    });
}

Form form_for(const MeshData& mesh, const Material& material) {
    if (material.draw == Draw::points) return Form::points;
    if (!has_faces(mesh)) return Form::as_given;
    if (material.draw == Draw::wire) return Form::edges;
    const bool needs_normals = material.shading != Shading::unlit && material.shading != Shading::flat;
    return needs_normals && mesh.normals.empty() ? Form::smooth : Form::as_given;
}

}  // namespace pinhole
