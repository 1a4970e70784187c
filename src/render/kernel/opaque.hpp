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
        shade_first_samples(left, right);
        if (samples > 1) shade_other_samples(left, right);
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

    /// A face is shaded once for each pixel, and its color goes to all samples that show it.
    void shade_first_samples(int left, int right) {
        const auto write = [&](const Pixels& pixels) {
            const Int color = to_opaque_bytes(pixels.color);
            for (int sample = 0; sample < samples; ++sample) {
                std::int32_t* to = &bytes_[sample][pixels.x];
                store(to,
                      select(faces_at(sample, pixels.x) == pixels.face && (samples == 1 ? Mask(true) : pixels.wanted),
                             color, load(to)));
            }
        };
        for (int x = left; x < right; x += lanes)
            queue(faces_at(0, x), faces_[x], x, load(&tile_.column_centres[x]), write);
        shade_queued(write);
    }

    /// Only the pixels on an edge show a second face. They are listed first, so that they fill all lanes.
    void shade_other_samples(int left, int right) {
        std::array<std::int32_t, 3 * TileGrid::widest + 2 * lanes> listed;  // sample * widest + x
        int count = 0;
        for (int x = left; x < right; x += lanes) {
            for (int sample = 1; sample < samples; ++sample) {
                const Int face = faces_at(sample, x);
                Mask is_old = face == 0;
                for (int earlier = 0; earlier < sample; ++earlier) is_old = is_old || face == faces_at(earlier, x);
                append_lanes(!is_old, sample * TileGrid::widest + x, listed.data(), count);
            }
        }
        if (count == 0) return;
        store(&listed[count], Int(listed[0]));

        const auto write = [&](const Pixels& pixels) {
            const Int color = to_opaque_bytes(pixels.color);
            for (unsigned rest = lane_bits(pixels.wanted); rest != 0; rest &= rest - 1) {
                const int lane = std::countr_zero(rest);
                const int x = listed[pixels.x + lane] & (TileGrid::widest - 1);
                for (int sample = 1; sample < samples; ++sample) {
                    const int shows_it = faces_[sample * Surface::stride + x] == in_lane(pixels.face, lane) ? -1 : 0;
                    bytes_[sample][x] ^= (bytes_[sample][x] ^ in_lane(color, lane)) & shows_it;
                }
            }
        };
        static_assert(TileGrid::widest == 1 << 8);
        for (int i = 0; i < count; i += lanes) {
            const Int x = load(&listed[i]) & (TileGrid::widest - 1);
            const Int face = gather(faces_, (load(&listed[i]) >> 8) * Surface::stride + x);
            queue(face, in_lane(face, 0), i, to_real(x) + tile_.column_centres[0], write);
        }
        shade_queued(write);
    }

    template <class Write>
    PINHOLE_INLINE void add(int drawing, Int face, int only_face, Mask wanted, int x, Real centre_x,
                            const Write& write) {
        if (drawing == Faces::plain) return;
        if (drawing != batch_.drawing || batch_.count == PixelBatch::capacity) shade_queued(write);
        batch_.drawing = drawing;
        Pixels& pixels = batch_.groups[batch_.count++];
        pixels.face = face;
        pixels.only_face = only_face;
        pixels.x = x;
        pixels.centre_x = centre_x;
        if (samples > 1) pixels.wanted = wanted;
    }

    /// Queues the lanes whose faces are not plain, a drawing at a time. `first_face` is that of the first lane.
    template <class Write>
    PINHOLE_INLINE void queue(Int face, int first_face, int x, Real centre_x, const Write& write) {
        const std::int32_t* shaded_by = tile_.faces.shaded_by.data();
        if (all(face == first_face)) {
            if (first_face != 0) add(shaded_by[first_face], face, first_face, Mask(true), x, centre_x, write);
            return;
        }
        for (Mask waiting = face > 0; any(waiting);) {
            const int next = in_lane(face, std::countr_zero(lane_bits(waiting)));
            const Int shown = select(waiting, face, Int(next));
            if (tile_.has_one_look) return add(shaded_by[next], shown, 0, waiting, x, centre_x, write);
            const Mask wanted = waiting && gather(shaded_by, shown) == shaded_by[next];
            add(shaded_by[next], select(wanted, face, Int(next)), 0, wanted, x, centre_x, write);
            waiting = waiting && !wanted;
        }
    }

    template <class Write>
    [[gnu::noinline]] void shade_queued(const Write& write) {
        if (batch_.count == 0) return;
        shade_pixels(frame_, tile_, batch_);
        for (const Pixels& pixels : batch_) write(pixels);
        batch_.count = 0;
    }

    const Frame& frame_;
    const Tile& tile_;
    const std::int32_t* faces_;
    PixelBatch& batch_;
    ScanlineBytes* bytes_;
};

}  // namespace pinhole::inline PINHOLE_ISA
