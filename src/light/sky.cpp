// Where environments come from: a color, the studio, or a panorama.
#include "light/sky.hpp"

#include <algorithm>
#include <numbers>

#include "geometry/angle.hpp"
#include "geometry/lazy.hpp"
#include "geometry/parallel.hpp"
#include "image/image_size.hpp"
#include "light/octahedron.hpp"
#include "light/srgb.hpp"
#include "pinhole/environment.hpp"
#include "pipeline/surface_point.hpp"

namespace pinhole {
namespace {

Vec3f middle_on_octahedron(int x, int y, int side) {
    const float step = 2.0F / static_cast<float>(side);
    return on_octahedron({(static_cast<float>(x) + 0.5F) * step - 1, (static_cast<float>(y) + 0.5F) * step - 1});
}

template <class RadianceOf>
Sky sky_of(int side, const RadianceOf& radiance_of) {
    Sky sky{side, std::vector<SkyCell>(static_cast<std::size_t>(side) * side)};
    for_each_index(sky.cells.size(), 4096, [&](std::size_t i) {
        const Vec3f point = middle_on_octahedron(static_cast<int>(i) % side, static_cast<int>(i) / side, side);
        const float distance = sqrt(dot(point, point));
        const float solid_angle = 4 / (static_cast<float>(sky.cells.size()) * distance * distance * distance);
        const Vec3f toward = point * (1 / distance);
        sky.cells[i] = {radiance_of(toward) * solid_angle, toward, solid_angle};
    });
    return sky;
}

/// A photographer's soft box: a glowing rectangle with a soft edge. Its sizes are tangents of half its angles.
struct SoftBox {
    Vec3f toward, right, up;
    float half_width, half_height, radiance;

    static SoftBox facing(const Vec3& toward, float half_width, float half_height, float radiance) {
        const Viewpoint axes = viewpoint_along({}, unit(toward), {0, 1, 0});
        return {to_float(axes.forward), to_float(axes.right), to_float(axes.up), half_width, half_height, radiance};
    }

    float seen_in(const Vec3f& direction) const {
        const float ahead = dot(direction, toward);
        if (ahead <= 0.1F) return 0;
        const auto inside = [&](const Vec3f& axis, float half) {
            const float t = clamp((half - abs(dot(direction, axis)) / ahead) * 8 + 0.5F, 0.0F, 1.0F);
            return t * t * (3 - 2 * t);
        };
        return radiance * inside(right, half_width) * inside(up, half_height);
    }
};

}  // namespace

Vec3f direction_of_cell(int x, int y, int side) { return normalized(middle_on_octahedron(x, y, side)); }

Sky even_sky(const Vec3f& radiance) {
    return sky_of(32, [&](const Vec3f& /*direction*/) { return radiance; });
}

/// A gray room with four soft boxes. A white box in it is brightest on top, a step darker toward z, another toward x
/// and darkest below, so from any side its faces differ, and none is as white as paper.
Sky studio_sky() {
    const std::array boxes{SoftBox::facing({-0.30, 0.62, 0.72}, 0.36F, 0.30F, 4.2F),
                           SoftBox::facing({0.22, 0.52, -0.82}, 0.42F, 0.26F, 3.4F),
                           SoftBox::facing({0.93, 0.28, 0.22}, 0.10F, 0.42F, 1.9F),
                           SoftBox::facing({-0.95, 0.22, -0.22}, 0.10F, 0.42F, 1.5F)};
    return sky_of(128, [&](const Vec3f& direction) {
        const float y = direction.y;
        float radiance = y > 0 ? 0.22F + 0.16F * y : 0.22F + 0.12F * min(-6 * y, 1.0F);
        for (const SoftBox& box : boxes) radiance += box.seen_in(direction);
        return Vec3f{radiance, radiance, radiance};
    });
}

/// Each pixel's light goes to the cell that it falls in, so none is lost, however small and bright a sun is. A small
/// panorama's pixels are split first, so that each cell gets several.
Sky panorama_sky(std::span<const Vec3f> radiance, int width, int height) {
    const int side = width >= 2048 ? 512 : width >= 256 ? 256 : 64;
    const int columns = width * ((4 * side - 1) / width + 1), rows = height * ((2 * side - 1) / height + 1);
    std::vector<Vec2f> around(columns);
    for (int x = 0; x < columns; ++x) {
        const SineCosine angle = sine_cosine(360 * ((x + 0.5) / columns - 0.5));
        around[x] = {static_cast<float>(angle.cosine), static_cast<float>(angle.sine)};
    }
    Sky sky{side, std::vector<SkyCell>(static_cast<std::size_t>(side) * side)};
    const double pixel_angle = 2 * std::numbers::pi * std::numbers::pi / columns / rows;
    // The left and right halves of a panorama, where z < 0 and z > 0, fall into different halves of the square.
    for_each_index(2, 1, [&](std::size_t half) {
        const int first = half == 0 ? 0 : columns / 2, end = half == 0 ? columns / 2 : columns;
        const int first_row = static_cast<int>(half) * side / 2;
        for (int y = 0; y < rows; ++y) {
            const SineCosine down = sine_cosine(180 * (y + 0.5) / rows);
            const auto level = static_cast<float>(down.sine), solid_angle = static_cast<float>(down.sine * pixel_angle);
            const Vec3f* row = &radiance[static_cast<std::size_t>(y / (rows / height)) * width];
            for (int x = first; x < end; ++x) {
                const Vec2f at = on_square({level * around[x].x, static_cast<float>(down.cosine), level * around[x].y});
                const auto cell_of = [&](float place) {
                    return truncate((place + 1) * (0.5F * static_cast<float>(side)));
                };
                const int cell_row = std::clamp(cell_of(at.y), first_row, first_row + side / 2 - 1);
                SkyCell& cell = sky.cells[static_cast<std::size_t>(cell_row) * side + min(cell_of(at.x), side - 1)];
                cell.light = cell.light + row[x / (columns / width)] * solid_angle;
                cell.solid_angle += solid_angle;
            }
        }
    });
    for (int i = 0; i < side * side; ++i) sky.cells[i].toward = direction_of_cell(i % side, i / side, side);
    return sky;
}

Environment::Environment(const Color& color) {
    if (!(color.r >= 0 && color.g >= 0 && color.b >= 0 && color.r + color.g + color.b < 1e6F))
        throw Error("an environment's color must be numbers of 0 or more");
    const StandardFloatMode mode;
    const Rgb radiance = decode_bright_srgb(color);
    maps_ = std::make_shared<const EnvironmentMaps>(prefilter(even_sky({radiance.r, radiance.g, radiance.b})));
}

Environment::Environment(std::span<const Vec3f> radiance, int width, int height) {
    check_image_size(width, height);
    if (radiance.size() != static_cast<std::size_t>(width) * height)
        throw Error("a panorama needs width x height pixels");
    const auto is_light = [](const Vec3f& p) { return p.x >= 0 && p.y >= 0 && p.z >= 0 && p.x + p.y + p.z < 1e15F; };
    if (!std::ranges::all_of(radiance, is_light))
        throw Error("a panorama's light must be from 0 to 1e15 at each pixel");
    const StandardFloatMode mode;
    maps_ = std::make_shared<const EnvironmentMaps>(prefilter(panorama_sky(radiance, width, height)));
}

const EnvironmentMaps* Environment::maps() const {
    static Lazy<EnvironmentMaps> studio;
    const EnvironmentMaps& maps = maps_ ? *maps_ : studio.get([] { return prefilter(studio_sky()); });
    return maps.patches.empty() ? nullptr : &maps;
}

}  // namespace pinhole
