// Fits a scene's own picture into the middle of one of another size.
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/vector.hpp"
#include "io/scene/description.hpp"

namespace pinhole::view {

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

/// Pixels to a unit of film, however the camera gives them. It must have a position and a near plane.
inline double scale_of(const Scene& scene) {
    return *settle_camera({.image = scene.image, .camera = scene.camera}).scale;
}

class Enlargement {
public:
    Enlargement(Size from, Size to)
        : from_(from), to_(to), height_(std::min<double>(to.height, 1.0 * to.width * from.height / from.width)) {}

    void apply(Scene& settings) const {
        if (from_ == to_) return;
        Camera& camera = settings.camera;
        // A default scale and an angle follow the picture's height by themselves.
        if (const std::optional<Intrinsics> k = camera.intrinsics) {
            camera.intrinsics = {k->fx * factor(), k->fy * factor(), x(k->cx), y(k->cy)};
        } else if (height_ != to_.height || (camera.scale && !camera.fov)) {
            camera.scale = scale_of(settings) * factor();
            camera.fov.reset();
        }
        settings.image.width = to_.width;
        settings.image.height = to_.height;
    }

    template <class AnyObject>
    void place(const ObjectDescription& given, AnyObject& object) const {
        object.position = given.position;
        object.rotation = given.rotation;
        object.spin = given.spin;
        object.scale = given.scale;
        object.clip = given.clip;
        if (from_ == to_) return;
        if (const std::optional<Rect> clip = given.clip) {
            const auto whole = [](double pixels) {
                return static_cast<int>(std::round(std::clamp(pixels, -1e6, 1e6)));
            };
            object.clip = {whole(x(clip->left)), whole(y(clip->top)), whole(x(clip->right)), whole(y(clip->bottom))};
        }
        if (given.space != Space::screen || given.parent) return;
        object.position = {x(given.position.x), y(given.position.y), given.position.z};
        object.scale = given.scale * factor();
    }

    double factor() const { return height_ / from_.height; }

private:
    double x(double old_x) const { return (old_x - from_.width / 2.0) * factor() + to_.width / 2.0; }
    double y(double old_y) const { return (old_y - from_.height / 2.0) * factor() + to_.height / 2.0; }

    Size from_, to_;
    double height_;  ///< Of the scene's own picture, within the other.
};

}  // namespace pinhole::view
