// What is worked out for a frame before any tile is painted, and then shared by all of them.
#pragma once

#include <optional>

#include "light/lighting.hpp"
#include "pipeline/keyed.hpp"
#include "render/draw_list.hpp"

namespace pinhole {

/// A face's place in the painter's order: by its key, and then as given.
struct PaintOrder {
    float key;
    std::uint64_t rank;
    std::uint32_t element;

    bool operator<(const PaintOrder& other) const {
        if (key != other.key) return descending(key) < descending(other.key);
        return rank != other.rank ? rank < other.rank : element < other.element;
    }
};

/// A frame that stops when it knows the nearest face at each pixel.
struct DepthPass {
    float hole_alpha = 0;  ///< It passes through whatever has no more alpha than this.
    bool is_for_light = false;
    bool with_normals = false;
};

/// What a frame makes: a picture, or depths that its caller reads from each tile.
struct Output {
    ImageView picture{};  ///< Its first pixel is the top left one of the frame's area.
    Color background{};
    std::optional<DepthPass> depths{};
};

struct FrameSettings {
    CameraView view;
    Lens screen_lens;  ///< For screen space.
    SampleGrid grid;
    TileGrid tiles;
    Output output;

    Visibility visibility;
    std::optional<PaintOrder> last_painted;  ///< Where the painter stops.
    float time;
    bool skip_hidden;

    Lighting lighting;
    GroundPlane ground;
};

struct Frame : FrameSettings {
    DrawList calls;
};

}  // namespace pinhole
