// Vectors, colors, limits and the one exception type.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace pinhole {

template <class Number>
struct Vector2 {
    Number x, y;

    bool operator==(const Vector2&) const = default;
};

template <class Number>
struct Vector3 {
    Number x, y, z;
};

/// Places and directions in a scene are doubles, so that a model far from the origin stays sharp.
using Vec3 = Vector3<double>;
using Vec2 = Vector2<double>;
/// A mesh's vertices are floats.
using Vec3f = Vector3<float>;
using Vec2f = Vector2<float>;

/// A turn by an angle a about a unit axis is that axis times sin(a / 2), and then cos(a / 2).
struct Quaternion {
    double x = 0, y = 0, z = 0, w = 1;

    bool operator==(const Quaternion&) const = default;
};

/// Channels run from 0 to 1 and are used as stored, with no gamma step. Alpha is straight.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    bool operator==(const Color&) const = default;
};

/// The pixels with left <= x < right and top <= y < bottom.
struct Rect {
    int left = 0, top = 0, right = 0, bottom = 0;
};

/// Where a model's axes and origin land: p goes to `x * p.x + y * p.y + z * p.z + origin`.
struct Transform {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{0, 0, 0};
};

/// Everything that Pinhole throws. The message names the place, the cause and, where there is one, the fix.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace limits {
inline constexpr int image_side = 16384;               ///< Pixels a side, of a picture or a texture.
inline constexpr std::size_t triangles = 100'000'000;  ///< Triangles stored, unless the caller names another limit.
inline constexpr std::size_t parts = 1'000'000;        ///< Of one model, with every instance counted.
inline constexpr int nesting = 256;                    ///< Depth of parents, model nodes or TOML keys.
inline constexpr std::size_t lights = 4096;            ///< In a scene, its models' own among them.
inline constexpr int shadows = 16;                     ///< Lights that cast shadows.
inline constexpr int panorama_pixels = 1 << 27;        ///< 16384 x 8192.
inline constexpr int stroke = 1024;                    ///< Pixels across a line or a point.
}  // namespace limits

}  // namespace pinhole
