// A document's camera and clock.
#include <algorithm>
#include <array>
#include <cmath>

#include "pipeline/place.hpp"
#include "render/extent.hpp"
#include "state/document.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

constexpr double z_up_degrees = -90;

}  // namespace

void Document::reset_camera() {
    const Camera &home = history_.home(), &live = settings().camera;
    const bool undoes_edits = live.focal != home.focal || live.scale != home.scale || live.fov != home.fov ||
                              (live.orbit != home.orbit && live.orbit != 0);
    (undoes_edits ? edit_settings() : looking()).camera = home;
}

void Document::fit_camera() {
    const Scene& shown = scene_at_last_size();
    const Extent extent(shown, true);
    if (extent.empty()) return;
    const auto middle_along = [&](const Vec3& axis) { return axis * ((extent.reach(axis) - extent.reach(-axis)) / 2); };
    const Vec3 middle = middle_along({1, 0, 0}) + middle_along({0, 1, 0}) + middle_along({0, 0, 1});
    // A ball around the objects, so that they go on fitting while the camera orbits.
    constexpr std::array steps{-1.0, 0.0, 1.0};
    double radius = 0;
    for (int i = 0; i < 27; ++i) {
        const Vec3 direction = unit({steps[i % 3], steps[i / 3 % 3], steps[i / 9]});
        radius = std::max(radius, extent.reach(direction) - dot(direction, middle));
    }
    Camera& camera = looking().camera;
    const double spread = std::min(shown.image.width, shown.image.height) / (2 * camera.focal * scale_of(shown));
    const double distance = 1.1 * radius * std::sqrt(1 + spread * spread) / spread;
    const Vec3 backward = *camera.position - *camera.target;
    camera.position = middle + (distance > *camera.near ? unit(backward) * distance : backward);
    camera.target = middle;
}

UpAxis Document::up_axis(std::size_t object) const {
    return objects().at(object).rotation.x == z_up_degrees ? UpAxis::z : UpAxis::y;
}

void Document::set_up_axis(std::size_t object, UpAxis up) {
    edit_placement(object).rotation.x = up == UpAxis::z ? z_up_degrees : 0;
    if (is_fitted(as_written_)) fit_home(scene(own_size()));
}

void Document::fit_home(Scene edited) {
    take_pose(edited.camera, as_written_);
    edited.camera.near = as_written_.near;
    history_.move_home(with_settled_pose(edited));
    ++revision_;
}

void Document::continue_from(const Document& earlier) {
    saved_overrides_ = earlier.saved_overrides_;
    if (earlier.objects().empty()) return;
    const Camera &live = earlier.settings().camera, &before = earlier.as_written_;
    Camera& camera = looking().camera;
    const bool user_moved = !same_pose(live, earlier.history_.home());
    const bool file_moved = !same_pose(as_written_, before) || as_written_.view != before.view ||
                            as_written_.view_angles != before.view_angles;
    if (user_moved || !file_moved) take_pose(camera, live);
    if (as_written_.projection == before.projection) camera.projection = live.projection;
}

void Document::restart_clock(double time) {
    if (time == 0) return;
    Scene& edited = edit_settings();
    // The default ground is the lowest point at time 0, and must not move with it.
    const auto casts = [](const Object& object) { return object.shadow != Shadow::none; };
    if (spins_ && !edited.ground && std::ranges::any_of(scene_.objects, casts) && bounds()) {
        edited.ground = bounds()->low.y;
    }
    edited.camera.position = viewpoint_of(edited.camera, time).position;
    for (std::size_t i = 0; i < objects().size(); ++i) {
        if (length(objects()[i].spin) == 0) continue;
        const Vec3 turned = objects()[i].rotation + objects()[i].spin * time;
        edit_placement(i).rotation = {std::remainder(turned.x, 360), std::remainder(turned.y, 360),
                                      std::remainder(turned.z, 360)};
    }
    ++revision_;
}

}  // namespace pinhole::view
