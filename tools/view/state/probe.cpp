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

std::optional<PartAt> part_at(Renderer& /*renderer*/, const Scene& scene, int x, int y, double time) {
    for (const FaceStory& face : explain_pixel(scene, x, y, time).faces) {
        if (face.fate != Fate::visible && face.fate != Fate::blended) continue;
        const std::vector<Part>& parts = scene.objects[face.object].parts;
        std::size_t faces = 0;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if ((faces += parts[part].mesh.counts().faces) > face.face) return PartAt{face.object, part};
        }
        return PartAt{face.object};
    }
    return std::nullopt;
}

Probe probe_pixel(const Scene& scene, int x, int y, double time) {
    const Explanation explanation = explain_pixel(scene, x, y, time);
    Probe probe{.x = x, .y = y, .color = explanation.color, .sections = {{"Answer", {to_text(explanation)}}}};
    const auto shows = [](const FaceStory& face) { return face.fate == Fate::visible || face.fate == Fate::blended; };
    if (const auto face = std::ranges::find_if(explanation.faces, shows); face != explanation.faces.end()) {
        probe.outline = outline_of(*face, explanation);
    }
    return probe;
}

}  // namespace pinhole::view
