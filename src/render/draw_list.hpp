// A frame's draw calls, and for each tile of the picture the clusters that touch it.
#pragma once

#include <memory>
#include <vector>

#include "render/draw_call.hpp"
#include "render/rect.hpp"

namespace pinhole {

struct TileGrid {
    static constexpr int widest = 256;
    static constexpr int most_scanlines = 256;

    Rect area;  ///< The pixels to paint.
    int width_bits, height_bits;
    int across, down;

    int count() const { return across * down; }
    Rect rect_of(int tile) const {
        const int left = area.left + (tile % across << width_bits);
        const int top = area.top + (tile / across << height_bits);
        return overlap({left, top, left + (1 << width_bits), top + (1 << height_bits)}, area);
    }
};

/// A cluster that may show in this frame.
struct BinnedCluster {
    std::int32_t call = 0;
    Cluster cluster{};
    float nearest = 0;  ///< No part of it is nearer.
    std::int16_t left = 0, top = 0, right = 0, bottom = 0;
    Sides sides = both_sides;  ///< Those that its faces may turn to the eye, culled or not.
    Layer layer = Layer::opaque;
    bool may_need_clipping = true, is_plain = false, is_stroke = false;
};

/// What one thread has added. Each has its own, so that none waits for another.
struct alignas(64) ThreadList {
    /// Some of a draw call's clusters.
    struct Clusters {
        std::int32_t call;
        std::size_t begin, end;
    };

    /// What a vertex function that reads no placement made of a mesh.
    struct Moved {
        const MeshStore *from, *to;
        const VertexShader* by;
    };

    std::vector<DrawCall> calls;
    std::size_t binned = 0;                        ///< How many of them have been binned, or left in `large`.
    std::vector<Clusters> large;                   ///< To be binned by all threads together.
    std::vector<std::vector<BinnedCluster>> bins;  ///< For each tile.
    std::vector<PlacedMesh> casters;               ///< In world space, where the frame needs depth maps.
    std::vector<Moved> moved;
    bool shades_pixels = false;  ///< Whether any of the calls does, or glows.
    std::size_t triangles = 0;
    double farthest = 0;  ///< About the greatest coordinate in camera space that is rounded to a float.

    // What the draw calls point to.
    std::vector<std::unique_ptr<const MeshStore>> meshes;  ///< Moved or flattened for this frame.
    std::vector<std::unique_ptr<const Transform>> transforms;
};

class DrawList {
public:
    /// Empties it, and keeps its memory.
    void start(int thread_count, int tile_count);

    /// A draw call's number has its thread in the low bits.
    std::int32_t number_of(int thread, std::size_t index) const {
        return static_cast<std::int32_t>(index << thread_bits_ | thread);
    }
    const DrawCall& operator[](std::int32_t number) const {
        return threads[number & ((1 << thread_bits_) - 1)].calls[number >> thread_bits_];
    }
    /// Of all draw calls, in the order given.
    std::vector<std::int32_t> numbers() const;
    std::size_t triangles() const;

    std::vector<ThreadList> threads;

private:
    int thread_bits_ = 0;
};

}  // namespace pinhole
