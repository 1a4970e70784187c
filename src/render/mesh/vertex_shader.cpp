// A vertex function runs before anything is bounded or binned, so a vertex can go anywhere and still be drawn.
#include <array>
#include <mutex>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "render/mesh/mesh_store.hpp"

namespace pinhole {
namespace {

bool same(const Vec3f& a, const Vec3f& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

Vertex vertex_of(const VertexArrays& mesh, const Vec3& origin, std::size_t i) {
    return {.position = to_float(to_double(mesh.positions[i]) + origin),
            .normal = mesh.normals.empty() ? Vec3f{} : mesh.normals[i],
            .color = mesh.colors.empty() ? Color{} : mesh.colors[i],
            .uv = mesh.uvs.empty() ? Vec2f{} : mesh.uvs[i]};
}

struct Changes {
    bool positions = false, normals = false, colors = false, values = false;

    Changes operator|(const Changes& other) const {
        return {positions || other.positions, normals || other.normals, colors || other.colors, values || other.values};
    }
};

/// Writes a batch's results back, and says what they changed.
Changes keep(std::span<const Vertex> batch, std::span<const Vertex> as_given, std::size_t first, const Vec3f* before,
             MeshMemory& after) {
    Changes changes;
    for (std::size_t k = 0, i = first; k < batch.size(); ++k, ++i) {
        const Vertex &vertex = batch[k], &given = as_given[k];
        if (!is_finite(vertex.position)) throw Error("a vertex function gave a position that is not a finite number");
        // Only the step is added, so that a mesh far from the origin keeps its detail.
        after.positions[i] =
            same(given.position, before[i]) ? vertex.position : before[i] + (vertex.position - given.position);
        after.normals[i] = vertex.normal;
        after.colors[i] = vertex.color;
        after.uvs[i] = vertex.uv;
        after.values[i] = vertex.values;
        changes.positions = changes.positions || !same(vertex.position, given.position);
        changes.normals = changes.normals || !same(vertex.normal, given.normal);
        changes.colors = changes.colors || vertex.color != given.color;
        changes.values = changes.values || vertex.values != given.values;
    }
    return changes;
}

}  // namespace

std::unique_ptr<const MeshStore> run_vertex_shader(const MeshStore& mesh, const VertexShader& shader, float time) {
    const MeshStore& whole = mesh.with_whole_vertices();
    const VertexArrays& before = whole.vertices();
    const std::size_t count = before.positions.size();
    MovedVertices moved = whole.start_moving();
    MeshMemory& after = *moved.memory;
    after.positions.resize(count), after.normals.resize(count), after.colors.resize(count);
    after.uvs.resize(count), after.values.resize(count);

    std::mutex mutex;
    Changes changes;
    std::vector<Vec3f> corners;
    for_each_run(count, 2048, [&](std::size_t begin, std::size_t end) {
        std::array<Vertex, 128> room, as_given;
        Changes of_run;
        for (std::size_t first = begin; first < end; first += room.size()) {
            const std::span batch = std::span(room).first(std::min(room.size(), end - first));
            for (std::size_t i = 0; i < batch.size(); ++i)
                batch[i] = as_given[i] = vertex_of(before, whole.original().origin, first + i);
            shader.run(batch, time);
            of_run = of_run | keep(batch, as_given, first, before.positions.data(), after);
        }
        const Box box = box_around(std::span(after.positions).subspan(begin, end - begin));
        const std::lock_guard lock(mutex);
        changes = changes | of_run;
        corners.insert(corners.end(), {box.low, box.high});
    });
    moved.box = box_around(corners);
    moved.arrays.positions = after.positions;
    moved.arrays.normals = std::span(after.normals).first(changes.positions && !changes.normals ? 0 : count);
    moved.arrays.uvs = after.uvs;
    if (changes.colors) moved.arrays.colors = after.colors;
    if (changes.values) moved.arrays.values = after.values;
    return std::make_unique<const MeshStore>(whole, std::move(moved));
}

}  // namespace pinhole
