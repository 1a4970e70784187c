// Finds what a pixel does not show although one might expect it to.
#include <algorithm>
#include <limits>

#include "inspect/probe.hpp"
#include "render/kernel/bin.hpp"

namespace pinhole {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// An element's corners in camera space.
struct Corners {
    std::array<Vec3, 3> at{};
    std::size_t count = 0;

    float mean_z() const { return static_cast<float>(at[0].z + at[1].z + at[2].z) / static_cast<float>(count); }
};

Corners corners_of(const Probe& probe, const ElementRef& ref) {
    const DrawCall& call = probe.frame.calls[ref.call];
    Corners corners{.count = static_cast<std::size_t>(call.clusters->layout->corners_each)};
    for (std::size_t k = 0; k < corners.count; ++k) {
        const int vertex = call.clusters->layout->vertex_of(probe.place_of(ref), static_cast<int>(k));
        corners.at[k] =
            to_double(to_camera(call.placed, load_point(call.clusters->vertices_of(probe.cluster_of(ref)), 0, vertex)));
    }
    return corners;
}

/// The pixel's line of sight, behind the eye too.
struct Sight : LineOfSight {
    bool may_meet(const CameraBox& box) const {
        const Vec3 near_end = start + per_z * double{box.z.low};
        const Vec3 far_end = start + per_z * double{box.z.high};
        return std::min(near_end.x, far_end.x) <= box.x.high && std::max(near_end.x, far_end.x) >= box.x.low &&
               std::min(near_end.y, far_end.y) <= box.y.high && std::max(near_end.y, far_end.y) >= box.y.low;
    }

    /// The z at which it passes through a triangle.
    std::optional<double> meets(const Corners& corners) const {
        const Vec3 a = corners.at[0] - start;
        const Vec3 b = corners.at[1] - start;
        const Vec3 c = corners.at[2] - start;
        const auto [least, most] =
            std::minmax({dot(cross(a, b), per_z), dot(cross(b, c), per_z), dot(cross(c, a), per_z)});
        if ((least < 0 && most > 0) || (least == 0 && most == 0)) return std::nullopt;
        const Vec3 normal = cross(b - a, c - a);
        return dot(normal, a) / dot(normal, per_z);
    }
};

/// From the pixel's centre to the outline of what clipping leaves of an element.
float pixels_to(const Probe& probe, const Corners& corners, const Lens& lens) {
    const Clipped left = clip(std::span(corners.at).first(corners.count), lens);
    const auto from_pixel = [&](int k) {
        const Vec2f at = to_screen(project(to_float(left.corners[k % left.count].in_camera), lens), lens);
        return Vec3{at.x - (probe.x + 0.5), at.y - (probe.y + 0.5), 0};
    };
    double least = infinity;
    for (int k = 0; k < left.count; ++k)
        least = std::min(least, distance_to_segment({}, from_pixel(k), from_pixel(k + 1)));
    return static_cast<float>(least);
}

/// Looks at clusters in the order of how near they may come, until none can beat the best so far.
std::optional<Miss> nearest_on_screen(const Probe& probe) {
    constexpr int far_out = 1 << 15;
    std::vector<std::pair<float, ElementRef>> clusters;
    for (const std::int32_t number : probe.frame.calls.numbers()) {
        const DrawCall& call = probe.frame.calls[number];
        for (std::uint32_t i = 0; call.layer != Layer::projected_shadows && i < call.clusters->count(); ++i) {
            const ClustersInView view = bound_clusters(call, {-far_out, -far_out, far_out, far_out}, i);
            const int dx = std::max({0, view.left - 2 - probe.x, probe.x - view.right});
            const int dy = std::max({0, view.top - 2 - probe.y, probe.y - view.bottom});
            if (view.in_area) clusters.push_back({static_cast<float>(length({1.0 * dx, 1.0 * dy, 0})), {number, i, 0}});
        }
    }
    std::ranges::stable_sort(clusters, {}, [](const auto& entry) { return entry.first; });
    std::optional<Miss> best;
    for (auto [at_least, ref] : clusters) {
        if (best && at_least > best->pixels_away) break;
        for (; ref.element < probe.cluster_of(ref).element_count; ++ref.element) {
            const Corners corners = corners_of(probe, ref);
            const Miss miss{ref, Cause::beside, corners.mean_z(),
                            pixels_to(probe, corners, *probe.frame.calls[ref.call].lens)};
            // Of two faces that share the nearest edge, the one in front is the one that people see.
            const bool ties = best && std::abs(miss.pixels_away - best->pixels_away) < 1e-3F;
            if (ties ? miss.depth < best->depth : miss.pixels_away < (best ? best->pixels_away : infinity)) best = miss;
        }
    }
    return best;
}

void add_cut_away(const Probe& probe, ElementRef ref, const Sight& sight, std::vector<Miss>& misses) {
    for (; ref.element < probe.cluster_of(ref).element_count; ++ref.element) {
        const std::optional<double> z = sight.meets(corners_of(probe, ref));
        if (!z || *z >= probe.frame.view.lens.near) continue;
        misses.push_back({ref, *z > 0 ? Cause::before_near_plane : Cause::behind_eye, static_cast<float>(*z), 0});
    }
}

}  // namespace

std::vector<Miss> find_misses(const Probe& probe, bool also_nearest) {
    const Sight sight{line_of_sight(Vec2{probe.x + 0.5, probe.y + 0.5}, probe.frame.view.lens)};
    std::vector<Miss> misses;
    std::optional<ElementRef> anything;
    for (const std::int32_t number : probe.frame.calls.numbers()) {
        const DrawCall& call = probe.frame.calls[number];
        if (call.layer == Layer::projected_shadows) continue;
        for (std::uint32_t i = 0; i < call.clusters->count(); ++i) {
            if (!anything) anything = ElementRef{number, i, 0};
            if (call.stroke_width > 0 || call.layer == Layer::overlay) break;
            const CameraBox box = camera_box_of(call, i);
            if (box.z.low < probe.frame.view.lens.near && sight.may_meet(box))
                add_cut_away(probe, {number, i, 0}, sight, misses);
        }
    }
    // What is behind the eye is worth a word only where the pixel is empty.
    if (!also_nearest) std::erase_if(misses, [](const Miss& miss) { return miss.cause == Cause::behind_eye; });
    std::ranges::stable_sort(misses, std::greater{}, &Miss::depth);
    misses.resize(std::min<std::size_t>(misses.size(), 3));
    if (!also_nearest) return misses;

    if (const std::optional<Miss> nearest = nearest_on_screen(probe)) misses.push_back(*nearest);
    if (misses.empty() && anything) {
        const float z = corners_of(probe, *anything).mean_z();
        const Cause cause = z <= 0                           ? Cause::behind_eye
                            : z < probe.frame.view.lens.near ? Cause::before_near_plane
                                                             : Cause::beside;
        misses.push_back({*anything, cause, z, cause == Cause::beside ? guard_band : 0});
    }
    return misses;
}

}  // namespace pinhole
