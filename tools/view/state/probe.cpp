#include "state/probe.hpp"

#include <algorithm>

#include "geometry/vector.hpp"
#include "pinhole/explain.hpp"

namespace pinhole::view {
namespace {

/// The face's corners on the screen. One that is behind the eye has no place there, so a cut face gives what is left.
std::vector<Vec2> outline_of(const FaceStory& face, const Explanation& explanation) {
    std::vector<Vec2> outline;
    if (face.clipped.empty() || face.space == Space::screen) {
        for (const CornerStory& corner : face.corners) outline.push_back({corner.screen.x, corner.screen.y});
        return outline;
    }
    const Camera& camera = explanation.camera;
    for (const Vec3f& corner : face.clipped) {
        const double z =
            camera.projection == Projection::perspective ? corner.z : length(*camera.position - *camera.target);
        const double pixels = *camera.scale * camera.focal / z;
        outline.push_back(
            {explanation.image.width / 2.0 + corner.x * pixels, explanation.image.height / 2.0 - corner.y * pixels});
    }
    return outline;
}

}  // namespace

Probe probe_pixel(const Scene& scene, int x, int y, double time) {
    const Explanation explanation = explain_pixel(scene, x, y, time);
    Probe probe{.x = x, .y = y, .color = explanation.color, .text = to_text(explanation)};
    const auto shows = [](const FaceStory& face) { return face.fate == Fate::visible || face.fate == Fate::blended; };
    if (const auto face = std::ranges::find_if(explanation.faces, shows); face != explanation.faces.end()) {
        probe.object = face->object;
        probe.outline = outline_of(*face, explanation);
    }
    return probe;
}

}  // namespace pinhole::view
