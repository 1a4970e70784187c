#include "inspect/stages.hpp"

#include "pinhole/explain.hpp"

namespace pinhole {

Scene at_stage(Scene scene, Stage stage) {
    const StageSwitches& switches = stage_switches.at(static_cast<std::size_t>(stage));
    scene.visibility = switches.visibility;
    for (Object& object : scene.objects) {
        const auto set = [&](Material& material) {
            material.cull = switches.cull;
            if (!switches.lit) material.shading = Shading::unlit;
            if (object.space == Space::screen) return;
            material.draw = switches.draw;
            if (switches.draw == Draw::points && material.point_size == 1) material.point_size = stage_point_size;
        };
        set(object.material);
        for (Part& part : object.parts) set(part.material);
        if (!switches.lit) object.shadow = Shadow::none;
    }
    return scene;
}

}  // namespace pinhole
