// Where a light's depth maps look. One map over a wide floor would leave a few texels to the things that stand on it,
// so those get a finer map of their own.
#pragma once

#include <span>
#include <vector>

#include "pipeline/place.hpp"
#include "render/stand_in.hpp"

namespace pinhole {

/// A map that is to be drawn.
struct LightView {
    CameraView view;
    int side;
    std::span<const PlacedMesh> casters;
};

class CasterRegions {
public:
    /// It puts the casters in an order of its own.
    explicit CasterRegions(std::vector<PlacedMesh>& casters);

    /// For light that travels this way. The finest come first.
    std::vector<LightView> views_along(const Vec3& direction, int side) const;
    /// For each of those views, a grid with about a cell for each texel.
    std::vector<Grid> grids(int side) const;
    /// For a light in world space. In a scene that is much larger than the view, the camera's target gets a map too.
    std::vector<LightView> views_of(const Light& light, const Camera& camera, int side) const;

private:
    /// Around a caster: its centre, and half of each of its edges.
    struct Bounds {
        Vec3 centre;
        std::array<Vec3, 3> half;
        double radius;

        double reach_along(const Vec3& axis) const;
    };

    /// The casters from `first` up to the next region's. Those before them are larger, and may reach into it.
    struct Region {
        std::size_t first;
        Vec3 centre;
        double radius;
    };

    Region region_from(std::size_t first) const;
    std::span<const PlacedMesh> casters_up_to(std::size_t region) const;
    CameraView parallel_view(const Viewpoint& axes, const Vec3& centre, double half_size, int side) const;

    std::span<const PlacedMesh> casters_;  ///< The largest first.
    std::vector<Bounds> bounds_;
    std::vector<Region> regions_;  ///< The whole scene first.
};

}  // namespace pinhole
