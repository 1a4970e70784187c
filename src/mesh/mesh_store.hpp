// What a Mesh handle points to: its arrays, and the forms of it that have been drawn. A form is made on first use and
// never changes, so nothing can go stale.
#pragma once

#include <functional>
#include <memory>

#include "mesh/clusters.hpp"
#include "pinhole/scene.hpp"

namespace pinhole {

enum class Form {
    as_given,  ///< Its own points, lines or faces.
    smooth,    ///< Its faces, with normals worked out from them.
    edges,
    points,
};
inline constexpr std::size_t form_count = 4;

/// The form in which a material draws a mesh. For fill and wire, that of the fill.
Form form_for(const MeshStore& mesh, const Material& material);

/// Memory for a mesh's moved vertices. Fresh pages cost more than filling them, so one frame's goes on to the next.
struct MeshMemory {
    std::vector<Vec3f> positions, normals;
    std::vector<Tangent> tangents;
    std::vector<Color> colors;
    std::vector<Vec2f> uvs;
    std::vector<ShaderValues> values;
    std::array<Clusters, form_count> clusters;
};

struct MovedVertices {
    std::unique_ptr<MeshMemory> memory;
    VertexArrays arrays;  ///< Each lies in `memory`, or in the mesh that was moved.
    Box box{};
    const MeshKernel* kernel = nullptr;
};

class MeshStore {
public:
    /// The data must be checked and spelled out.
    explicit MeshStore(MeshData data, std::vector<ShaderValues> values = {});
    /// The same elements as `from`, on vertices that began as `from.start_moving()`.
    MeshStore(const MeshStore& from, MovedVertices moved);
    /// For triangles that are posed straight into their clusters. `pose_later` gives the same vertices in the mesh's
    /// own order, should anything ask for them.
    MeshStore(const MeshStore& from, MovedVertices moved, const PoseCluster& pose,
              std::function<VertexArrays(MeshMemory&)> pose_later);
    ~MeshStore();
    MeshStore(const MeshStore&) = delete;
    MeshStore& operator=(const MeshStore&) = delete;

    /// The mesh before any vertex moved. Its indices, topology, origin and `closed` hold for this one too.
    const MeshData& original() const { return *original_; }
    const VertexArrays& vertices() const;
    bool has_normals() const { return !moved_.arrays.normals.empty(); }
    const Box& box() const { return moved_.box; }
    /// Those two in one. A mesh that has moved copies them for this, so a frame does without.
    const MeshData& data() const;

    /// These may be called from any thread. Curves have no clusters: they are flattened to lines for each frame.
    const Clusters& clusters(Form form) const;
    const ClusterLayout& layout(Form form) const;
    /// The same mesh with a normal and a uv for each position, as a vertex function sees it.
    const MeshStore& with_whole_vertices() const;
    /// The vertices as they are, and memory to write others to.
    MovedVertices start_moving() const;

private:
    struct Shared;
    struct Own;

    const Clusters* fill(Form form, const VertexArrays& arrays, const PoseCluster& pose) const;

    std::shared_ptr<Shared> shared_;
    const MeshData* original_;
    MovedVertices moved_;
    std::unique_ptr<Own> own_;
};

/// The mesh as a vertex function leaves it. `mesh` must outlast the result.
std::unique_ptr<const MeshStore> run_vertex_shader(const MeshStore& mesh, const VertexShader& shader, float time,
                                                   const Transform& world_from_mesh);

}  // namespace pinhole
