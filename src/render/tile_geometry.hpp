// The vertices and faces that have been set up for a tile. Lanes read and write their records with load_record and
// store_record, so each record comes in two forms: with plain numbers, and with lanes.
#pragma once

#include <array>

#include "render/draw_call.hpp"

namespace pinhole {

/// A Corner in memory.
struct ScreenVertex {
    std::int32_t x, y;  ///< In subpixels.
    float nearness, shrink;
};

template <class Int, class Real>
struct FaceCornersOf {
    Int a, b, c;   ///< The tile's vertices.
    Real winding;  ///< The sign that its area must have not to be culled, or 0.
};

template <class Real>
struct FaceDepthOf {
    Real per_x, nearest;
    Real change_per_pixel;  ///< 0 for a stroke.
    Real reach;             ///< 0 for any other face.
};

using Attribute = std::array<float, 4>;

/// The projected vertices of the tile's clusters, and those that clipping and widening have added.
struct TileVertices {
    int count = 0;
    Buffer<ScreenVertex> on_screen;
    std::array<Buffer<Attribute>, vertex_attributes> attributes;

    void reserve(const DrawCall& call, int more);
    /// Clips an element of a cluster whose vertices start at `first_vertex`, and appends the vertices of what is left,
    /// in order. Gives their number.
    int add_clipped(const DrawCall& call, const Cluster& cluster, int element, int first_vertex);
};

/// The triangles that may cover a sample of the tile. Face 0 is the background.
struct TileFaces {
    static constexpr std::int32_t plain = -1;

    int count = 0;
    Buffer<FaceCornersOf<std::int32_t, float>> corners;
    Buffer<std::int32_t> call;
    Buffer<std::int32_t> material;  ///< One of the tile's `materials`, or `plain`.
    Buffer<std::int32_t> element;   ///< Its place in the draw call's clusters.
    Buffer<float> reach;
    Buffer<float> key;  ///< Under the painter's order.
    /// A plain face's color: its bytes if it is opaque, and else the two halves of its premultiplied color.
    Buffer<std::int32_t> color, more_color;
    std::array<Buffer<Attribute>, face_attributes> attributes;
    Buffer<FaceDepthOf<float>> depth;  ///< Written as faces are filled, where strokes or blending will read it.

    /// Leaves only the background.
    void clear();
    void reserve(const DrawCall& of_call, int more, bool with_keys);

private:
    std::size_t room_ = 0;  ///< In the arrays that every face has.
};

}  // namespace pinhole
