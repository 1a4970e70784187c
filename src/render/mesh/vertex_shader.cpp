// A vertex function runs before anything is bounded or binned, so a vertex can go anywhere and still be drawn.
#include <atomic>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "render/mesh/mesh_store.hpp"

namespace pinhole {
namespace {

bool same(const Vec3f& a, const Vec3f& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

Vertex vertex_of(const MeshData& mesh, std::size_t i) {
    return {.position = to_float(to_double(mesh.positions[i]) + mesh.origin),
            .normal = mesh.normals.empty() ? Vec3f{} : mesh.normals[i],
            .color = mesh.colors.empty() ? Color{} : mesh.colors[i],
            .uv = mesh.uvs.empty() ? Vec2f{} : mesh.uvs[i]};
}

struct Changes {
    std::atomic<bool> positions, normals, colors, values;
};

/// Writes a batch's results back, and notes what they changed.
void keep(std::span<const Vertex> batch, std::size_t first, const MeshData& before, MeshData& after,
          std::vector<ShaderValues>& values, Changes& changes) {
    const auto note = [](std::atomic<bool>& change, bool happened) {
        if (happened && !change.load(std::memory_order_relaxed)) change = true;
    };
    std::size_t i = first;
    for (const Vertex& vertex : batch) {
        if (!is_finite(vertex.position)) throw Error("a vertex function gave a position that is not a finite number");
        const Vertex given = vertex_of(before, i);
        // Only the step is added, so that a mesh far from the origin keeps its detail.
        after.positions[i] = same(given.position, before.positions[i])
                                 ? vertex.position
                                 : before.positions[i] + (vertex.position - given.position);
        after.normals[i] = vertex.normal;
        after.colors[i] = vertex.color;
        after.uvs[i] = vertex.uv;
        values[i] = vertex.values;
        note(changes.positions, !same(vertex.position, given.position));
        note(changes.normals, !same(vertex.normal, given.normal));
        note(changes.colors, vertex.color != given.color);
        note(changes.values, vertex.values != given.values);
        ++i;
    }
}

}  // namespace

std::unique_ptr<const MeshStore> run_vertex_shader(const MeshStore& mesh, const VertexShader& shader, float time) {
    const MeshStore& whole = mesh.with_whole_vertices();
    const MeshData& before = whole.data();
    const std::size_t count = before.positions.size();
    MeshData after = before;
    after.normals.resize(count);
    after.colors.resize(count);
    after.uvs.resize(count);
    std::vector<ShaderValues> values(count);
    Changes changes{};
    for_each_run(count, 2048, [&](std::size_t begin, std::size_t end) {
        std::array<Vertex, 128> room;
        for (std::size_t first = begin; first < end; first += room.size()) {
            const std::span batch = std::span(room).first(std::min(room.size(), end - first));
            for (std::size_t i = 0; i < batch.size(); ++i) batch[i] = vertex_of(before, first + i);
            shader.run(batch, time);
            keep(batch, first, before, after, values, changes);
        }
    });
    if (changes.positions && !changes.normals) after.normals.clear();
    if (!changes.colors && before.colors.empty()) after.colors.clear();
    if (!changes.values) values.clear();
    return std::make_unique<const MeshStore>(whole, std::move(after), std::move(values));
}

}  // namespace pinhole
