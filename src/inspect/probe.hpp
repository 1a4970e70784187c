// Finds the faces over one pixel, and sets each apart in a cluster of its own. The renderer's own kernel can then paint
// the pixel from just those, a face at a time, where `explain` records it and a debugger can follow it.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "pinhole/explain.hpp"
#include "render/light_maps.hpp"
#include "render/prepare.hpp"

namespace pinhole {

/// One triangle, line or point of a draw call.
struct ElementRef {
    std::int32_t call;
    std::uint32_t cluster;
    int element;  ///< Within the cluster.
};

/// An element that covers a sample of the pixel, culled or not.
struct Cover {
    ElementRef ref;
    ClusterLayout layout{};
    Clusters clusters{};
    BinnedCluster binned{};  ///< Its `call` is one of Probe::alone, and has the same number as this cover.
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
    Pixel color{};  ///< Where both frames paint.
    Frame frame{};  ///< The whole scene.
    Setting setting;
    LightMaps light_maps;
    std::deque<Cover> covers;
    Frame alone{};  ///< The covers.
    std::unique_ptr<Tile> tile = std::make_unique<Tile>();

    const Cluster& cluster_of(const ElementRef& ref) const {
        return frame.calls[ref.call].clusters->layout->clusters[ref.cluster];
    }
    /// Its place in the draw call's clusters.
    int place_of(const ElementRef& ref) const { return static_cast<int>(cluster_of(ref).first_element) + ref.element; }
    std::uint32_t given_number_of(const ElementRef& ref) const {
        return frame.calls[ref.call].clusters->layout->given[place_of(ref)];
    }
};

/// Paints the pixel into `probe.color`. The tile's faces have the numbers of their covers as their draw calls.
void paint_pixel(Probe& probe);

/// Leaves only this cover's faces in the tile, whatever the painter's stop. Unless `culls`, it keeps either side.
void set_up_alone(Probe& probe, const Cover& cover, bool culls);

/// For each of the pixel's samples, the span of a face of the tile over it, if it has one.
std::array<std::vector<Span>, 4> spans_of(Probe& probe, int face);

/// The nearest few faces on the pixel's line of sight that the near plane has cut away and, if `also_nearest`, what
/// comes nearest to the pixel without covering it.
std::vector<Miss> find_misses(const Probe& probe, bool also_nearest);

}  // namespace pinhole
