// A batch of pixels of one row and one material, a lane for each. Neighbours that show one face are a run, and what is
// worked out for the face is worked out once for the run.
#pragma once

#include "pipeline/interpolate.hpp"
#include "render/kernel/vertices.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// A group of a batch's pixels.
struct Pixels : SurfacePoint {
    Int run;      ///< Counted from `first_run`.
    Mask wanted;  ///< The lanes whose color is asked for. The others borrow a neighbour's face.
    int first_run;
    int x;  ///< Where their colors go.
    Real centre_x;
    Real nearness;  ///< Of a translucent face, at its samples.

    Barycentric at;
    static constexpr int mapped_uvs = 2;
    std::array<UvPoint, 3> uvs;  ///< The first, the second, and those of a texture that has a mapping of its own.

    // Of the texture in hand.
    Real mip_level;
    Trilinear filter;
    Int word_ahead;
    Rgba texel;
};

constexpr int most_runs = FragmentBatch::capacity + 2 * most_lanes;

/// A value for each run. `Struct` has nothing but Reals.
template <class Struct>
class PerRun {
public:
    /// For the runs from `first` on, a lane for each.
    PINHOLE_INLINE void set(int first, const Struct& values) {
        const auto fields = __builtin_bit_cast(FieldsOf<Struct>, values);
#pragma GCC unroll 8
        for (int i = 0; i < fields.count; ++i) store(&arrays_[i][first], fields.field[i]);
    }

    PINHOLE_INLINE Struct of_runs(int first) const {
        FieldsOf<Struct> fields;
#pragma GCC unroll 8
        for (int i = 0; i < fields.count; ++i) fields.field[i] = load(&arrays_[i][first]);
        return __builtin_bit_cast(Struct, fields);
    }

    /// Each pixel gets that of its run.
    PINHOLE_INLINE Struct of(const Pixels& pixels) const {
        FieldsOf<Struct> fields;
#pragma GCC unroll 8
        for (int i = 0; i < fields.count; ++i) fields.field[i] = pick(&arrays_[i][pixels.first_run], pixels.run);
        return __builtin_bit_cast(Struct, fields);
    }

private:
    alignas(64) float arrays_[FieldsOf<Struct>::count][most_runs];
};

/// The gradients of an attribute's four numbers.
struct RunAttribute : std::array<PerRun<Gradient>, 4> {
    PINHOLE_INLINE Real value_at(const Pixels& pixels, const Barycentric& at, int number) const {
        return interpolate(at, (*this)[number].of(pixels));
    }
    PINHOLE_INLINE Point point_at(const Pixels& pixels, const Barycentric& at) const {
        return {value_at(pixels, at, 0), value_at(pixels, at, 1), value_at(pixels, at, 2)};
    }
    PINHOLE_INLINE Rgb rgb_at(const Pixels& pixels, const Barycentric& at) const {
        return {value_at(pixels, at, 0), value_at(pixels, at, 1), value_at(pixels, at, 2)};
    }
};

/// A face's nearness across the screen, from its corner a, and the least that it has.
struct RunDepth {
    DepthPlane plane;
    Real farthest;
};

/// All that decides which texels a pixel reads.
struct TextureLayout {
    float width, height;
    Wrap wrap_u, wrap_v;
    UvMapping mapping;

    bool operator==(const TextureLayout&) const = default;
};

struct PixelBatch {
    static constexpr int capacity = FragmentBatch::capacity / lanes;

    int y = 0;              ///< On the screen.
    std::int32_t call = 0;  ///< A draw call that is shaded as all these faces are.
    int count = 0, run_count = 0;
    std::array<Pixels, capacity> groups;
    std::array<std::int32_t, most_runs> face_of_run;

    PerRun<WeightPlanes> weight_planes;
    std::array<RunAttribute, vertex_attributes> of_vertices;
    std::array<PerRun<Point>, face_attributes> of_faces;
    PerRun<RunDepth> depth;
    RunAttribute position;  ///< In camera space.
    PerRun<Real> bulge, turn_per_pixel;
    PerRun<FourNumbers> tangent;  ///< Where the mesh has none of its own.

    TextureLayout located;  ///< What the pixels' `filter` is for.
    int layouts_located = 0;
    Int last_words[4][capacity]{};  ///< For the first few layouts, where each group read in the last batch.

    alignas(64) FragmentBatch fragments;  ///< For a fragment function.
    bool fragment_values_are_zero = false;

    Pixels* begin() { return groups.data(); }
    Pixels* end() { return groups.data() + count; }
    void clear() { count = run_count = 0; }

    PINHOLE_INLINE Vector2<Real> centre_of(const Pixels& pixels) const {
        return {pixels.centre_x, static_cast<float>(y) + 0.5F};
    }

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

}  // namespace pinhole::inline PINHOLE_ISA
