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
        if (tile_.opaque_looks == 0) return;
        shade(faces_, tile_.column_centres.data(), left, right, bytes_[0].data());
        if (samples == 1) return;
        shade_other_samples(left, right);
        copy_to_later_samples(left, right);
    }

private:
    static constexpr int widest = TileGrid::widest;
    static_assert(widest == 1 << 8 && widest <= PixelBatch::capacity * lanes);

    PINHOLE_INLINE Int faces_at(int sample, int x) const { return load(faces_ + sample * Surface::stride + x); }

    void look_up_plain_colors(int sample, int left, int right) {
        const std::int32_t* colors = tile_.faces.bytes.data();
        const std::int32_t* faces = faces_ + sample * Surface::stride;
        std::int32_t* bytes = bytes_[sample].data();
        for (int x = left; x < right; x += lanes) {
            // Large faces mostly show one or two to a group.
            const Int face = load(faces + x);
            const Mask is_first = face == load_one(faces + x);
            if (all(is_first || face == load_one(faces + x + lanes - 1))) {
                store(bytes + x,
                      select(is_first, load_one(colors + faces[x]), load_one(colors + faces[x + lanes - 1])));
                continue;
            }
            for (int i = x; i < x + lanes; ++i) {
                int color = colors[faces[i]];
                asm("" : "+r"(color));  // plain loads and stores beat the gather that a compiler would make of them
                bytes[i] = color;
            }
        }
    }

    /// A face is shaded once for each pixel, and its color goes to all samples that show it.
    void copy_to_later_samples(int left, int right) {
        for (int x = left; x < right; x += lanes) {
            for (int sample = 1; sample < samples; ++sample) {
                Int color = load(&bytes_[sample][x]);
                for (int earlier = 0; earlier < sample; ++earlier) {
                    color = select(faces_at(earlier, x) == faces_at(sample, x), load(&bytes_[earlier][x]), color);
                }
                store(&bytes_[sample][x], color);
            }
        }
    }

    /// Only the pixels on an edge show a second face. They are listed first, so that they fill all lanes.
    void shade_other_samples(int left, int right) {
        std::array<std::int32_t, 3 * widest + 2 * lanes> listed;  // sample * widest + x
        int count = 0;
        for (int x = left; x < right; x += lanes) {
            for (int sample = 1; sample < samples; ++sample) {
                const Int face = faces_at(sample, x);
                Mask is_old = face == 0;
                for (int earlier = 0; earlier < sample; ++earlier) is_old = is_old || face == faces_at(earlier, x);
                append_lanes(!is_old, sample * widest + x, listed.data(), count);
            }
        }
        store(&listed[count], Int(0));
        for (int first = 0; first < count; first += widest)
            shade_listed(&listed[first], std::min(widest, count - first));
    }

    void shade_listed(const std::int32_t* listed, int count) {
        std::array<std::int32_t, widest + 2 * lanes> faces, colors;
        std::array<float, widest> centres;
        for (int i = 0; i < count; i += lanes) {
            const Int x = load(listed + i) & (widest - 1);
            const Int face = gather(faces_, (load(listed + i) >> 8) * Surface::stride + x);
            store(&faces[i], only_where(lanes_below(i, count), face));
            store(&centres[i], to_real(x) + tile_.column_centres[0]);
            store(&colors[i], Int(0));
        }
        faces[(count + lanes - 1) & -lanes] = 0;
        shade(faces.data(), centres.data(), 0, count, colors.data());
        for (int i = 0; i < count; ++i) {
            const bool is_plain = colors[i] == 0;
            if (!is_plain) bytes_[listed[i] >> 8][listed[i] & (widest - 1)] = colors[i];
        }
    }

    /// Shades those of a row of faces that are not plain, a look at a time. Face 0 must follow the row.
    void shade(const std::int32_t* faces, const float* centres, int left, int right, std::int32_t* colors) {
        const auto add = [&](int x, Mask wanted) {
            if (!any(wanted)) return;
            Pixels& pixels = batch_.add(faces + x, wanted && !(load(faces + x) == load(faces + x + 1)));
            pixels.wanted = wanted;
            pixels.x = x;
            pixels.centre_x = load(centres + x);
        };
        if (tile_.opaque_looks == 1 && !tile_.has_plain_faces) {
            for (int x = left; x < right; x += lanes) add(x, load(faces + x) > 0);
            return shade_batch(tile_.looks[0], colors);
        }
        std::array<std::int32_t, widest> waiting;
        for (int x = left; x < right; x += lanes) store(&waiting[x], gather(tile_.faces.look.data(), load(faces + x)));
        for (int first = left; first < right; first += lanes) {
            while (const unsigned rest = lane_bits(load(&waiting[first]) > Faces::plain)) {
                const int look = waiting[first + std::countr_zero(rest)];
                for (int x = first; x < right; x += lanes) {
                    const Mask wanted = load(&waiting[x]) == look;
                    store(&waiting[x], select(wanted, Int(Faces::plain), load(&waiting[x])));
                    add(x, wanted);
                }
                shade_batch(look, colors);
            }
        }
    }

    [[gnu::noinline]] void shade_batch(int look, std::int32_t* colors) {
        if (batch_.count == 0) return;
        batch_.look = look;
        shade_pixels(frame_, tile_, batch_);
        for (const Pixels& pixels : batch_)
            store_where(pixels.wanted, colors + pixels.x, to_opaque_bytes(pixels.color));
        batch_.clear();
    }

    const Frame& frame_;
    const Tile& tile_;
    const std::int32_t* faces_;
    PixelBatch& batch_;
    ScanlineBytes* bytes_;
};

}  // namespace pinhole::inline PINHOLE_ISA
