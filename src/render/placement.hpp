// Where each object of a scene is, through all its parents.
#pragma once

#include <vector>

#include "geometry/vector.hpp"
#include "pinhole/scene.hpp"
#include "render/mesh/mesh_store.hpp"

namespace pinhole {

struct Placement {
    Transform transform;  ///< From the object's own space to `space`.
    Space space;
};

class Placements {
public:
    /// Throws Error for a parent that does not exist, a circle of parents, or too long a chain of them.
    Placements(const Scene& scene, double time);
    /// Throws Error if a number is not finite.
    Placement of(std::size_t number) const;

private:
    int settle_parent(std::size_t parent, std::size_t child, int links_below);

    const Scene& scene_;
    double time_;
    /// Of the objects that are parents, so that no chain is walked twice.
    std::vector<Placement> parents_;
    std::vector<int> chain_lengths_;
};

/// For a message: `object 3 ("arm")`.
std::string object_label(const Scene& scene, std::size_t object);

/// Calls `visit(mesh, material, transform, part)` for the object's own mesh as part 0, and then for each of its parts.
template <class Visit>
void for_each_mesh(const Object& object, const Transform& placed, const Visit& visit) {
    const auto visit_unless_empty = [&](const Mesh& mesh, const Material& material, const Transform& to,
                                        std::size_t n) {
        if (mesh && !mesh.store()->data().indices.empty()) visit(*mesh.store(), material, to, n);
    };
    visit_unless_empty(object.mesh, object.material, placed, 0);
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        const Part& part = object.parts[i];
        if (part.visible) visit_unless_empty(part.mesh, part.material, compose(placed, part.transform), i + 1);
    }
}

}  // namespace pinhole
