#include "render/placement.hpp"

#include "pipeline/place.hpp"

namespace pinhole {

std::string object_label(const Scene& scene, std::size_t object) {
    const std::string& name = scene.objects[object].name;
    return "object " + std::to_string(object) + (name.empty() ? "" : " (\"" + name + "\")");
}

Placements::Placements(const Scene& scene, double time) : scene_(scene), time_(time) {
    for (std::size_t child = 0; child < scene.objects.size(); ++child) {
        if (const auto& parent = scene.objects[child].parent) settle_parent(*parent, child, 1);
    }
}

/// Gives the number of objects from `parent` up to its root.
int Placements::settle_parent(std::size_t parent, std::size_t child, int links_below) {
    const std::size_t count = scene_.objects.size();
    if (parent >= count) {
        throw Error(object_label(scene_, child) + ": its parent, object " + std::to_string(parent) +
                    ", does not exist");
    }
    parents_.resize(count);
    chain_lengths_.resize(count);
    if (chain_lengths_[parent] == 0 && links_below <= limits::nesting) {
        const auto& above = scene_.objects[parent].parent;
        chain_lengths_[parent] = 1 + (above ? settle_parent(*above, parent, links_below + 1) : 0);
        parents_[parent] = of(parent);
    }
    if (links_below > limits::nesting || chain_lengths_[parent] > limits::nesting) {
        throw Error(object_label(scene_, child) + ": its parents run in a circle, or nest deeper than the limit of " +
                    std::to_string(limits::nesting));
    }
    return chain_lengths_[parent];
}

Placement Placements::of(std::size_t number) const {
    const Object& object = scene_.objects[number];
    Placement placed{place(object, time_), object.space, object.visible};
    if (object.parent) {
        const Placement& parent = parents_[*object.parent];
        placed.transform = compose(parent.transform, placed.transform);
        if (placed.space == Space::world) placed.space = parent.space;
        placed.visible = placed.visible && parent.visible;
    }
    const Transform& t = placed.transform;
    if (!is_finite(t.x + t.y + t.z + t.origin)) {
        throw Error(object_label(scene_, number) +
                    ": its position, rotation, spin, scale or matrix is not a finite number");
    }
    if (const auto [x, y, z, w] = object.orientation; !std::isnormal(x * x + y * y + z * z + w * w)) {
        throw Error(object_label(scene_, number) + ": its orientation must be finite, and not [0, 0, 0, 0]");
    }
    return placed;
}

bool is_visible(const Scene& scene, const Object& object) {
    const Object* link = &object;
    // Parents that are missing or run in a circle are for `Placements` to refuse.
    for (int links = 0; link->visible && link->parent && links < limits::nesting; ++links) {
        if (*link->parent < scene.objects.size()) link = &scene.objects[*link->parent];
    }
    return link->visible;
}

MeshCounts count(const Scene& scene) {
    MeshCounts total;
    const auto add = [&](const Mesh& mesh) {
        const MeshCounts counts = mesh.counts();
        total = {total.vertices + counts.vertices, total.faces + counts.faces, total.triangles + counts.triangles};
    };
    for (const Object& object : scene.objects) {
        if (!is_visible(scene, object)) continue;
        add(object.mesh);
        for (const Part& part : object.parts) {
            if (part.visible) add(part.mesh);
        }
    }
    return total;
}

}  // namespace pinhole
