// Copies a finished row of a tile to the picture, which is touched only this once.
#pragma once

#include "render/kernel/opaque.hpp"

namespace pinhole::inline PINHOLE_ISA {

PINHOLE_INLINE Int in_order(Int rgba, ChannelOrder order) {
    if (order == ChannelOrder::rgba) return rgba;
    return (rgba & static_cast<int>(0xff00ff00)) | (rgba & 255) << 16 | (rgba >> 16 & 255);
}

/// Copies fewer pixels than fill a line of the cache.
PINHOLE_INLINE void write_few(const std::int32_t* from, int count, std::int32_t* to, ChannelOrder order) {
    for (int x = 0; x < count; ++x) {
        const std::int32_t pixel = in_lane(in_order(from[x], order), 0);
        std::memcpy(to + x, &pixel, sizeof pixel);
    }
}

inline void write_row(const Frame& frame, const Rect& tile, int y, const ScanlineBytes& bytes) {
    const ImageView& target = frame.output.picture;
    const ChannelOrder order = target.order;
    std::byte* row = static_cast<std::byte*>(target.pixels) + (y - frame.tiles.area.top) * target.bytes_per_row;
    auto* to = reinterpret_cast<std::int32_t*>(row) + (tile.left - frame.tiles.area.left);
    const int width = tile.right - tile.left;
    // All but a small picture is written past the cache. That spares fetching each line first, from memory or, which
    // can be slower still, from the core that wrote it in the last frame.
    constexpr int line = 16;
    const bool streams = target.width * target.height > 1 << 17;
    const int before_line = static_cast<int>(-reinterpret_cast<std::uintptr_t>(to) / sizeof *to % line);
    const int begin = streams ? std::min(before_line, width) : 0;
    const int end = begin + (width - begin) / line * line;
    write_few(bytes.data(), begin, to, order);
    for (int x = begin; x < end; x += lanes) {
        const Int pixels = in_order(load(&bytes[x]), order);
        streams ? stream(to + x, pixels) : store(to + x, pixels);
    }
    write_few(bytes.data() + end, width - end, to + end, order);
}

}  // namespace pinhole::inline PINHOLE_ISA
