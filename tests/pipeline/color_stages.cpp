// From a normal to a pixel's bytes, on plain floats, against numbers worked on paper.
#include "light/shade.hpp"
#include "near.hpp"
#include "pipeline/blend.hpp"

namespace pinhole {
namespace {

template <class Channels>
Vec3 rgb_of(const Channels& color) {
    return {color.r, color.g, color.b};
}

constexpr int bytes_of(unsigned r, unsigned g, unsigned b, unsigned a) {
    return static_cast<int>(r | g << 8 | b << 16 | a << 24);
}

PlacedLight sun(const Vec3f& toward, const Color& color) {
    return {.color = color, .linear_color = {}, .toward = toward};
}

SurfacePoint shaded(const Point& normal, const Rgba& color, const Material& material, const Lighting& lighting) {
    SurfacePoint points[1]{};
    points[0].color = color, points[0].normal = normal, points[0].to_eye = {0, 0, -1};
    shade(points, material, lighting);
    return points[0];
}

}  // namespace

TEST_CASE("shade: the light is the ambient plus each lamp's color times n . l") {
    const Lighting lighting{
        .ambient = 0.2F,
        .lights = {sun({0, 0.8F, -0.6F}, {1, 0.5, 0}), sun({0, 0, -1}, {0, 0, 0.3F}), sun({0, 0, 1}, {1, 1, 1})}};
    CHECK(near(rgb_of(shaded({0, 0, -1}, {1, 1, 1, 1}, {}, lighting).color), {0.8, 0.5, 0.5}));
    CHECK(near(rgb_of(shaded({0, 0, -1}, {0.5, 1, 0.2F, 1}, {}, lighting).color), {0.4, 0.5, 0.1}));
}

TEST_CASE("shade: toon rounds n . l up to a band") {
    CHECK(in_bands(0.26F, 4) == 0.5);
    CHECK(in_bands(0.25F, 4) == 0.25);
    CHECK(in_bands(lambert({0, 0, 1}, {0, 0, -0.1F}), 4) == 0);
    CHECK(in_bands(1.0000001F, 4) == 1);
}

TEST_CASE("shade: a highlight is (n . half)^shininess, on the lit side only") {
    const Material glossy{.specular = 0.5, .shininess = 4};
    const Lighting lighting{.lights = {sun({0, 0.8F, -0.6F}, {1, 0.5, 0})}};
    // (n . half)^2 = (1 + 0.6) / 2
    const Rgb highlight = shaded({0, 0, -1}, {}, glossy, lighting).highlight;
    CHECK(highlight.r == doctest::Approx(0.32).epsilon(1e-4));
    CHECK(highlight.g == doctest::Approx(0.16).epsilon(1e-4));
    CHECK(shaded({0, -0.62F, -0.785F}, {}, glossy, lighting).highlight.r == 0);
}

TEST_CASE("texture: coordinates repeat, mirror or stop at the rim") {
    CHECK(wrapped(-0.25F, Wrap::repeat) == 0.75);
    CHECK(wrapped(3.25F, Wrap::mirror) == 0.75);
    CHECK(wrapped(-0.25F, Wrap::mirror) == 0.25);
    CHECK(wrapped(3.25F, Wrap::clamp) == 1);
}

TEST_CASE("texture: the mip level is log2 of the longer step in texels") {
    const Texture texture(Image(64, 16));
    const auto level_for = [&](const Uv& per_x, const Uv& per_y) {
        return mip_level({{}, per_x, per_y}, *texture.mipmaps());
    };
    CHECK(level_for({8.0F / 64, 0}, {0, 2.0F / 16}) == doctest::Approx(3).epsilon(0.002));
    CHECK(level_for({0, 0}, {3.0F / 64, 4.0F / 16}) == doctest::Approx(2.3219).epsilon(0.002));
    CHECK(level_for({0.001F, 0}, {0, 0.001F}) == 0);
    CHECK(level_for({50, 0}, {0, 50}) == 6);
}

TEST_CASE("texture: filtering mixes four texels, and two levels") {
    Image image(2, 2, {0, 0, 0, 255});
    image.at(0, 1) = {200, 100, 40, 255};
    const Texture texture(image);
    const auto red_at = [&](const Uv& uv, float level) {
        Trilinear at{};
        EightTexels texels{};
        locate_texels(uv, level, *texture.mipmaps(), at);
        fetch_texels(at, *texture.mipmaps(), texels);
        return std::lround(255 * mix_texels<true>(at, texels).r);
    };
    CHECK(near(rgb_of(nearest_texel({0.4F, 0.1F}, *texture.mipmaps())) * 255.0, {200, 100, 40}));
    CHECK(red_at({0.25, 0.25}, 0) == 200);
    CHECK(red_at({0.375, 0.5}, 0) == 75);
    CHECK(red_at({1, 0.25}, 0) == 100);
    CHECK(red_at({0.25, 0.25}, 1) == 50);
    CHECK(red_at({0.25, 0.25}, 0.5) == 125);
}

TEST_CASE("blend: a * face + (1 - a) * behind") {
    const Premultiplied face = premultiplied({1, 0, 0, 0.25}), glass = premultiplied({0, 0, 1, 0.5});
    CHECK(to_bytes(blend(face, premultiplied({0, 0, 1, 1})), true) == bytes_of(64, 0, 191, 255));
    // The alpha is 0.25 + 0.75 * 0.5, of which red has 0.25.
    CHECK(to_bytes(blend(face, glass), false) == bytes_of(102, 0, 153, 159));
    CHECK(to_bytes(blend(shadow_film(), premultiplied({0.8F, 0.4F, 0, 1})), true) == bytes_of(102, 51, 0, 255));
}

TEST_CASE("bytes: round(255 * color), clamped, and every byte comes back as itself") {
    CHECK(to_bytes({0.5, -1, 7, 0.1F}) == bytes_of(128, 0, 255, 26));
    CHECK(to_byte(NAN) == 0);
    for (unsigned level = 0; level < 256; ++level) {
        const int bytes = bytes_of(level, 255 - level, level, level);
        CHECK(to_bytes(from_bytes(bytes)) == bytes);
        CHECK(to_bytes(premultiplied_bytes(bytes, true), true) == bytes);
    }
}

TEST_CASE("samples: one that cannot be seen adds no color") {
    const int orange = bytes_of(255, 100, 0, 255), unseen = bytes_of(0, 0, 255, 0), navy = bytes_of(0, 0, 100, 255);
    CHECK(average_samples(unseen, orange, unseen, unseen) == bytes_of(255, 100, 0, 64));
    CHECK(average_samples(navy, orange, navy, navy) == bytes_of(64, 25, 75, 255));
    CHECK(average_opaque_samples(navy, orange, navy, navy) == bytes_of(64, 25, 75, 255));
}

}  // namespace pinhole
