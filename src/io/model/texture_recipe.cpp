#include "io/model/texture_recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "geometry/vector.hpp"
#include "io/image/decode.hpp"

namespace pinhole::model {
namespace {

/// A file that is missing is white.
Image image_in(const std::shared_ptr<const PictureFile>& file, const std::string& place) {
    try {
        return file ? decode_image(file->bytes) : Image(1, 1, {255, 255, 255, 255});
    } catch (const Error& error) {
        throw Error(fmt::format("{}the texture \"{}\": {}", place, file->name, error.what()));
    }
}

/// As fine as the finer of the two along each side. A wide strip and a tall one would make a vast picture so, and
/// get a coarser one.
template <class Mix>
Image mixed(const Image& a, const Image& b, const Mix& mix) {
    const std::size_t most_texels = std::max(std::size_t{1} << 20, 4 * (a.pixels().size() + b.pixels().size()));
    int width = std::max(a.width(), b.width()), height = std::max(a.height(), b.height());
    while (static_cast<std::size_t>(width) * height > most_texels) (width > height ? width : height) /= 2;
    Image result(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto texel = [&](const Image& from) {
                return from.at(x * from.width() / width, y * from.height() / height);
            };
            result.at(x, y) = mix(texel(a), texel(b));
        }
    }
    return result;
}

Image masked(const Image& image, const Image& mask) {
    const bool has_alpha = std::ranges::any_of(mask.pixels(), [](Pixel pixel) { return pixel.a < 255; });
    return mixed(image, mask, [&](Pixel color, Pixel cover) {
        return Pixel{color.r, color.g, color.b, has_alpha ? cover.a : cover.g};
    });
}

std::uint8_t nearest_byte(double value) { return static_cast<std::uint8_t>(static_cast<int>(value * 2 + 1) / 2); }

/// Most normals point out of the surface, which is blue.
bool holds_normals(const Image& image) {
    const std::size_t blue =
        std::ranges::count_if(image.pixels(), [](Pixel p) { return p.b > 160 && 2 * p.b > p.r + p.g + 64; });
    return 2 * blue > image.pixels().size();
}

/// White stands a hundredth of the picture's size above black.
Image normals_of_heights(const Image& heights, Wrap wrap_u, Wrap wrap_v) {
    const int width = heights.width(), height = heights.height();
    const auto within = [](int at, int size, Wrap wrap) {
        return wrap == Wrap::repeat ? (at + size) % size : std::clamp(at, 0, size - 1);
    };
    const auto at = [&](int x, int y) {
        return heights.at(within(x, width, wrap_u), within(y, height, wrap_v)).g / 25500.0;
    };
    Image normals(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double rise_to_right = (at(x + 1, y) - at(x - 1, y)) * width / 2;
            const double rise_to_top = (at(x, y - 1) - at(x, y + 1)) * height / 2;
            const Vec3 n = (unit({-rise_to_right, -rise_to_top, 1}) + Vec3{1, 1, 1}) * 127.5;
            normals.at(x, y) = {nearest_byte(n.x), nearest_byte(n.y), nearest_byte(n.z), 255};
        }
    }
    return normals;
}

}  // namespace

Image make_image(const TextureRecipe& recipe, const std::string& place) {
    Image image = image_in(recipe.first, place);
    switch (recipe.blend) {
        case Blend::plain: break;
        case Blend::color:
            if (recipe.second && recipe.second != recipe.first) image = masked(image, image_in(recipe.second, place));
            break;
        case Blend::smoothness_metallic:
            for (Pixel& p : image.pixels()) p.g = 255 - p.g;
            [[fallthrough]];
        case Blend::roughness_metallic:
            return mixed(image, image_in(recipe.second, place), [](Pixel rough, Pixel metal) {
                return Pixel{255, rough.g, metal.b, 255};
            });
        case Blend::glossiness:
            for (Pixel& p : image.pixels()) p = {255, nearest_byte(255 - double{recipe.factor} * p.a), 255, 255};
            break;
        case Blend::bump:
            if (!holds_normals(image)) image = normals_of_heights(image, recipe.wrap_u, recipe.wrap_v);
            break;
    }
    return image;
}

}  // namespace pinhole::model
