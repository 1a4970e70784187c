// A thread's working memory for painting one tile after another. It stays in that core's cache.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "pipeline/keyed.hpp"
#include "render/frame.hpp"

namespace pinhole {

constexpr float infinitely_far = -std::numeric_limits<float>::infinity();

/// Records of four 32-bit fields, which lanes read and write with load_fields and store_fields.
struct ScreenVertex {
    std::int32_t x, y;  ///< In subpixels.
    float nearness, shrink;
};

struct alignas(16) FaceCorners {
    std::int32_t a, b, c;
    float winding;  ///< The sign that its area must have not to be culled, or 0.
};

struct FaceDepth {
    float per_x, nearest;
    float change_per_pixel;  ///< 0 for a stroke.
    float reach;             ///< 0 for any other face.
};

using Attribute = std::array<float, 4>;
enum AttributeKind { color_attribute, sheen_attribute, uv_attribute, values_attribute, attribute_kinds = 5 };

/// The projected vertices of the tile's clusters, and those that clipping and widening have added.
struct Vertices {
    int count = 0;
    Buffer<ScreenVertex> on_screen;
    std::array<Buffer<Attribute>, attribute_kinds> attributes;
};

/// The triangles that may cover a sample of the tile. Face 0 is the background.
struct Faces {
    int count = 0;
    std::size_t room = 0;  ///< In the arrays that every face has.
    Buffer<FaceCorners> corners;
    Buffer<std::int32_t> drawing;
    static constexpr std::int32_t plain = -1;
    Buffer<std::int32_t> look;  ///< One of the tile's `looks`, or `plain`.
    Buffer<float> reach;
    Buffer<std::int32_t> element;  ///< Its place in the drawing's clusters.
    Buffer<float> key;             ///< Where faces are sorted.
    /// The color of a plain face: its bytes if it is opaque, and else the two halves of its paint.
    Buffer<std::int32_t> bytes, more_bytes;
    Buffer<Attribute> light, highlight;  ///< On a flat face that is not plain.
    Buffer<FaceDepth> depth;             ///< Written as faces are scanned, where strokes or blending will read it.
};

/// For each sample of the tile, a face and its nearness.
class Surface {
public:
    /// Longer than the tile is wide, so that its rows do not compete for the same few places in the cache.
    static constexpr int stride = TileGrid::widest + 16;

    Buffer<std::int32_t> face;
    Buffer<float> nearness;

    /// For a row of blocks of samples, what each block's nearness was last found to be at least. It only ever grows.
    static constexpr int block = 8;
    float* at_least_as_near(int block_row) {
        return &blocks_[static_cast<std::size_t>(block_row) * (TileGrid::widest / block)];
    }

    /// Readies these pixels of the tile to be drawn on. The rest hold face 0.
    void touch(const Rect& pixels, int samples);
    /// Lets this many scanlines be read, touched or not.
    void make_readable(int rows);
    /// Relative to the tile, and whole groups of lanes wide.
    const Rect& touched() const { return touched_; }
    bool is_blank() const { return touched_.left >= touched_.right; }
    int samples() const { return samples_; }
    /// Once what was touched holds face 0 again.
    void set_blank() { touched_ = {}; }

private:
    Buffer<float> blocks_;
    Rect touched_;
    int samples_ = 1;
    int clean_rows_ = 0;
};

/// The samples of one scanline that one face covers.
struct Span {
    std::int32_t face;
    std::int32_t start;  ///< Its first sample's place in a Surface.
    std::int32_t length;
    float right_of_top;  ///< Subpixels from the face's top corner to the first sample.
    float below_top;     ///< The nearness on this scanline below that corner.
};

struct SpanCounts {
    int slots = 0, to_fill = 0;
};

/// Spans on their way from being solved to being filled, one in each slot.
struct alignas(64) SpanQueue {
    /// Faces up to this many scanlines tall are scanned side by side.
    static constexpr int short_face = 48;
    /// With more slots than this in use it is filled. There is room beyond for a group of short faces or a tall one.
    static constexpr int many = 192;
    static constexpr int slots = many + std::max(TileGrid::most_scanlines, (short_face * most_lanes)) + most_lanes;

