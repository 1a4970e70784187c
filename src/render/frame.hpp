// What is worked out for a frame before any tile is painted, and then shared by all of them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pinhole/render.hpp"
#include "pipeline/mipmaps.hpp"
#include "pipeline/settings.hpp"
#include "render/mesh/mesh_store.hpp"
#include "render/rect.hpp"

namespace pinhole {

/// A tile paints these one after another.
enum class Layer : std::uint8_t {
    opaque,   ///< Faces that hide what is behind them.
    strokes,  ///< Lines and points that do.
    shadows,
    translucent,  ///< All that is blended, or that a fragment function may discard.
    overlay,      ///< Screen space.
};
constexpr int layer_count = 5;

/// A set of the two sides of a face.
enum Sides : std::uint8_t { no_side = 0, front_side = 1, back_side = 2, both_sides = 3 };

/// One form of one mesh of one object, with all that is needed to draw it.
struct Drawing {
    const Clusters* clusters;
    const Lens* lens;
    CameraFromModel placed;
    Axes turns_normals;  ///< From a face's cross product to the normal of its front in camera space, at any length.
    Eye eye;
    float normal_sign;  ///< What brings a vertex normal to the side of the cross product: 1 or -1.
    float winding;      ///< The sign of a front's area on the screen.
    Sides sides;        ///< Those that are not culled.
    Layer layer;

    Shading shading;
    bool has_vertex_colors;  ///< Whether the mesh's colors count.
    bool is_plain;           ///< Whether each face has one color all over.
    Color color;
    Finish finish;
    float stroke_width;  ///< In pixels; 0 for faces.
    const Mipmaps* texture;
    const Material* material;
    const Rect* clip;

    std::uint32_t object;
    std::uint32_t part;  ///< 0 for the object's own mesh.

    /// Rises in the order given. The wire of a mesh comes after its fill.
    std::uint64_t rank() const { return std::uint64_t{object} << 32 | part << 1 | (stroke_width > 0 ? 1 : 0); }
    bool lights_pixels() const { return shading == Shading::phong || shading == Shading::toon; }
    bool has_uvs() const { return clusters->uv != 0 && (texture != nullptr || material->fragment_shader); }
    bool has_values() const { return clusters->values != 0 && material->fragment_shader; }
    /// A normal for lighting each pixel, or a highlight that was lit at each vertex.
    bool has_sheen() const { return lights_pixels() || (shading == Shading::gouraud && finish.specular != 0); }
    /// How many pixels a stroke may stray from its true position.
    float reach() const { return stroke_width > 0 ? 0.75F * stroke_width + 0.5F : 0; }
};

/// A cluster that may show in this frame.
struct Piece {
    std::int32_t drawing;
    Cluster cluster;
    float nearest;  ///< No part of it is nearer.
    std::int16_t left, top, right, bottom;
    Sides sides;  ///< Those that its faces may turn to the eye, culled or not.
    Layer layer;
    bool may_need_clipping, is_plain, is_stroke;
};

/// Where a face stands in the painter's order.
struct Turn {
    float key;
    std::uint64_t drawing_rank;
    std::uint32_t element;

    bool comes_before(const Turn& other) const {
        if (key != other.key) return key > other.key;
        return drawing_rank != other.drawing_rank ? drawing_rank < other.drawing_rank : element < other.element;
    }
};

/// Some of a drawing's clusters.
struct ClusterRun {
    std::int32_t drawing;
    std::size_t begin, end;
};

/// What one thread has prepared. Each has its own, so that none waits for another.
struct alignas(64) Share {
    std::vector<Drawing> drawings;
    std::size_t binned = 0;  ///< How many of them have been binned, or left in `large`.
    std::vector<ClusterRun> large;
    std::vector<std::vector<Piece>> bins;                  ///< For each tile, the pieces that touch it.
    std::vector<std::unique_ptr<const MeshStore>> meshes;  ///< Moved or flattened for this frame.
    std::size_t triangles = 0;
    double farthest = 0;  ///< About the greatest coordinate of any vertex in camera space.
};

struct TileGrid {
    static constexpr int widest = 256;
    static constexpr int most_scanlines = 256;

    Rect area;  ///< The pixels to paint.
    int width_bits, height_bits;
    int across, down;

    int count() const { return across * down; }
    Rect rect_of(int tile) const;
};

struct Frame {
    SampleGrid grid;
    TileGrid tiles;
    Visibility visibility;
    Color background;
    Lens lens, screen_lens;
    Lighting lighting;
    GroundPlane ground;
    float time;
    bool skip_hidden;
    std::optional<Turn> last_turn;  ///< Faces whose turn is later are not painted.

    ImageView target;  ///< Its first pixel is the top left one of `tiles.area`.
    Survey* survey;    ///< If there is one, it is filled in place of the target.

    std::vector<Share> shares;
    int share_bits;

    std::size_t triangles() const;
    /// Of all drawings, in the order given.
    std::vector<std::int32_t> drawing_numbers() const;
    /// A drawing's number has its share in the low bits.
    const Drawing& drawing(std::int32_t number) const {
        return shares[number & ((1 << share_bits) - 1)].drawings[number >> share_bits];
    }
};

}  // namespace pinhole
