#include "image/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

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

/// What `average` comes to where all four texels are opaque and count alike, in a form that a compiler can vectorise.
void average_fours(const Texels* lower, const Texels* upper, Texels* coarse, std::size_t count) {
    constexpr std::uint32_t every_other = 0x00ff00ff;
    for (std::size_t x = 0; x < count; ++x) {
        std::uint32_t even = 0x00020002, odd = 0x00020002;
        for (const Texels* texel : {&lower[2 * x], &lower[2 * x + 1], &upper[2 * x], &upper[2 * x + 1]}) {
            even += std::bit_cast<std::uint32_t>(texel->own) & every_other;
            odd += std::bit_cast<std::uint32_t>(texel->own) >> 8 & every_other;
        }
        coarse[x].own = std::bit_cast<Pixel>((even >> 2 & every_other) | (odd >> 2 & every_other) << 8);
    }
}

void shrink(Mipmaps& maps, const Level& fine, const Level& coarse) {
    const bool in_fours = maps.opaque && width_of(fine) % 2 == 0 && height_of(fine) % 2 == 0;
    for_each_index(height_of(coarse), 64, [&](std::size_t y) {
        const Coverage up = coverage_of(static_cast<int>(y), height_of(fine));
        Texels* row = &maps.texels[coarse.first + y * coarse.stride];
        const Texels* lower = &maps.texels[fine.first + up.first * fine.stride];
        if (in_fours) return average_fours(lower, lower + fine.stride, row, width_of(coarse));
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

Image opaque_image_of(const Mipmaps& maps) {
    const Level& full = maps.levels[0];
    Image image(width_of(full), height_of(full));
    for (int y = 0; y < image.height(); ++y) {
        const Texels* row = &maps.texels[full.first + (image.height() - 1 - y) * full.stride];
        for (int x = 0; x < image.width(); ++x) image.at(x, y) = {row[x].own.r, row[x].own.g, row[x].own.b, 255};
    }
    return image;
}

}  // namespace

struct TextureStore {
    std::function<Mipmaps()> make;
    Lazy<Mipmaps> mipmaps, opaque_twin;
    std::atomic<const Mipmaps*> without_alpha = nullptr;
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

const Mipmaps& without_alpha(const Texture& texture) {
    TextureStore& store = *texture.store();
    if (const Mipmaps* known = store.without_alpha) return *known;
    const Mipmaps& own = *texture.mipmaps();
    const auto make_twin = [&] { return build_mipmaps(opaque_image_of(own), own.wrap_u, own.wrap_v); };
    return *(store.without_alpha = own.opaque ? &own : &store.opaque_twin.get(make_twin));
}

bool is_loaded(const Texture& texture) { return texture.store()->without_alpha != nullptr; }

}  // namespace pinhole
