#include "batch.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

#include "pipeline/face.hpp"
#include "pipeline/keyed.hpp"
#include "pipeline/place.hpp"

namespace pinhole::race {
namespace {

template <class Key>
std::vector<Face> greatest_first(const Batch& batch, const Key& key_of_face) {
    std::vector<Keyed> order, scratch;
    for (std::uint32_t face = 0; face < batch.faces.size(); ++face) {
        order.push_back(keyed(descending(static_cast<float>(key_of_face(face))), face));
    }
    sort_by_key(order, scratch);
    std::vector<Face> faces;
    faces.reserve(order.size());
    for (const Keyed entry : order) faces.push_back(batch.faces[item_of(entry)]);
    return faces;
}

}  // namespace

Batch merge(const Scene& scene) {
    Batch batch;
    std::map<const MeshData*, std::vector<std::uint32_t>> cache_orders;
    for (std::uint32_t number = 0; number < scene.objects.size(); ++number) {
        const Object& object = scene.objects[number];
        const MeshData& mesh = object.mesh.data();
        std::vector<std::uint32_t>& corners = cache_orders[&mesh];
        if (corners.empty()) {
            corners.resize(mesh.indices.size());
            meshopt_optimizeVertexCache(corners.data(), mesh.indices.data(), corners.size(), mesh.positions.size());
        }
        const auto base = static_cast<std::uint32_t>(batch.positions.size());
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            batch.faces.push_back({base + corners[i], base + corners[i + 1], base + corners[i + 2]});
            batch.owners.push_back(number);
        }
        const Transform placed = place(object, 0);
        const Color& color = object.material.color;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3 normal = mesh.normals.empty() ? Vec3{} : to_double(mesh.normals[i]);
            batch.positions.push_back(to_float(transform_point(placed, to_double(mesh.positions[i]))));
            batch.normals.push_back(to_float(unit(transform_direction(placed, normal))));
            batch.colors.push_back({color.r, color.g, color.b});
            batch.uvs.push_back(mesh.uvs.empty() ? Vec2f{} : mesh.uvs[i]);
        }
    }
    return batch;
}

Batch with_face_normals(const Batch& batch) {
    Batch apart;
    apart.owners = batch.owners;
    for (const Face& face : batch.faces) {
        const auto first = static_cast<std::uint32_t>(apart.positions.size());
        apart.faces.push_back({first, first + 1, first + 2});
        apart.normals.insert(apart.normals.end(), 3, plane_of(batch.positions.data(), face).normal);
        for (const std::uint32_t vertex : face) {
            apart.positions.push_back(batch.positions[vertex]);
            apart.colors.push_back(batch.colors[vertex]);
            apart.uvs.push_back(batch.uvs[vertex]);
        }
    }
    return apart;
}

std::vector<Vec3f> tangents_of(const Batch& batch) {
    std::vector<Vec3f> tangents(batch.positions.size());
    for (const auto& [a, b, c] : batch.faces) {
        const Vec3f along = (batch.positions[b] - batch.positions[a]) * (batch.uvs[c].y - batch.uvs[a].y) -
                            (batch.positions[c] - batch.positions[a]) * (batch.uvs[b].y - batch.uvs[a].y);
        for (const std::uint32_t vertex : {a, b, c}) tangents[vertex] = tangents[vertex] + along;
    }
    return tangents;
}

std::vector<std::array<std::uint32_t, 2>> distinct_edges(const Batch& batch) {
    std::vector<std::array<std::uint32_t, 2>> edges;
    for (Face face : batch.faces) {
        std::sort(face.begin(), face.end());
        edges.insert(edges.end(), {{face[0], face[1]}, {face[1], face[2]}, {face[0], face[2]}});
    }
    std::sort(edges.begin(), edges.end());
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

std::vector<Face> far_faces_first(const Batch& batch, const Vec3& forward) {
    return greatest_first(
        batch, [&](std::size_t face) { return dot(forward, middle_of(batch.positions.data(), batch.faces[face])); });
}

std::vector<Face> near_objects_first(const Batch& batch, const Scene& scene, const Vec3& forward) {
    return greatest_first(batch,
                          [&](std::size_t face) { return -dot(forward, scene.objects[batch.owners[face]].position); });
}

}  // namespace pinhole::race
