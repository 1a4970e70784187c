#include "render/extent.hpp"

#include <algorithm>
#include <span>

#include "geometry/mesh_data.hpp"
#include "mesh/curves.hpp"
#include "pipeline/face.hpp"
#include "pipeline/place.hpp"

namespace pinhole {
namespace {

double largest_part(const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

/// The direction in a transform's source space that measures the same as `direction` does in its target space.
Vec3 pulled_back(const Transform& t, const Vec3& direction) {
    return {dot(t.x, direction), dot(t.y, direction), dot(t.z, direction)};
}

template <class Visit>
void for_each_box_corner(const MeshStore& mesh, const Box& box, const Visit& visit) {
    for (const float x : {box.low.x, box.high.x}) {
        for (const float y : {box.low.y, box.high.y}) {
            for (const float z : {box.low.z, box.high.z}) visit(mesh.original().origin + Vec3{x, y, z});
        }
    }
}

/// Calls `visit(mesh, material, transform, hull)` for each of the object's meshes, at each of its stops if it has
/// any.
template <class Visit>
void for_each_stop(const Object& object, const Transform& placed, std::span<const Sweep> sweeps, const Visit& visit) {
    for_each_mesh(object, placed,
                  [&](const MeshStore& mesh, const Material& material, const Transform& at_rest, std::size_t part) {
                      if (part == 0 || sweeps.empty()) return visit(mesh, material, at_rest, nullptr);
                      for (const Stop& stop : *sweeps[part - 1])
                          visit(mesh, material, compose(placed, stop.transform), stop.hull ? &*stop.hull : nullptr);
                  });
}

/// How far the object's vertices are from its own origin.
double radius_of(const Object& object, std::span<const Sweep> sweeps) {
    double radius = 0;
    for_each_stop(object, {}, sweeps,
                  [&](const MeshStore& mesh, const Material&, const Transform& placed, const Hull* hull) {
                      const auto include = [&](const Vec3& point) {
                          radius = std::max(radius, length(transform_point(placed, point)));
                      };
                      // A box is looser, but a frame that fits its camera must not walk all vertices of a large mesh.
                      const std::span<const Vec3f> positions = mesh.vertices().positions;
                      if (hull != nullptr) return for_each_box_corner(mesh, hull->box(), include);
                      if (positions.size() > 4096) return for_each_box_corner(mesh, mesh.box(), include);
                      for (const Vec3f& position : positions) include(mesh.original().origin + to_double(position));
                  });
    return radius;
}

/// A radius that still holds a ball about the object's origin after its matrix and scale.
double radius_when_shaped(double radius, const Object& object) {
    if (!object.matrix) return radius * largest_part(object.scale);
    // No direction is stretched by more than the root of this, by Gershgorin's theorem. With no shear it is exact.
    const Transform shaped = shape_of(object);
    double stretch_squared = 0;
    for (const Vec3& axis : {shaped.x, shaped.y, shaped.z}) {
        const Vec3 row = pulled_back(shaped, axis);
        stretch_squared = std::max(stretch_squared, std::abs(row.x) + std::abs(row.y) + std::abs(row.z));
    }
    return radius * std::sqrt(stretch_squared) + length(shaped.origin);
}

double reach_of_curves(const MeshData& curves, const Vec3& direction) {
    double reach = -std::numeric_limits<double>::infinity();
    for (std::size_t first = 0; first < curves.indices.size(); first += 4) {
        for (int step = 0; step <= 16; ++step) {
            const std::array<double, 4> shares = control_shares(step / 16.0);
            double here = 0;
            for (int k = 0; k < 4; ++k) here += shares[k] * dot(direction, curves.positions[curves.indices[first + k]]);
            reach = std::max(reach, here);
        }
    }
    return reach;
}

/// Looks only into the clusters whose boxes reach further than any vertex so far, starting with the likeliest.
double reach_of_clusters(const Clusters& clusters, const Vec3& direction, double to_beat) {
    const Arrays bounds = clusters.bounds();
    const Vec3 sizes{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)};
    const auto at = [](const Arrays& arrays, int first, std::size_t i) {
        return Vec3f{arrays[first][i], arrays[first + 1][i], arrays[first + 2][i]};
    };
    const auto box_reach = [&](std::size_t i) {
        return dot(direction, at(bounds, Clusters::centre, i)) + dot(sizes, at(bounds, Clusters::half_size, i));
    };
    double reach = to_beat;
    const auto look_into = [&](std::size_t i) {
        if (box_reach(i) <= reach) return;
        const Arrays vertices = clusters.vertices_of(clusters.layout->clusters[i]);
        for (int v = 0; v < vertices.length; ++v) reach = std::max(reach, dot(direction, at(vertices, 0, v)));
    };
    std::size_t likeliest = 0;
    for (std::size_t i = 1; i < clusters.count(); ++i) likeliest = box_reach(i) > box_reach(likeliest) ? i : likeliest;
    if (clusters.count() > 1) look_into(likeliest);
    for (std::size_t i = 0; i < clusters.count(); ++i) look_into(i);
    return reach;
}

}  // namespace

Extent::Extent(const Scene& scene, bool ever) {
    const Placements placements(scene, 0);
    for (std::size_t number = 0; number < scene.objects.size(); ++number) {
        const Object& object = scene.objects[number];
        const Placement placed = placements.of(number);
        if (!placed.visible || placed.space != Space::world || (!object.mesh && object.parts.empty())) continue;

        const Object* outermost_spinner = nullptr;
        for (const Object* link = &object; ever; link = &scene.objects[*link->parent]) {
            if (largest_part(link->spin) > 0) outermost_spinner = link;
            if (!link->parent) break;
        }
        const std::vector<Sweep> sweeps = object.animation ? sweeps_of(object, ever) : std::vector<Sweep>();
        sweeps_.insert(sweeps_.end(), sweeps.begin(), sweeps.end());
        if (outermost_spinner == nullptr) {
            const auto add = [&](const MeshStore& mesh, const Material& look, Transform to, const Hull* hull) {
                const bool has_clusters = mesh.original().topology != Topology::curves && hull == nullptr;
                to.origin = transform_point(to, mesh.original().origin);
                meshes_.push_back({&mesh, has_clusters ? &mesh.clusters(form_for(mesh, look)) : nullptr, to, hull});
            };
            for_each_stop(object, placed.transform, sweeps, add);
            continue;
        }
        double radius = radius_of(object, sweeps);
        for (const Object* link = &object; link != outermost_spinner; link = &scene.objects[link->parent.value_or(0)]) {
            radius = radius_when_shaped(radius, *link) + length(link->position);
        }
        Transform frame = outermost_spinner->parent ? placements.of(*outermost_spinner->parent).transform : Transform{};
        frame.origin = transform_point(frame, outermost_spinner->position);
        balls_.push_back({frame, radius_when_shaped(radius, *outermost_spinner)});
    }
}

double Extent::reach_of(const PlacedMesh& placed, const Vec3& direction, double to_beat) {
    const double start = dot(placed.world_from_offsets.origin, direction);
    const Vec3 in_model = pulled_back(placed.world_from_offsets, direction);
    if (placed.hull != nullptr) return start + placed.hull->reach(in_model, to_beat - start);
    if (placed.clusters == nullptr) return start + reach_of_curves(placed.mesh->data(), in_model);
    return start + reach_of_clusters(*placed.clusters, in_model, to_beat - start);
}

double Extent::reach(const Vec3& direction) const {
    double reach = -std::numeric_limits<double>::infinity();
    for (const Ball& ball : balls_) {
        const double across = ball.radius * length(pulled_back(ball.world_from_ball, direction));
        reach = std::max(reach, dot(ball.world_from_ball.origin, direction) + across);
    }
    for (const PlacedMesh& mesh : meshes_) reach = std::max(reach, reach_of(mesh, direction, reach));
    return reach;
}

std::optional<Vec3> Extent::some_normal() const {
    for (const PlacedMesh& placed : meshes_) {
        // Any three corners of a flat mesh lie in its plane, whatever they are corners of.
        const MeshData& mesh = placed.mesh->original();
        const std::span<const Vec3f> positions = placed.mesh->vertices().positions;
        const auto point = [&](std::size_t corner) {
            return transform_direction(placed.world_from_offsets, to_double(positions[mesh.indices[corner]]));
        };
        const std::size_t step = mesh.indices.size() / 32 + 1;
        Vec3 largest{};
        for (std::size_t b = 0; b < mesh.indices.size(); b += step) {
            for (std::size_t c = 0; c < b; c += step) {
                const Vec3 normal = cross(point(c) - point(0), point(b) - point(0));
                if (dot(normal, normal) > dot(largest, largest)) largest = normal;
            }
        }
        if (length(largest) > 0) return unit(largest);
    }
    return std::nullopt;
}

ObjectSize size_of(const Object& object, const Transform& placed, const Moment* moment) {
    constexpr double huge = std::numeric_limits<double>::max();
    Vec3 low{huge, huge, huge};
    Vec3 high = -low;
    const auto include = [&](const MeshStore& mesh, const Material&, const Transform& part, std::size_t) {
        for_each_box_corner(mesh, mesh.box(), [&](const Vec3& corner) {
            const Vec3 p = transform_point(part, corner);
            low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
        });
    };
    moment != nullptr ? for_each_mesh(object, {}, *moment, include) : for_each_mesh(object, {}, include);
    if (low.x > high.x) return {placed.origin, 0};
    const Vec3 size = high - low;
    return {transform_point(placed, (low + high) * 0.5),
            0.5 * largest_part({size.x * length(placed.x), size.y * length(placed.y), size.z * length(placed.z)})};
}

}  // namespace pinhole