    /// A span is filled from place `at` of a Surface, and covers the samples between `before` and `end` from there.
    std::array<std::int32_t, slots> face, at, before, end;
    std::array<float, slots> right_of_top, below_top, per_x, nearest;  ///< For `nearness_along`.
    std::array<std::int32_t, slots> to_fill;                           ///< The slots that have a span.
    SpanCounts counts;
};

struct Tile {
    SpanQueue spans;
    alignas(64) std::array<float, TileGrid::widest> column_centres;  ///< On the screen.
    /// For each vertex of the cluster in hand, the first column and scanline from it on that lie in the tile.
    alignas(64) std::array<std::int32_t, Cluster::most_vertices + most_lanes> cells;
    Rect rect;
    std::array<std::vector<Piece>, layer_count> pieces;
    Vertices vertices;
    Faces faces;

    Surface surface;  ///< What is opaque.
    Surface strokes;  ///< Opaque lines and points, until they are merged into `surface`.
    Surface shadow;   ///< Any face but 0 is shadow.
    /// For each scanline, in the order in which they are blended.
    std::array<std::vector<Span>, TileGrid::most_scanlines> translucent, overlay;
    bool has_plain_faces = false, has_strokes = false, needs_nearness = false;
    /// Drawings that differ only in their corners' values are shaded together, and one stands for them all.
    std::vector<std::int32_t> looks;
    std::size_t opaque_looks = 0;  ///< They come first.

    std::vector<Keyed> order, scratch;
    Buffer<std::int32_t> sorted;
    Buffer<std::byte> stacks;  ///< Translucent fragments of one scanline.
    FrameStats stats;          ///< Summed over a frame. Here `drawn` leaves the strokes out.

    std::vector<Piece>& pieces_in(Layer layer) { return pieces[static_cast<int>(layer)]; }
};

/// Empties the tile, and gives it the pieces of the frame's tile `number`.
void start_tile(const Frame& frame, int number, Tile& tile);
/// Leaves the order in `tile.order`.
void sort_near_to_far(const std::vector<Piece>& pieces, Tile& tile);

/// The look of a drawing in this tile, or `Faces::plain`.
std::int32_t look_of(const Frame& frame, std::int32_t drawing, Tile& tile);

/// Makes room for more vertices or faces of a drawing.
void reserve_vertices(const Drawing& drawing, int more, Tile& tile);
void reserve_faces(const Frame& frame, const Drawing& drawing, int more, Tile& tile);

inline bool has_attribute(const Drawing& drawing, int kind) {
    if (kind == color_attribute) return !drawing.is_plain;
    if (kind == sheen_attribute) return drawing.has_sheen();
    return kind == uv_attribute ? drawing.has_uvs() : drawing.has_values();
}

/// Whether the drawing's faces are sorted by the painter's key.
inline bool needs_keys(const Frame& frame, const Drawing& drawing) {
    return frame.visibility == Visibility::painter && drawing.layer != Layer::shadows &&
           drawing.layer != Layer::overlay;
}

/// The faces from `first` on, in the order in which a painter takes them.
std::span<const std::int32_t> in_painters_order(const Frame& frame, Layer layer, int first, Tile& tile);
/// Which lanes' faces were given before `face`, as bits. It settles a tie in depth.
unsigned given_before(const Frame& frame, const Tile& tile, int face, const std::int32_t* others, unsigned lane_set);

/// Fills the tile's part of the frame's survey from its surface.
void write_survey(const Frame& frame, const Tile& tile);

/// Clips an element of a cluster whose corners are these of the tile's vertices, and appends the vertices of what is
/// left, in order. Gives their number.
int add_clipped_vertices(const Drawing& drawing, const Cluster& cluster, int element, int first_vertex, Tile& tile);

}  // namespace pinhole
