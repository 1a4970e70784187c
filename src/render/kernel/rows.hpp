// Finishes a tile a row at a time, within the fastest cache: colors it, blends over it, averages its samples and
// writes it to the picture.
#pragma once

#include "render/kernel/blended.hpp"
#include "render/kernel/four_samples.hpp"
#include "render/kernel/write_row.hpp"

namespace pinhole::inline PINHOLE_ISA {

inline void fill_with(ScanlineBytes& bytes, int value) {
    for (int x = 0; x < TileGrid::widest; x += lanes) store(&bytes[x], Int(value));
}

/// `y` is within the tile. `bytes` has a scanline for each sample.
inline void color_opaque_row(const RowJob& job, int y, ScanlineBytes* bytes) {
    const Tile& tile = job.tile;
    const int samples = job.frame.grid.samples;
    const int left = tile.opaque.touched().left, right = tile.opaque.touched().right;
    const std::int32_t* faces = &tile.opaque.face[y * samples * VisibilityBuffer::stride];
    for (int sample = 0; tile.has_plain_faces && sample < samples; ++sample)
        look_up_runs(tile.faces.color.data(), faces + sample * VisibilityBuffer::stride, left, right,
                     bytes[sample].data());
    if (tile.opaque_materials == 0) return;
    shade_opaque(job, {faces, tile.column_centres.data(), bytes[0].data(), left, right});
    if (samples == 4) shade_later_samples(job, {faces, bytes, left, right});
}

inline void finish_rows(const Frame& frame, Tile& tile) {
    const int samples = frame.grid.samples;
    const int height = tile.rect.bottom - tile.rect.top;
    const bool blends = !tile.shadow.is_blank() || !tile.clusters_in(Layer::translucent).empty() ||
                        !tile.clusters_in(Layer::overlay).empty();
    // Rows that no opaque face has touched are read too, by what is blended over them.
    for (VisibilityBuffer* buffer : {&tile.opaque, &tile.shadow}) {
        if (!buffer->is_blank()) buffer->make_readable(height * samples);
    }
    const int background = in_lane(to_bytes(to_rgba(frame.output.background)), 0);
    tile.faces.color[0] = background;
    ScanlineBytes empty_row;
    fill_with(empty_row, background);

    std::array<ScanlineBytes, 4> bytes;
    PixelBatch batch;
    const RowJob job{frame, tile, batch};
    for (int y = 0; y < height && !tile.assumed_wrongly; ++y) {
        batch.y = tile.rect.top + y;
        const bool has_faces = tile.opaque.touched().top <= y && y < tile.opaque.touched().bottom;
        if (!has_faces && !blends) {
            write_row(frame, tile.rect, batch.y, empty_row);
            continue;
        }
        for (int sample = 0; sample < samples; ++sample) fill_with(bytes[sample], background);
        if (has_faces) color_opaque_row(job, y, bytes.data());
        for (int sample = 0; sample < samples; ++sample) {
            HEADING("sample", sample);
            TELL_AS(opaque_bytes, std::bit_cast<Pixel>(bytes[sample][0]));
            if (blends) blend_scanline(job, y * samples + sample, bytes[sample]);
            TELL_AS(sample_bytes, std::bit_cast<Pixel>(bytes[sample][0]));
        }
        if (samples == 4)
            average_scanlines(bytes.data(), tile.rect.right - tile.rect.left, frame.output.background.a >= 1);
        write_row(frame, tile.rect, batch.y, bytes[0]);
    }
    finish_streaming();
}

/// For a depth pass: a sink that makes each fragment opaque, unless it is a hole.
struct SolidFragments {
    static constexpr bool near_to_far = true;
    static constexpr bool takes_glass = false;

    PINHOLE_INLINE static Mask unhidden(const Fragments& at) { return at.shows; }

    PINHOLE_INLINE void add(const Fragments& at, const Premultiplied& color) const {
        Tile& tile = job.tile;
        const int sample = job.row * VisibilityBuffer::stride + at.x;
        const Mask is_solid = at.shows && levels_of(color).a > hole_alpha * 65535;
        const Mask shows = shows_over_opaque(job.frame, tile, at.face, at.nearness, sample, is_solid);
        store_where(shows, &tile.opaque.nearness[sample], at.nearness);
        store_where(shows, &tile.opaque.face[sample], Int(at.face));
    }

    const ScanlineJob& job;
    float hole_alpha;
};

/// Adds the faces that may have holes to those that have none.
inline void finish_depths(const Frame& frame, Tile& tile) {
    if (tile.clusters_in(Layer::translucent).empty()) return;
    const int height = tile.rect.bottom - tile.rect.top;
    tile.opaque.touch({0, 0, tile.rect.right - tile.rect.left, height}, 1);
    PixelBatch batch;
    for (int y = 0; y < height; ++y) {
        batch.y = tile.rect.top + y;
        const ScanlineJob job{{frame, tile, batch}, y, true, false};
        SolidFragments sink{job, frame.output.depths.value_or(DepthPass{}).hole_alpha};
        for_each_fragment(job, tile.translucent[y], sink);
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
