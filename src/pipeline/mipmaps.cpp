#include "pipeline/mipmaps.hpp"

#include <algorithm>
#include <array>

#include "geometry/lazy.hpp"
#include "geometry/parallel.hpp"

namespace pinhole {
namespace {

using Level = Mipmaps::Level;
using Texels = Mipmaps::Texels;

int width_of(const Level& level) { return static_cast<int>(level.width); }
int height_of(const Level& level) { return static_cast<int>(level.height); }

/// The texels of the finer level that lie under one of the coarser, and how much of each does. An odd side has three.
struct Coverage {
    int first;
    std::array<std::uint64_t, 3> share;
};

Coverage coverage_of(int coarse_index, int fine_size) {
    const auto half = static_cast<std::uint64_t>(fine_size / 2);
    if (fine_size == 1) return {0, {1, 0, 0}};
    if (fine_size % 2 == 0) return {2 * coarse_index, {1, 1, 0}};
    return {2 * coarse_index, {half - coarse_index, half, static_cast<std::uint64_t>(coarse_index) + 1}};
}

/// Weighted by alpha, so that the color of a texel that cannot be seen does not bleed into its neighbours.
Pixel average(const Texels* fine, int stride, const Coverage& across, const Coverage& up) {
    std::uint64_t r = 0, g = 0, b = 0, seen = 0, alpha = 0, area = 0;
    for (int j = 0; j < 3 && up.share[j] > 0; ++j) {
        for (int i = 0; i < 3 && across.share[i] > 0; ++i) {
            const Pixel texel = fine[(up.first + j) * stride + across.first + i].own;
            const std::uint64_t share = up.share[j] * across.share[i];
            const std::uint64_t weight = share * (256 * texel.a + 1);
            r += weight * texel.r, g += weight * texel.g, b += weight * texel.b;
            seen += weight, alpha += share * texel.a, area += share;
        }
    }
    const auto mean = [](std::uint64_t sum, std::uint64_t total) {
        return static_cast<std::uint8_t>(std::int32_t(double(std::int64_t(sum)) / double(std::int64_t(total)) + 0.5));
    };
    return {mean(r, seen), mean(g, seen), mean(b, seen), mean(alpha, area)};
}

void shrink(Mipmaps& maps, const Level& fine, const Level& coarse) {
    for_each_index(height_of(coarse), 64, [&](std::size_t y) {
        const Coverage up = coverage_of(static_cast<int>(y), height_of(fine));
        Texels* row = &maps.texels[coarse.first + y * coarse.stride];
        for (int x = 0; x < width_of(coarse); ++x) {
            row[x].own = average(&maps.texels[fine.first], fine.stride, coverage_of(x, width_of(fine)), up);
        }
    });
}

void fill_border(Mipmaps& maps, const Level& level) {
    const int width = width_of(level);
    const int height = height_of(level);
    const auto row = [&](int y) { return &maps.texels[level.first + y * level.stride]; };
    const bool repeats_u = maps.wrap_u == Wrap::repeat;
    const bool repeats_v = maps.wrap_v == Wrap::repeat;
    for (int y = 0; y < height; ++y) {
        row(y)[-1] = row(y)[repeats_u ? width - 1 : 0];
        row(y)[width] = row(y)[repeats_u ? 0 : width - 1];
    }
    std::copy_n(row(repeats_v ? height - 1 : 0) - 1, level.stride, row(-1) - 1);
    std::copy_n(row(repeats_v ? 0 : height - 1) - 1, level.stride, row(height) - 1);
}

void pair_with_above(Mipmaps& maps, const Level& level) {
    Texels* corner = &maps.texels[level.first - level.stride - 1];
    for_each_index(static_cast<std::size_t>(height_of(level) + 1) * level.stride, 1 << 16,
                   [&](std::size_t i) { corner[i].above = corner[i + level.stride].own; });
}

Mipmaps build_mipmaps(const Image& image, Wrap wrap_u, Wrap wrap_v) {
    if (image.pixels().empty()) throw Error("a texture needs an image with pixels");
    Mipmaps maps{.levels = {}, .texels = {}, .wrap_u = wrap_u, .wrap_v = wrap_v};
    int size = 0;
    for (int w = image.width(), h = image.height();; w = std::max(1, w / 2), h = std::max(1, h / 2)) {
        maps.levels.push_back({size + w + 3, w + 2, static_cast<float>(w), static_cast<float>(h)});
        size += (w + 2) * (h + 2);
        if (w == 1 && h == 1) break;
    }
    maps.texels.reserve(size);
    const Level& full = maps.levels[0];
    for (int y = 0; y < image.height(); ++y) {
        const Pixel* row = &image.at(0, image.height() - 1 - y);
        std::transform(row, row + image.width(), &maps.texels[full.first + y * full.stride], [](Pixel texel) {
            return Texels{texel, {}};
        });
    }
    maps.opaque = std::ranges::all_of(image.pixels(), [](Pixel texel) { return texel.a == 255; });
    for (std::size_t i = 0; i < maps.levels.size(); ++i) {
        if (i > 0) shrink(maps, maps.levels[i - 1], maps.levels[i]);
        fill_border(maps, maps.levels[i]);
        pair_with_above(maps, maps.levels[i]);
    }
    maps.levels.push_back(maps.levels.back());
    return maps;
}

}  // namespace

struct TextureStore {
    std::function<Mipmaps()> make;
    Lazy<Mipmaps> mipmaps;
};

Texture::Texture(const Image& image, Wrap wrap_u, Wrap wrap_v) : store_(std::make_shared<TextureStore>()) {
    store_->mipmaps.get([&] { return build_mipmaps(image, wrap_u, wrap_v); });
}

Texture Texture::deferred(std::function<Image()> make, Wrap wrap_u, Wrap wrap_v) {
    Texture texture;
    texture.store_ = std::make_shared<TextureStore>();
    texture.store_->make = [=, make = std::move(make)] { return build_mipmaps(make(), wrap_u, wrap_v); };
    return texture;
}

const Mipmaps& Texture::made_mipmaps() const { return store_->mipmaps.get(store_->make); }

}  // namespace pinhole
