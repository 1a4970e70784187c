// How far a scene's objects reach in any direction. Framing and the ground's height are both asked in these terms.
#pragma once

#include <optional>
#include <vector>

#include "render/placement.hpp"

namespace pinhole {

/// The objects in world space.
class Extent {
public:
    /// With `ever`, an object that spins counts as the ball in which it does, and an animated one as all its
    /// poses. Otherwise all stand as at time 0.
    Extent(const Scene& scene, bool ever);

    bool empty() const { return meshes_.empty() && balls_.empty(); }
    /// The greatest `direction . vertex`.
    double reach(const Vec3& direction) const;
    /// If the scene is flat, this is its normal.
    std::optional<Vec3> some_normal() const;

private:
    struct PlacedMesh {
        const MeshStore* mesh;
        const Clusters* clusters;  ///< None for curves.
        Transform world_from_offsets;
        const Hull* hull = nullptr;  ///< For a mesh that is posed, in place of its clusters.
    };
    struct Ball {
        Transform world_from_ball;
        double radius;
    };

    static double reach_of(const PlacedMesh& placed, const Vec3& direction, double to_beat);

    std::vector<PlacedMesh> meshes_;
    std::vector<Ball> balls_;
    std::vector<Sweep> sweeps_;  ///< What the meshes' hulls lie in.
};

/// Of the box around an object.
struct ObjectSize {
    Vec3 centre;
    double half_width;  ///< Half of the box's longest side.
};

/// At rest, unless a moment is given.
ObjectSize size_of(const Object& object, const Transform& placed, const Moment* moment = nullptr);

}  // namespace pinhole
