// A vertex function runs before anything is bounded or binned, so a vertex can go anywhere and still be drawn.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "mesh/mesh_store.hpp"

namespace pinhole {
namespace {

constexpr std::size_t vertices_in_batch = 128;

/// What the function did to one batch. Most leave most of a vertex alone, and that need not be written anywhere.
struct BatchOutcome {
    bool position = false, normal = false, color = false, uv = false, values = false;
    Box box{};
};

BatchOutcome changes_between(std::span<const Vertex> given, std::span<const Vertex> result) {
    using Floats = std::array<float, sizeof(Vertex) / sizeof(float)>;
    std::array<int, Floats{}.size()> differs{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        const auto a = std::bit_cast<Floats>(given[i]), b = std::bit_cast<Floats>(result[i]);
#pragma GCC unroll 1
        for (std::size_t k = 0; k < differs.size(); ++k) differs[k] |= a[k] != b[k] ? -1 : 0;
    }
    const auto any = [&](std::size_t offset, std::size_t size) {
        return std::ranges::count(std::span(differs).subspan(offset / sizeof(float), size / sizeof(float)), -1) > 0;
    };
    return {any(offsetof(Vertex, position), sizeof(Vec3f)), any(offsetof(Vertex, normal), sizeof(Vec3f)),
            any(offsetof(Vertex, color), sizeof(Color)), any(offsetof(Vertex, uv), sizeof(Vec2f)),
            any(offsetof(Vertex, values), sizeof(ShaderValues))};
}

class ShaderRun {
public:
    explicit ShaderRun(const MeshStore& whole)
        : before_(whole.vertices()),
          origin_(whole.original().origin),
          count_(before_.positions.size()),
          moved_(whole.start_moving()),
          after_(*moved_.memory),
          outcomes_((count_ + vertices_in_batch - 1) / vertices_in_batch) {
        after_.positions.resize(count_), after_.normals.resize(count_), after_.colors.resize(count_);
        after_.uvs.resize(count_), after_.values.resize(count_);
    }

    MovedVertices run(const VertexShader& shader, float time, const Transform& world_from_mesh) {
        for_each_run(outcomes_.size(), 16, [&](std::size_t begin, std::size_t end) {
            std::array<Vertex, vertices_in_batch> given{}, result;
            for (std::size_t batch = begin; batch < end; ++batch) {
                const std::size_t first = batch * vertices_in_batch, size = std::min(vertices_in_batch, count_ - first);
                fetch(first, std::span(given).first(size));
                std::copy_n(given.begin(), size, result.begin());
                shader.run(std::span(result).first(size), time, world_from_mesh);
                outcomes_[batch] = keep(first, given, std::span(result).first(size));
            }
        });
        VertexArrays& arrays = moved_.arrays;
        arrays.positions = after_.positions;
        if (changed(&BatchOutcome::normal)) {
            arrays.normals = completed(after_.normals, before_.normals, &BatchOutcome::normal);
        } else if (changed(&BatchOutcome::position)) {
            arrays.normals = {};
        }
        if (changed(&BatchOutcome::color))
            arrays.colors = completed(after_.colors, before_.colors, &BatchOutcome::color);
        if (changed(&BatchOutcome::uv) || before_.uvs.empty())
            arrays.uvs = completed(after_.uvs, before_.uvs, &BatchOutcome::uv);
        if (changed(&BatchOutcome::values)) arrays.values = completed(after_.values, {}, &BatchOutcome::values);
        std::vector<Vec3f> corners;
        for (const BatchOutcome& outcome : outcomes_)
            corners.insert(corners.end(), {outcome.box.low, outcome.box.high});
        moved_.box = box_around(corners);
        return std::move(moved_);
    }

private:
    /// What the mesh lacks stays as it is in a new Vertex.
    void fetch(std::size_t first, std::span<Vertex> batch) const {
        const auto fetch_each = [&](auto member, const auto& values) {
            for (std::size_t i = 0; !values.empty() && i < batch.size(); ++i) batch[i].*member = values[first + i];
        };
        fetch_each(&Vertex::position, before_.positions);
        fetch_each(&Vertex::normal, before_.normals);
        fetch_each(&Vertex::color, before_.colors);
        fetch_each(&Vertex::uv, before_.uvs);
        if (length(origin_) == 0) return;
        for (Vertex& vertex : batch) vertex.position = to_float(to_double(vertex.position) + origin_);
    }

    BatchOutcome keep(std::size_t first, std::span<const Vertex> given, std::span<const Vertex> result) const {
        BatchOutcome outcome = changes_between(given, result);
        const auto keep_each = [&](bool wanted, auto member, auto& values) {
            for (std::size_t i = 0; wanted && i < result.size(); ++i) values[first + i] = result[i].*member;
        };
        keep_each(true, &Vertex::position, after_.positions);
        keep_each(outcome.normal, &Vertex::normal, after_.normals);
        keep_each(outcome.color, &Vertex::color, after_.colors);
        keep_each(outcome.uv, &Vertex::uv, after_.uvs);
        keep_each(outcome.values, &Vertex::values, after_.values);

        const std::span positions = std::span(after_.positions).subspan(first, result.size());
        if (!all_are_finite(positions)) throw Error("a vertex function gave a position that is not a finite number");
        // Only the step is added, so that a mesh far from the origin keeps its detail.
        for (std::size_t i = 0, count = length(origin_) > 0 ? positions.size() : 0; i < count; ++i) {
            const Vec3f &stored = before_.positions[first + i], &seen = given[i].position;
            if (stored.x != seen.x || stored.y != seen.y || stored.z != seen.z)
                positions[i] = stored + (positions[i] - seen);
        }
        outcome.box = box_around(positions);
        return outcome;
    }

    bool changed(bool BatchOutcome::*what) const { return std::ranges::any_of(outcomes_, what); }

    /// Fills in the batches that the function left alone.
    template <class Value>
    std::span<const Value> completed(std::vector<Value>& values, std::type_identity_t<std::span<const Value>> given,
                                     bool BatchOutcome::*written) const {
        for (std::size_t first = 0; first < count_; first += vertices_in_batch) {
            if (outcomes_[first / vertices_in_batch].*written) continue;
            const std::size_t size = std::min(vertices_in_batch, count_ - first);
            given.empty() ? std::fill_n(&values[first], size, Value{})
                          : std::copy_n(&given[first], size, &values[first]);
        }
        return values;
    }

    const VertexArrays& before_;
    Vec3 origin_;
    std::size_t count_;
    MovedVertices moved_;
    MeshMemory& after_;
    std::vector<BatchOutcome> outcomes_;
};

}  // namespace

std::unique_ptr<const MeshStore> run_vertex_shader(const MeshStore& mesh, const VertexShader& shader, float time,
                                                   const Transform& world_from_mesh) {
    const MeshStore& whole = mesh.with_whole_vertices();
    return std::make_unique<const MeshStore>(whole, ShaderRun(whole).run(shader, time, world_from_mesh));
}

}  // namespace pinhole
