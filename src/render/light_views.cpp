#include "render/light_views.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/angle.hpp"
#include "light/shadow.hpp"

namespace pinhole {
namespace {

/// A finer map is worth its cost where it is at most this share as wide.
constexpr double worth_a_map = 0.4;
/// Texels at each side of a map beyond what it must hold: its rim, and room for lifting and filtering a point.
constexpr double spare_texels = map_rim + 4;

Lens lens_for(int side, double pixels_per_unit, double distance, double near, bool perspective) {
    const float middle = static_cast<float>(side) / 2,
                scale = static_cast<float>(pixels_per_unit / (perspective ? distance : 1));
    return {.focal = static_cast<float>(distance),
            .scale = {scale, scale},
            .centre = {middle, middle},
            .middle = {middle, middle},
            .near = static_cast<float>(near),
            .perspective = perspective,
            .target_distance = static_cast<float>(distance)};
}

/// It holds what lies within this tangent of the axis, up and across. `size` is about that of what it looks at.
CameraView view_from(const Vec3& position, const Vec3& forward, double tangent, double size, int side) {
    return {viewpoint_along(position, unit(forward), {0, 1, 0}),
            lens_for(side, (side / 2.0 - spare_texels) / tangent, size, 1e-4 * size, true)};
}

}  // namespace

double CasterRegions::Bounds::reach_along(const Vec3& axis) const {
    return dot(centre, axis) + std::abs(dot(half[0], axis)) + std::abs(dot(half[1], axis)) +
           std::abs(dot(half[2], axis));
}

CasterRegions::CasterRegions(std::vector<PlacedMesh>& casters) {
    std::vector<std::pair<Bounds, PlacedMesh>> sized;
    for (const PlacedMesh& caster : casters) {
        const Vec3 low = to_double(caster.mesh->box().low), high = to_double(caster.mesh->box().high);
        const Transform& t = caster.transform;
        const Vec3 half = (high - low) * 0.5;
        Bounds box{transform_point(t, caster.mesh->original().origin + low + half),
                   {t.x * half.x, t.y * half.y, t.z * half.z},
                   0};
        box.radius =
            std::sqrt(dot(box.half[0], box.half[0]) + dot(box.half[1], box.half[1]) + dot(box.half[2], box.half[2]));
        if (box.radius > 1e-15 && box.radius + length(box.centre) < 1e15) sized.emplace_back(box, caster);
    }
    const auto order_of = [](const auto& entry) {
        return std::tuple(-entry.first.radius, entry.second.object, entry.second.part);
    };
    std::ranges::sort(sized, {}, order_of);
    casters.clear();
    for (const auto& [box, caster] : sized) bounds_.push_back(box), casters.push_back(caster);
    casters_ = casters;
    if (casters.empty()) return;

    regions_.push_back(region_from(0));
    while (regions_.size() < 3) {
        const double most = worth_a_map * regions_.back().radius;
        const auto small = std::ranges::find_if(bounds_, [&](const Bounds& box) { return box.radius < most; });
        if (small == bounds_.end()) break;
        const Region finer = region_from(small - bounds_.begin());
        if (finer.radius > most) break;
        regions_.push_back(finer);
    }
}

CasterRegions::Region CasterRegions::region_from(std::size_t first) const {
    const auto reach = [&](const Vec3& axis) {
        double most = -1e300;
        for (const Bounds& box : std::span(bounds_).subspan(first)) most = std::max(most, box.reach_along(axis));
        return most;
    };
    const Vec3 high{reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1})};
    const Vec3 low{-reach({-1, 0, 0}), -reach({0, -1, 0}), -reach({0, 0, -1})};
    return {first, (low + high) * 0.5, std::max(length(high - low) / 2, bounds_[first].radius)};
}

/// A region's map holds its whole shadow, so a coarser map leaves its casters out, and cannot blur them into view.
std::span<const PlacedMesh> CasterRegions::casters_up_to(std::size_t region) const {
    return region + 1 < regions_.size() ? casters_.first(regions_[region + 1].first) : casters_;
}

