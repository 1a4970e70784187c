// Colors a scanline from the opaque faces that its samples show. A plain face has its color already. Any other is
// shaded now, once for each pixel that shows it.
#pragma once

#include "render/kernel/pixels.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The bytes of a scanline's samples.
struct alignas(64) ScanlineBytes : std::array<std::int32_t, TileGrid::widest> {};

/// What the steps that finish a row of a tile share.
struct RowJob {
    const Frame& frame;
    Tile& tile;
    PixelBatch& batch;
};

/// Pixels to be colored, from `left` to `right` in each array. Face 0 must follow the last.
struct PixelList {
    const std::int32_t* faces;
    const float* centres;
    std::int32_t* colors;
    int left, right;
};

[[gnu::noinline]] inline void shade_batch(const RowJob& job, int material, std::int32_t* colors) {
    PixelBatch& batch = job.batch;
    if (batch.count == 0) return;
    batch.call = material;
    shade_pixels(job.frame, job.tile, batch);
    if (!job.frame.calls[material].may_be_opaque) {
        for (const Pixels& pixels : batch) store_where(pixels.wanted, colors + pixels.x, to_opaque_bytes(pixels.color));
    } else {
        // Rounded as if it had been blended, as it is in a tile that does not assume that it is opaque.
        for (const Pixels& pixels : batch) {
            const Premultiplied color = premultiplied(pixels.color);
            store_where(pixels.wanted, colors + pixels.x, to_bytes(color, true));
            if (any(pixels.wanted && !is_opaque(color))) job.tile.assumed_wrongly = true;
        }
    }
    batch.clear();
}

PINHOLE_INLINE void add_to_batch(const PixelList& list, int x, Mask wanted, PixelBatch& batch) {
    if (!any(wanted)) return;
    const Mask ends_run = wanted && !(load(list.faces + x) == load(list.faces + x + 1));
    Pixels& pixels = batch.add(list.faces + x, ends_run);
    pixels.wanted = wanted;
    pixels.x = x;
    pixels.centre_x = load(list.centres + x);
}

/// Shades the pixels whose faces are not plain, in a batch for each material.
inline void shade_opaque(const RowJob& job, const PixelList& list) {
    static_assert(TileGrid::widest <= PixelBatch::capacity * lanes);
    const Tile& tile = job.tile;
    const int left = list.left, right = list.right;
    if (tile.opaque_materials == 1 && !tile.has_plain_faces) {
        for (int x = left; x < right; x += lanes) add_to_batch(list, x, load(list.faces + x) > 0, job.batch);
        return shade_batch(job, tile.materials[0], list.colors);
    }
    // A pixel that has been shaded counts as plain from then on.
    std::array<std::int32_t, TileGrid::widest> materials;
    for (int x = left; x < right; x += lanes)
        store(&materials[x], gather(tile.faces.material.data(), load(list.faces + x)));
    for (int first = left; first < right; first += lanes) {
        while (any(load(&materials[first]) > TileFaces::plain)) {
            const int material = materials[first + *lanes_of(load(&materials[first]) > TileFaces::plain)];
            for (int x = first; x < right; x += lanes) {
                const Mask wanted = load(&materials[x]) == material;
                store(&materials[x], select(wanted, Int(TileFaces::plain), load(&materials[x])));
                add_to_batch(list, x, wanted, job.batch);
            }
            shade_batch(job, material, list.colors);
        }
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
