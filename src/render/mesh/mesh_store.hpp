// What a Mesh handle points to: its arrays, and the forms of it that have been drawn. A form is made on first use and
// never changes, so nothing can go stale.
#pragma once

#include <memory>

#include "pinhole/scene.hpp"
#include "render/mesh/clusters.hpp"

namespace pinhole {

enum class Form {
    as_given,  ///< Its own points, lines or faces.
    smooth,    ///< Its faces, with normals worked out from them.
    edges,
    points,
};

/// The form in which a material draws a mesh. For fill and wire, that of the fill.
Form form_for(const MeshData& mesh, const Material& material);

class MeshStore {
public:
    /// The data must be checked and spelled out.
    explicit MeshStore(MeshData data);
    /// The same elements as `original`, on other vertices.
    MeshStore(const MeshStore& original, MeshData moved, std::vector<ShaderValues> values = {});
    ~MeshStore();
    MeshStore(const MeshStore&) = delete;
    MeshStore& operator=(const MeshStore&) = delete;

    const MeshData& data() const { return *data_; }
    const std::vector<ShaderValues>& values() const { return values_; }
    const Box& box() const { return box_; }

    /// These may be called from any thread. Curves have no clusters: they are flattened to lines for each frame.
    const Clusters& clusters(Form form) const;
    /// The same mesh with a normal and a uv for each position, as a vertex function sees it.
    const MeshStore& with_whole_vertices() const;

private:
    struct Shared;
    struct Own;

    std::shared_ptr<const MeshData> data_;
    std::vector<ShaderValues> values_;
    Box box_;
    std::shared_ptr<Shared> shared_;
    std::unique_ptr<Own> own_;
};

/// The mesh as a vertex function leaves it.
std::unique_ptr<const MeshStore> run_vertex_shader(const MeshStore& mesh, const VertexShader& shader, float time);

}  // namespace pinhole
