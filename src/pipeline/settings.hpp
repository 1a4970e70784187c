// What the stages are told: plain numbers that hold for a whole object or a whole frame.
#pragma once

#include "pinhole/basics.hpp"

namespace pinhole {

/// Positions on the screen are snapped to 1/256 of a pixel, so that coverage is decided in integers.
constexpr int subpixel_bits = 8;
constexpr int subpixels = 1 << subpixel_bits;

/// Faces are clipped this many pixels from the picture's middle. With the widest stroke added, a difference of two
/// positions stays under 2^23 subpixels, on which the fill's 32-bit integers rely.
constexpr float guard_band = 14000;

/// Where a model's axes land in camera space.
struct Axes {
    Vec3f x, y, z;
};

/// Placing and looking in one step. It is worked out in double precision, once for each object.
struct CameraFromModel {
    Axes axes;
    Vec3f origin;
};

struct Lens {
    float focal = 50;           ///< The s of h = x * (s / z).
    Vec2f scale{14.25, 14.25};  ///< Pixels for each unit of film, across and down.
    Vec2f centre{};             ///< Where the lens's axis meets the picture, in pixels.
    Vec2f middle{};             ///< Of the picture. It is the centre, but for a calibrated camera.
    float near = 0;
    bool perspective = true;
    float target_distance = 1;  ///< What an orthographic lens divides by in place of z.
};

/// A camera's own axes and position in the world.
struct Viewpoint {
    Vec3 position, right, up, forward;
};

/// All that is needed to take a point of the world to the screen. A light that casts shadows has one too.
struct CameraView {
    Viewpoint from;
    Lens lens;
};

/// The eye in a model's own space is at `position / weight`. A weight of 0 puts it infinitely far off, as an
/// orthographic camera is. Negating both swaps the front of every face with its back.
struct Eye {
    Vec3f position;
    float weight;
};

/// Where coverage is tested. With four samples a row of pixels is four scanlines, each with its samples further
/// left or right, so the fill treats both cases alike. Positions within a pixel are in subpixels.
struct SampleGrid {
    int samples;
    int row_bits;  ///< Scanlines are 2^row_bits subpixels apart, and the first is half of that down.
    int first_x;   ///< Of scanline 0.
    int least_x;   ///< The leftmost sample of any scanline.

    static constexpr SampleGrid of(int samples) {
        return samples == 4 ? SampleGrid{4, 6, 96, 32} : SampleGrid{1, 8, 128, 128};
    }
};

/// Turning a screen position into nearness on the plane where projected shadows fall.
struct GroundPlane {
    float at_origin = 0, per_x = 0, per_y = 0;
    float slack = 0;  ///< The share of a nearness that may be rounding error.
};

}  // namespace pinhole
