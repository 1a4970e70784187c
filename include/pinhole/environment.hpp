// The light from all around, which physical surfaces reflect.
#pragma once

#include <memory>
#include <span>

#include "pinhole/basics.hpp"

namespace pinhole {

struct EnvironmentMaps;

/// Shared and immutable. Copies are cheap.
class Environment {
public:
    /// The built-in studio.
    Environment() = default;
    /// The same from every direction. Like every color it is sRGB.
    explicit Environment(const Color& color);
    /// A panorama of linear red, green and blue, top row first. Direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2 pi,
    /// and acos(y) / pi of the way down. Throws Error for a side beyond limits::image_side, or a negative or infinite
    /// value.
    Environment(std::span<const Vec3f> radiance, int width, int height);
    static Environment none() { return Environment(Color{0, 0, 0}); }

    bool operator==(const Environment&) const = default;
    /// For the renderer. None where there is no light.
    const EnvironmentMaps* maps() const;

private:
    std::shared_ptr<const EnvironmentMaps> maps_;
};

}  // namespace pinhole
