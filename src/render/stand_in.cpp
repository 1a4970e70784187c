#include "render/stand_in.hpp"

#include <bit>
#include <unordered_map>

#include "geometry/parallel.hpp"
#include "pipeline/place.hpp"
#include "render/shading_plan.hpp"

namespace pinhole {
namespace {

/// With fewer faces than this, making a stand-in costs about what it saves.
constexpr std::size_t least_faces_replaced = 40'000;

const Clusters& faces_of(const PlacedMesh& caster) {
    return caster.mesh->clusters(form_for(*caster.mesh, *caster.material));
}

/// Whether it has several faces for each cell that a surface of its size would cross.
bool is_dense(const PlacedMesh& caster, const Grid& grid) {
    const Vec3 size = to_double(caster.mesh->box().high) - to_double(caster.mesh->box().low);
    const Transform& t = caster.transform;
    const double across = length({length(t.x) * size.x, length(t.y) * size.y, length(t.z) * size.z}) / grid.cell;
    return static_cast<double>(faces_of(caster).elements->count) > 4 * across * across &&
           blocks_all_light(*caster.mesh, *caster.material);
}

using Cell = std::array<std::uint32_t, 3>;

/// Floats of this size are whole numbers, so adding it rounds.
Cell cell_of(const Vec3f& in_cells) {
    constexpr float rounder = 3 << 22;
    return std::bit_cast<Cell>(std::array{in_cells.x + rounder, in_cells.y + rounder, in_cells.z + rounder});
}

/// Adds the corners, in cells, of the cluster's faces that reach into three cells.
void add_wide_faces(const Clusters& clusters, const Cluster& cluster, const CameraFromModel& to_cells,
                    std::vector<Vec3f>& corners) {
    const Arrays given = clusters.vertices_of(cluster);
    const auto position_of = [&](int vertex) {
        const auto [x, y, z] = to_camera(to_cells, {given[0][vertex], given[1][vertex], given[2][vertex]});
        return Vec3f{x, y, z};
    };
    // The vertices of a cluster are close together, so the low bits of their cells tell those apart.
    std::array<std::uint32_t, Cluster::most_vertices> cells;
    for (int vertex = 0; vertex < cluster.vertex_count; ++vertex) {
        const auto [x, y, z] = cell_of(position_of(vertex));
        cells[vertex] = x + (y << 11) + (z << 22);
    }
    for (int face = 0; face < cluster.element_count; ++face) {
        const auto vertex = [&](int k) { return clusters.layout->vertex_of(cluster.first_element + face, k); };
        const int a = vertex(0), b = vertex(1), c = vertex(2);
        if (cells[a] == cells[b] || cells[b] == cells[c] || cells[c] == cells[a]) continue;
        const std::array wide{position_of(a), position_of(b), position_of(c)};
        if (is_finite(wide[0] + wide[1] + wide[2])) corners.insert(corners.end(), wide.begin(), wide.end());
    }
}

/// In the grid's cells.
MeshData coarse_mesh_of(std::span<const PlacedMesh> dense, const Grid& grid) {
    struct Run {
        const Clusters* clusters;
        std::span<const Cluster> some;
        CameraFromModel to_cells;
        std::vector<Vec3f> corners{};
    };
    constexpr std::size_t clusters_a_run = 128;
    const double scale = 1 / grid.cell;
    const Viewpoint cells{grid.centre, {scale, 0, 0}, {0, scale, 0}, {0, 0, scale}};
    std::vector<Run> runs;
    for (const PlacedMesh& caster : dense) {
        const Clusters& clusters = faces_of(caster);
        const CameraFromModel to_cells = in_floats(look(cells, caster.transform), caster.mesh->original().origin);
        for (std::span rest = clusters.layout->clusters; !rest.empty(); rest = rest.subspan(runs.back().some.size()))
            runs.push_back({&clusters, rest.first(std::min(rest.size(), clusters_a_run)), to_cells});
    }
    for_each_index(runs.size(), 1, [&](std::size_t i) {
        Run& run = runs[i];
        for (const Cluster& cluster : run.some) add_wide_faces(*run.clusters, cluster, run.to_cells, run.corners);
    });

    MeshData mesh;
    const auto hash = [](const Cell& cell) noexcept { return cell[0] + 521 * (cell[1] + 521 * std::size_t{cell[2]}); };
    std::unordered_map<Cell, std::uint32_t, decltype(hash)> first_in_cell(1 << 15);
    for (const Run& run : runs) {
        for (const Vec3f& corner : run.corners) {
            const auto [first, is_new] =
                first_in_cell.try_emplace(cell_of(corner), static_cast<std::uint32_t>(mesh.positions.size()));
            if (is_new) mesh.positions.push_back(corner);
            mesh.indices.push_back(first->second);
        }
    }
    return mesh;
}

}  // namespace

std::span<const PlacedMesh> StandIn::for_casters(std::span<const PlacedMesh> casters, const Grid& grid) {
    std::vector<PlacedMesh> dense;
    std::size_t faces = 0;
    casters_.clear();
    for (const PlacedMesh& caster : casters) (is_dense(caster, grid) ? dense : casters_).push_back(caster);
    for (const PlacedMesh& caster : dense) faces += faces_of(caster).elements->count;
    if (faces < least_faces_replaced) return casters;

    if (!mesh_) mesh_ = std::make_unique<const MeshStore>(coarse_mesh_of(dense, grid));
    static const Material plain;
    const Transform from_cells{{grid.cell, 0, 0}, {0, grid.cell, 0}, {0, 0, grid.cell}, grid.centre};
    if (!mesh_->original().indices.empty())
        casters_.push_back({mesh_.get(), &plain, from_cells, Space::world, dense[0].object, dense[0].part});
    return casters_;
}

}  // namespace pinhole
