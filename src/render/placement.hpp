// Where each object of a scene is, through all its parents.
#pragma once

#include <vector>

#include "geometry/vector.hpp"
#include "mesh/mesh_store.hpp"
#include "pinhole/scene.hpp"
#include "pose/posed_part.hpp"

namespace pinhole {

struct Placement {
    Transform transform;  ///< From the object's own space to `space`.
    Space space;
    bool visible = true;  ///< Whether the object and all its parents are.
};

class Placements {
public:
    /// Throws Error for a parent that does not exist, a circle of parents, or too long a chain of them.
    Placements(const Scene& scene, double time);
    /// Throws Error if a number is not finite.
    Placement of(std::size_t number) const;
    double time() const { return time_; }

private:
    int settle_parent(std::size_t parent, std::size_t child, int links_below);

    const Scene& scene_;
    double time_;
    /// Of the objects that are parents, so that no chain is walked twice.
    std::vector<Placement> parents_;
    std::vector<int> chain_lengths_;
};

/// `Placement::visible`, for where nothing else of a placement is needed.
bool is_visible(const Scene& scene, const Object& object);

/// For a message: `object 3 ("arm")`.
std::string object_label(const Scene& scene, std::size_t object);

inline bool has_own_mesh(const Object& object) {
    return object.mesh && !object.mesh.store()->original().indices.empty();
}

/// Calls `visit(mesh, material, transform, part)` for the object's own mesh as part 0, and then for each of its parts,
/// as they are at rest.
template <class Visit>
void for_each_mesh(const Object& object, const Transform& placed, const Visit& visit) {
    if (has_own_mesh(object)) visit(*object.mesh.store(), object.material, placed, std::size_t{0});
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        const Part& part = object.parts[i];
        if (is_drawn(part)) visit(*part.mesh.store(), part.material, compose(placed, part.transform), i + 1);
    }
}

/// The same, with the parts where the object's animation has them.
template <class Visit>
void for_each_mesh(const Object& object, const Transform& placed, const Moment& moment, const Visit& visit) {
    if (!object.animation) return for_each_mesh(object, placed, visit);
    if (has_own_mesh(object)) visit(*object.mesh.store(), object.material, placed, std::size_t{0});
    const std::vector<PosedPart> parts = pose_parts(object, moment);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].mesh != nullptr)
            visit(*parts[i].mesh, object.parts[i].material, compose(placed, parts[i].transform), i + 1);
    }
}

}  // namespace pinhole
