// With four samples a row of pixels is four scanlines. A face is still shaded only once for each pixel, and its color
// goes to all the samples that show it.
#pragma once

#include "render/kernel/opaque.hpp"

namespace pinhole::inline PINHOLE_ISA {

/// The faces and the bytes of a row's four scanlines.
struct FourScanlines {
    const std::int32_t* first_faces;
    ScanlineBytes* bytes;
    int left, right;

    PINHOLE_INLINE Int faces(int sample, int x) const {
        return load(first_faces + sample * VisibilityBuffer::stride + x);
    }
};

/// Shades the samples of a list, each of which is there as `sample * widest + x`.
inline void shade_listed_samples(const RowJob& job, const FourScanlines& row, const std::int32_t* listed, int count) {
    constexpr int widest = TileGrid::widest;
    static_assert(widest == 1 << 8);
    std::array<std::int32_t, widest + 2 * lanes> faces, colors;
    std::array<float, widest> centres{};
    for (int i = 0; i < count; i += lanes) {
        const Int x = load(listed + i) & (widest - 1);
        const Int face = gather(row.first_faces, (load(listed + i) >> 8) * VisibilityBuffer::stride + x);
        store(&faces[i], only_where(lanes_below(i, count), face));
        store(&centres[i], to_real(x) + job.tile.column_centres[0]);
        store(&colors[i], Int(0));
    }
    faces[(count + lanes - 1) & -lanes] = 0;
    shade_opaque(job, {faces.data(), centres.data(), colors.data(), 0, count});
    for (int i = 0; i < count; ++i) {
        const bool is_plain = colors[i] == 0;
        if (!is_plain) row.bytes[listed[i] >> 8][listed[i] & (widest - 1)] = colors[i];
    }
}

/// For when the first scanline has been shaded. Only a pixel on an edge shows a second face, so those are listed first,
/// to fill all lanes.
inline void shade_later_samples(const RowJob& job, const FourScanlines& row) {
    constexpr int widest = TileGrid::widest;
    std::array<std::int32_t, 3 * widest + 2 * lanes> listed;
    int count = 0;
    for (int x = row.left; x < row.right; x += lanes) {
        for (int sample = 1; sample < 4; ++sample) {
            const Int face = row.faces(sample, x);
            Mask is_old = face == 0;
            for (int earlier = 0; earlier < sample; ++earlier) is_old = is_old || face == row.faces(earlier, x);
            append_lanes(!is_old, sample * widest + x, listed.data(), count);
        }
    }
    store(&listed[count], Int(0));
    for (int first = 0; first < count; first += widest)
        shade_listed_samples(job, row, &listed[first], std::min(widest, count - first));

    for (int x = row.left; x < row.right; x += lanes) {
        for (int sample = 1; sample < 4; ++sample) {
            Int color = load(&row.bytes[sample][x]);
            for (int earlier = 0; earlier < sample; ++earlier)
                color = select(row.faces(earlier, x) == row.faces(sample, x), load(&row.bytes[earlier][x]), color);
            store(&row.bytes[sample][x], color);
        }
    }
}

/// Leaves the pixels in the first scanline.
inline void average_scanlines(ScanlineBytes* bytes, int width, bool opaque) {
    for (int x = 0; x < width; x += lanes) {
        const std::array<Int, 4> s{load(&bytes[0][x]), load(&bytes[1][x]), load(&bytes[2][x]), load(&bytes[3][x])};
        store(&bytes[0][x],
              opaque ? average_opaque_samples(s[0], s[1], s[2], s[3]) : average_samples(s[0], s[1], s[2], s[3]));
    }
}

}  // namespace pinhole::inline PINHOLE_ISA