/// The eye stands in the middle, where floats are finest, and sees backward too.
CameraView CasterRegions::parallel_view(const Viewpoint& axes, const Vec3& centre, double half_size, int side) const {
    const double behind = length(centre - regions_[0].centre) + 1.01 * regions_[0].radius;
    return {{centre, axes.right, axes.up, axes.forward},
            lens_for(side, (side / 2.0 - spare_texels) / half_size, half_size, -behind, false)};
}

std::vector<LightView> CasterRegions::views_along(const Vec3& direction, int side) const {
    const Viewpoint axes = viewpoint_along({}, direction, {0, 1, 0});
    std::vector<LightView> views;
    for (std::size_t number = regions_.size(); number-- > 0;) {
        const Region& region = regions_[number];
        double half_size = 1e-3 * region.radius;
        Vec3 centre = region.centre;
        for (const Vec3& axis : {axes.right, axes.up}) {
            double high = -1e300, low = 1e300;
            for (const Bounds& box : std::span(bounds_).subspan(region.first))
                high = std::max(high, box.reach_along(axis)), low = std::min(low, -box.reach_along(-axis));
            half_size = std::max(half_size, (high - low) / 2);
            centre = centre + axis * ((high + low) / 2 - dot(centre, axis));
        }
        views.push_back({parallel_view(axes, centre, half_size, side), side, casters_up_to(number)});
    }
    return views;
}

std::vector<Grid> CasterRegions::grids(int side) const {
    std::vector<Grid> grids;
    for (const Region& region : regions_) grids.insert(grids.begin(), {region.centre, 2 * region.radius / side});
    return grids;
}

std::vector<LightView> CasterRegions::views_of(const Light& light, const Camera& camera, int side) const {
    if (regions_.empty()) return {};
    const Vec3 direction = light.direction.value_or(Vec3{});
    if (!light.position) {
        std::vector<LightView> views = views_along(direction, side);
        const Vec3 target = camera.target.value_or(Vec3{});
        const double radius = std::max(length(target - camera.position.value_or(Vec3{})), regions_.back().radius / 6);
        if (radius > worth_a_map * regions_.back().radius) return views;
        // It moves by whole texels, so that shadows' edges hold still while the camera walks.
        const Viewpoint axes = viewpoint_along({}, direction, {0, 1, 0});
        const double texel = radius / (side / 2.0 - spare_texels);
        Vec3 centre = target;
        for (const Vec3& axis : {axes.right, axes.up})
            centre = centre + axis * (std::floor(dot(target, axis) / texel) * texel - dot(target, axis));
        views.insert(views.begin(), {parallel_view(axes, centre, radius, side), side, casters_});
        return views;
    }

    const Vec3 position = *light.position;
    const SineCosine cone = sine_cosine(light.cone ? std::max(light.cone->outer, 0.01) : 180);
    const double cone_tangent = cone.cosine > 0.4 ? cone.sine / cone.cosine : 1e300;
    std::vector<LightView> views;
    std::size_t number = regions_.size() - 1;
    for (;; --number) {
        const Region& region = regions_[number];
        const double distance = length(region.centre - position);
        if (distance < 1.3 * region.radius) break;
        const double tangent = region.radius / std::sqrt(distance * distance - region.radius * region.radius);
        if (tangent > cone_tangent) break;
        views.push_back(
            {view_from(position, region.centre - position, tangent, distance, side), side, casters_up_to(number)});
        if (number == 0) return views;
    }
    // The light stands among the casters that are left, so it looks along its cone, or through each face of a cube.
    const std::span<const PlacedMesh> rest = casters_up_to(number);
    const double size = regions_.back().radius;
    if (cone.cosine > 0.4) {
        views.push_back({view_from(position, direction, cone_tangent, size, side), side, rest});
        return views;
    }
    for (const Vec3& axis :
         {Vec3{0, -1, 0}, Vec3{0, 0, -1}, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 1, 0}})
        views.push_back({view_from(position, axis, 1, size, side), side, rest});
    return views;
}

}  // namespace pinhole
