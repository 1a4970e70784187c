// A batch of pixels of one row and one look, a lane for each. Neighbours that show one face are a run, and what is
// worked out for the face is worked out once for the run.
#pragma once

#include "pipeline/interpolate.hpp"
#include "pipeline/texture.hpp"
#include "render/tile.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A group of a batch's pixels.
struct Pixels {
    Int run;      ///< Counted from `first_run`.
    Mask wanted;  ///< The lanes whose color is asked for. The others borrow a neighbour's face.
    int first_run;
    int x;  ///< Where their colors go.
    Real centre_x, nearness;

    Shares shares;
    Rgba color;
    Point sheen;  ///< A normal, or a highlight that was lit at the corners.
    Point to_eye;
    Real shine;  ///< The square of n . half for the light in hand.
    Uv uv;
    Real step_squared, mip_level;
};

constexpr int most_runs = FragmentBatch::capacity + 2 * most_lanes;

/// A value for each run. `Lanes` is a struct of nothing but Reals.
template <class Lanes>
class PerRun {
public:
    /// For the runs from `first` on, a lane for each.
    PINHOLE_INLINE void set(int first, const Lanes& values) {
        const auto parts = __builtin_bit_cast(Parts, values);
#pragma GCC unroll 8
        for (int i = 0; i < part_count; ++i) store(&arrays_[i][first], parts.part[i]);
    }

    /// Each pixel gets that of its run.
    PINHOLE_INLINE Lanes of(const Pixels& pixels) const {
        Parts parts;
#pragma GCC unroll 8
        for (int i = 0; i < part_count; ++i) parts.part[i] = pick(&arrays_[i][pixels.first_run], pixels.run);
        return __builtin_bit_cast(Lanes, parts);
    }

private:
    static constexpr int part_count = sizeof(Lanes) / sizeof(Real);
    struct Parts {
        Real part[part_count];
    };

    alignas(64) float arrays_[part_count][most_runs];
};

struct PixelBatch {
    static constexpr int capacity = FragmentBatch::capacity / lanes;

    int y = 0;              ///< On the screen.
    std::int32_t look = 0;  ///< A drawing that is shaded as all these faces are.
    int count = 0, run_count = 0;
    std::array<Pixels, capacity> groups;
    std::array<std::int32_t, most_runs> face_of_run;

    Int last_texels[capacity]{};  ///< Where each group last read a texture.

    PerRun<WeightPlanes> weight_planes;
    std::array<std::array<PerRun<Ramp>, 4>, attribute_kinds> ramps;
    PerRun<Illumination> light_on_face;  ///< If it is flat.

    Pixels* begin() { return groups.data(); }
    Pixels* end() { return groups.data() + count; }
    void clear() { count = run_count = 0; }

    /// Adds pixels that show these faces. Each run must end in some group, at a lane in `ends`.
    PINHOLE_INLINE Pixels& add(const std::int32_t* faces, Mask ends) {
        const unsigned bits = lane_bits(ends);
        Pixels& pixels = groups[count++];
        pixels.first_run = run_count;
        pixels.run = bits_before(bits);
        store(&face_of_run[run_count], pick(faces, lanes_in(bits)));
        run_count += std::popcount(bits);
        return pixels;
    }

    /// Adds pixels that all show one face.
    PINHOLE_INLINE Pixels& add(int face) {
        if (run_count == 0 || face_of_run[run_count - 1] != face) face_of_run[run_count++] = face;
        Pixels& pixels = groups[count++];
        pixels.first_run = run_count - 1;
        pixels.run = 0;
        return pixels;
    }
};

PINHOLE_INLINE void set_rgb(Rgba& color, const Rgb& rgb) {
    color.r = rgb.r;
    color.g = rgb.g;
    color.b = rgb.b;
}

PINHOLE_INLINE Vector2<Real> centre_of(const Pixels& pixels, int y) {
    return {pixels.centre_x, static_cast<float>(y) + 0.5F};
}

}  // namespace pinhole::inline PINHOLE_ISA
