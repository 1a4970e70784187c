#include <utility>

#include "pinhole/io.hpp"

namespace pinhole {

Scene with_template(Scene model, const Scene& house_style) {
    Scene scene = house_style;
    scene.objects = std::move(model.objects);
    if (!scene.camera.position && !scene.camera.pose) {
        scene.camera = settle_camera(scene);
        scene.camera.near = house_style.camera.near;
    }
    const std::size_t first = scene.objects.size();
    for (const Object& object : house_style.objects) {
        scene.objects.push_back(object);
        if (object.parent) scene.objects.back().parent = *object.parent + first;
    }
    return scene;
}

}  // namespace pinhole
