#include "state/probe.hpp"

#include <algorithm>

namespace pinhole::view {

std::optional<PartAt> part_at(Renderer& renderer, const Scene& scene, int x, int y, double time) {
    if (std::ranges::count(scene.objects, Space::screen, &Object::space) > 0) {
        const Explanation told = explain_pixel(scene, x, y, time);
        const FaceStory* face = told.marks ? &told.faces[told.marks->face] : nullptr;
        if (face != nullptr && face->space == Space::screen) return PartAt{face->object};
    }
    const std::optional<Pick> hit = renderer.pick(scene, x, y, time);
    return hit ? std::optional(PartAt{hit->object, hit->part}) : std::nullopt;
}

Probe probe_pixel(const Scene& scene, int x, int y, double time, std::size_t columns) {
    Probe probe{.x = x, .y = y, .explanation = explain_pixel(scene, x, y, time)};
    probe.chapters = to_chapters(probe.explanation, columns);
    return probe;
}

}  // namespace pinhole::view
