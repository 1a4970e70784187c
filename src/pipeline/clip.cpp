#include "pipeline/clip.hpp"

namespace pinhole {
namespace {

struct Plane {
    Vec3 inward;
    double offset;

    /// Negative outside.
    double inside_by(const ClippedCorner& corner) const { return dot(corner.in_camera, inward) + offset; }
};

/// Always from the end that is inside, so that two faces which share the edge get the very same point.
ClippedCorner cut(const ClippedCorner& inside, const ClippedCorner& outside, const Plane& plane) {
    const double to_plane = plane.inside_by(inside);
    const double fraction = to_plane / (to_plane - plane.inside_by(outside));
    return {.in_camera = inside.in_camera + (outside.in_camera - inside.in_camera) * fraction,
            .share = inside.share + (outside.share - inside.share) * fraction};
}

/// Walks round the outline, keeping the corners that are inside and adding one wherever an edge crosses.
void keep_inside(Clipped& outline, const Plane& plane, bool is_line) {
    const Clipped before = outline;
    const int room = static_cast<int>(outline.corners.size()) - 1;
    outline.count = 0;
    for (int i = 0; i < before.count && outline.count < room; ++i) {
        const ClippedCorner& here = before.corners[i];
        const ClippedCorner& next = before.corners[(i + 1) % before.count];
        const bool here_inside = plane.inside_by(here) >= 0;
        const bool next_inside = plane.inside_by(next) >= 0;
        const bool has_edge = !is_line || i == 0;
        if (here_inside) outline.corners[outline.count++] = here;
        if (has_edge && here_inside != next_inside) {
            outline.corners[outline.count++] = here_inside ? cut(here, next, plane) : cut(next, here, plane);
        }
    }
}

}  // namespace

Clipped clip(std::span<const Vec3> in_camera, const Lens& lens) {
    constexpr std::array<Vec3, 3> whole_share{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Clipped outline{};
    for (const Vec3& corner : in_camera) {
        if (!is_finite(corner)) return {};
        outline.corners[outline.count] = {corner, whole_share[outline.count]};
        ++outline.count;
    }
    const bool is_line = outline.count == 2;
    keep_inside(outline, {{0, 0, 1}, -lens.near}, is_line);

    // The guard band's four sides, each as the plane through the lines of sight along it.
    for (const Vec2& inward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        const Vec2 side{lens.middle.x - inward.x * guard_band, lens.middle.y + inward.y * guard_band};
        const LineOfSight sight = line_of_sight(side, lens);
        const Vec3 across{inward.x, inward.y, 0};
        keep_inside(outline, {{inward.x, inward.y, -dot(across, sight.per_z)}, -dot(across, sight.start)}, is_line);
    }
    return outline;
}

}  // namespace pinhole
