#include "ui/pixels.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace pinhole::view {
namespace {

/// What shows through a transparent background.
constexpr Color backdrop{0.25F, 0.26F, 0.3F};

std::ptrdiff_t bytes_per_row(const ImageView& view) {
    return view.bytes_per_row != 0 ? view.bytes_per_row : std::ptrdiff_t{4} * view.width;
}

Pixel* row_of(const ImageView& view, int y) {
    return reinterpret_cast<Pixel*>(static_cast<char*>(view.pixels) + y * bytes_per_row(view));
}

Pixel over(const Pixel& front, const Pixel& behind) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * front.a + b * (255 - front.a) + 127) / 255);
    };
    return {mix(front.r, behind.r), mix(front.g, behind.g), mix(front.b, behind.b), 255};
}

}  // namespace

ImageView part_of(const ImageView& whole, const Rect& area) {
    return {.pixels = row_of(whole, area.top) + area.left,
            .width = area.right - area.left,
            .height = area.bottom - area.top,
            .bytes_per_row = bytes_per_row(whole),
            .order = whole.order};
}

void copy_rows(const ImageView& from, const ImageView& to) {
    for (int y = 0; y < to.height; ++y) std::copy_n(row_of(from, y), to.width, row_of(to, y));
}

void lay_over(const Image& front, const ImageView& behind) {
    for (int y = 0; y < behind.height; ++y) {
        const Pixel* from = &front.at(0, y);
        Pixel* to = row_of(behind, y);
        for (int x = 0; x < behind.width; ++x) {
            if (from[x].a != 0) to[x] = from[x].a == 255 ? from[x] : over(from[x], to[x]);
        }
    }
}

void make_opaque(const ImageView& picture) {
    const auto byte = [](float channel) { return static_cast<std::uint8_t>(255 * channel); };
    Pixel behind{byte(backdrop.r), byte(backdrop.g), byte(backdrop.b), 255};
    if (picture.order == ChannelOrder::bgra) std::swap(behind.r, behind.b);
    for (int y = 0; y < picture.height; ++y) {
        for (Pixel& pixel : std::span(row_of(picture, y), picture.width)) {
            if (pixel.a != 255) pixel = pixel.a == 0 ? behind : over(pixel, behind);
        }
    }
}

void stretch(const Image& small, const ImageView& to) {
    const auto nearest = [](int at, int size, int of) { return (2 * at + 1) * of / (2 * size); };
    std::vector<int> columns(to.width);
    for (int x = 0; x < to.width; ++x) columns[x] = nearest(x, to.width, small.width());
    for (int y = 0; y < to.height; ++y) {
        const int row = nearest(y, to.height, small.height());
        if (y > 0 && row == nearest(y - 1, to.height, small.height())) {
            std::copy_n(row_of(to, y - 1), to.width, row_of(to, y));
        } else {
            std::ranges::transform(columns, row_of(to, y), [from = &small.at(0, row)](int x) { return from[x]; });
        }
    }
}

void draw_rim(const Image& mask, Pixel color, int reach, const ImageView& picture) {
    if (picture.order == ChannelOrder::bgra) std::swap(color.r, color.b);
    const auto surround = [&](int x, int y) {
        for (int row = std::max(0, y - reach); row <= std::min(picture.height - 1, y + reach); ++row) {
            for (int column = std::max(0, x - reach); column <= std::min(picture.width - 1, x + reach); ++column) {
                if (mask.at(column, row).a == 0) row_of(picture, row)[column] = color;
            }
        }
    };
    for (int y = 1; y + 1 < picture.height; ++y) {
        const Pixel *above = &mask.at(0, y - 1), *row = &mask.at(0, y), *below = &mask.at(0, y + 1);
        for (int x = 1; x + 1 < picture.width; ++x) {
            if (row[x].a != 0 && (row[x - 1].a & row[x + 1].a & above[x].a & below[x].a) == 0) surround(x, y);
        }
    }
}

}  // namespace pinhole::view
