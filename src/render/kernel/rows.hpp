// Finishes a tile a row at a time, within the fastest cache: shades it, blends over it, averages its samples and
// writes it to the picture, which is touched only this once.
#pragma once

#include "render/kernel/blended.hpp"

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
    const ImageView& target = frame.target;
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

inline void fill_with(ScanlineBytes& bytes, int value) {
    for (int x = 0; x < TileGrid::widest; x += lanes) store(&bytes[x], Int(value));
}

/// Leaves the pixels in the first scanline.
inline void average_scanlines(ScanlineBytes* bytes, int width, bool opaque) {
    for (int x = 0; x < width; x += lanes) {
        const std::array<Int, 4> s{load(&bytes[0][x]), load(&bytes[1][x]), load(&bytes[2][x]), load(&bytes[3][x])};
        store(&bytes[0][x],
              opaque ? average_opaque_samples(s[0], s[1], s[2], s[3]) : average_samples(s[0], s[1], s[2], s[3]));
    }
}

template <int samples>
void finish_rows(const Frame& frame, Tile& tile) {
    const int background = in_lane(to_bytes(to_rgba(frame.background)), 0);
    tile.faces.bytes[0] = background;
    ScanlineBytes empty_row;
    fill_with(empty_row, background);
    const bool blends = !tile.shadow.is_blank() || !tile.pieces_in(Layer::translucent).empty() ||
                        !tile.pieces_in(Layer::overlay).empty();
    const Rect touched = tile.surface.touched();

    std::array<ScanlineBytes, samples> bytes;
    PixelBatch batch;
    for (int y = 0; y < tile.rect.bottom - tile.rect.top; ++y) {
        batch.y = tile.rect.top + y;
        const bool has_faces = touched.top <= y && y < touched.bottom;
        if (!has_faces && !blends) {
            write_row(frame, tile.rect, batch.y, empty_row);
            continue;
        }
        for (ScanlineBytes& scanline : bytes) fill_with(scanline, background);
        if (has_faces) OpaqueRow<samples>(frame, tile, y, batch, bytes.data()).color();
        for (int sample = 0; blends && sample < samples; ++sample) {
            BlendedScanline(frame, tile, y * samples + sample, batch).blend_over(bytes[sample]);
        }
        if (samples == 4) average_scanlines(bytes.data(), tile.rect.right - tile.rect.left, frame.background.a >= 1);
        write_row(frame, tile.rect, batch.y, bytes[0]);
    }
    finish_streaming();
}

}  // namespace pinhole::inline PINHOLE_ISA
