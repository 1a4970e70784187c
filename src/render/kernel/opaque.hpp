// Colors one row of pixels from the faces that its samples show.
#pragma once

#include "render/kernel/pixels.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The bytes of a scanline's samples.
struct alignas(64) ScanlineBytes : std::array<std::int32_t, TileGrid::widest> {};

template <int samples>
class OpaqueRow {
public:
    /// `y` is within the tile. `bytes` has a scanline for each sample.
    OpaqueRow(const Frame& frame, const Tile& tile, int y, PixelBatch& batch, ScanlineBytes* bytes)
        : frame_(frame),
          tile_(tile),
          faces_(&tile.surface.face[y * samples * Surface::stride]),
          batch_(batch),
          bytes_(bytes) {}

    void color() {
        const int left = tile_.surface.touched().left;
        const int right = tile_.surface.touched().right;
        if (tile_.has_plain_faces) {
            for (int sample = 0; sample < samples; ++sample) look_up_plain_colors(sample, left, right);
        }
        if (!tile_.has_shaded_faces) return;
        for (int x = left; x < right; x += lanes) queue_shaded_pixels(x);
        shade_queued_pixels();
    }

private:
    PINHOLE_INLINE Int faces_at(int sample, int x) const { return load(faces_ + sample * Surface::stride + x); }

    void look_up_plain_colors(int sample, int left, int right) {
        const std::int32_t* colors = tile_.faces.bytes.data();
        const std::int32_t* faces = faces_ + sample * Surface::stride;
        std::int32_t* bytes = bytes_[sample].data();
        for (int x = left; x < right; x += most_lanes) {
            for (int i = x; i < x + most_lanes; ++i) {
                int color = colors[faces[i]];
                asm("" : "+r"(color));  // plain loads and stores beat the gather that a compiler would make of them
                bytes[i] = color;
            }
        }
    }

    /// A face is shaded once for each pixel, however many of its samples show it.
    PINHOLE_INLINE void queue_shaded_pixels(int x) {
        std::array<Int, samples> waiting;  // 0 where a sample has been seen to
        for (int sample = 0; sample < samples; ++sample) waiting[sample] = faces_at(sample, x);
        while (true) {
            Int face = waiting[samples - 1];
            for (int sample = samples - 2; sample >= 0; --sample)
                face = select(waiting[sample] > 0, waiting[sample], face);
            const unsigned unseen = lane_bits(face > 0);
            if (unseen == 0) return;

            const int first_face = in_lane(face, std::countr_zero(unseen));
            const int drawing = tile_.faces.shaded_by[first_face];
            const Int shown = select(face > 0, face, Int(first_face));
            const bool is_one_face = all(shown == first_face);
            Mask wanted(true);
            if (!is_one_face && !tile_.has_one_look) wanted = gather(tile_.faces.shaded_by.data(), shown) == drawing;
            if (drawing != FaceCorners::plain) {
                if (drawing != batch_.drawing || batch_.count == PixelBatch::capacity) shade_queued_pixels();
                batch_.drawing = drawing;
                Pixels& pixels = batch_.groups[batch_.count++];
                pixels.face = select(wanted, shown, Int(first_face));
                pixels.only_face = is_one_face ? first_face : 0;
                pixels.x = x;
            }
            if (samples == 1 && all(wanted)) return;
            for (Int& sample : waiting) sample = select(wanted && sample == face, Int(0), sample);
        }
    }

    void shade_queued_pixels() {
        if (batch_.count == 0) return;
        shade_pixels(frame_, tile_, batch_);
        for (const Pixels& pixels : batch_) {
            const Int color = to_opaque_bytes(pixels.color);
            for (int sample = 0; sample < samples; ++sample) {
                std::int32_t* to = &bytes_[sample][pixels.x];
                store(to, select(faces_at(sample, pixels.x) == pixels.face, color, load(to)));
            }
        }
        batch_.count = 0;
    }

    const Frame& frame_;
    const Tile& tile_;
    const std::int32_t* faces_;
    PixelBatch& batch_;
    ScanlineBytes* bytes_;
};

}  // namespace pinhole::inline PINHOLE_ISA
