// Paints one pixel with the renderer's own kernel, and keeps what a frame throws away.
#pragma once

#include <memory>
#include <vector>

#include "pinhole/explain.hpp"
#include "render/prepare.hpp"

namespace pinhole {

/// One triangle, line or point of a drawing.
struct ElementRef {
    std::int32_t drawing;
    std::uint32_t cluster;
    int element;  ///< Within the cluster.
};

/// An element that covers a sample of the pixel, culled or not.
struct Cover {
    ElementRef ref;
    int face;                                 ///< In Probe::unculled.
    std::vector<std::pair<int, Span>> spans;  ///< With the sample that each is on.
};

struct Miss {
    ElementRef ref;
    Cause cause;
    float depth, pixels_away;
};

struct Probe {
    /// Throws Error for a pixel outside the picture.
    Probe(const Scene& scene, int pixel_x, int pixel_y, double seconds);

    int x, y;
    double time;
    Pixel color{};
    Frame frame{};
    Setting setting;
    std::optional<Turn> last_turn;
    std::unique_ptr<Tile> painted = std::make_unique<Tile>();   ///< The pixel as a frame paints it.
    std::unique_ptr<Tile> unculled = std::make_unique<Tile>();  ///< Every face over it, whatever becomes of it.
    std::vector<Cover> covers;

    const Cluster& cluster_of(const ElementRef& ref) const {
        return frame.drawing(ref.drawing).clusters->layout->clusters[ref.cluster];
    }
    /// Its place in the drawing's clusters, as a tile's faces have it.
    int place_of(const ElementRef& ref) const { return static_cast<int>(cluster_of(ref).first_element) + ref.element; }
    std::uint32_t given_number_of(const ElementRef& ref) const {
        return frame.drawing(ref.drawing).clusters->layout->given[place_of(ref)];
    }
};

/// The nearest few faces on the pixel's line of sight that the near plane has cut away and, if `also_nearest`, what
/// comes nearest to the pixel without covering it.
std::vector<Miss> find_misses(const Probe& probe, bool also_nearest);

struct Subject;

/// Takes one element through the pipeline's stages, and writes down their numbers. The fate and the place are left to
/// the caller, as they depend on other faces.
FaceStory replay_face(const Subject& face);

/// Place, look, project and snap.
CornerStory replay_corner(const MeshData& mesh, std::uint32_t vertex, const Transform& world_from_model,
                          const CameraFromModel& placed, const Lens& lens);

/// The world in which an object given in camera space stands.
Transform world_from(const Placement& placed, const Viewpoint& viewpoint);

}  // namespace pinhole
