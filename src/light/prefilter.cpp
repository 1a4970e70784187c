// Blurs a sky by GGX's lobe, once for each level of roughness.
#include <algorithm>
#include <bit>
#include <numbers>

#include "geometry/parallel.hpp"
#include "light/lobes.hpp"
#include "light/sky.hpp"

namespace pinhole {
namespace {

/// A sky, then half as many cells a side, and so on down to 4 by 4.
using Pyramid = std::vector<Sky>;

/// The mean radiance under a lobe. A cell is taken whole where the lobe hardly changes across it, so each texel needs
/// only a few hundred of them.
class LobeSum {
public:
    LobeSum(const Pyramid& pyramid, const Vec3f& axis, float roughness)
        : pyramid_(pyramid), axis_(axis), a2_(alpha_squared_of(roughness)) {
        const int top = static_cast<int>(pyramid.size()) - 1;
        for (int i = 0; i < 16; ++i) add(top, i % 4, i / 4);
    }

    Vec3f radiance() const { return light_ * (1 / max(weight_, 1e-30F)); }

private:
    void add(int level, int x, int y) {
        const SkyCell& cell = pyramid_[level].at(x, y);
        const float cosine = dot(axis_, cell.toward);
        const float fine_enough = 0.3F * (min(2 - 2 * cosine, 0.6F) + min(4 * a2_, 0.2F));
        if (level > 0 && cosine > -0.5F && cell.solid_angle > fine_enough) {
            for (int i = 0; i < 4; ++i) add(level - 1, 2 * x + i % 2, 2 * y + i / 2);
        } else if (cosine > 0) {
            // The eye is taken to look along the normal, so h lies at half the angle to the cell.
            const float spread = 0.5F * (max(1 - cosine, 0.0F) + (1 + cosine) * a2_);
            const float weight = cosine * a2_ / (spread * spread);
            light_ = light_ + cell.light * weight;
            weight_ += cell.solid_angle * weight;
        }
    }

    const Pyramid& pyramid_;
    Vec3f axis_;
    float a2_;
    Vec3f light_{};
    float weight_ = 0;
};

std::int32_t shared_exponent_texel(const Vec3f& steps) {
    const float most = clamp(max(steps.x, max(steps.y, steps.z)), 1.0F, 511 * 0x1p31F);
    const int exponent = std::clamp((bits_of(most) >> 23) - 127 - 8, 0, 31);
    const auto part = [&](float value) {
        return truncate(clamp(value * from_bits((127 - exponent) << 23) + 0.5F, 0.0F, 511.0F));
    };
    return part(steps.x) | part(steps.y) << 9 | part(steps.z) << 18 | exponent << 27;
}

/// Each side of the square is folded in its middle, so past it lies the same side, mirrored.
void fill_border(EnvironmentMaps::Texels* first, int side, int stride) {
    const auto at = [&](int x, int y) -> EnvironmentMaps::Texels& { return first[y * stride + x]; };
    for (int i = 0; i < side; ++i) {
        at(-1, i) = at(0, side - 1 - i), at(side, i) = at(side - 1, side - 1 - i);
        at(i, -1) = at(side - 1 - i, 0), at(i, side) = at(side - 1 - i, side - 1);
    }
    at(-1, -1) = at(side - 1, side - 1), at(side, side) = at(0, 0);
    at(side, -1) = at(0, side - 1), at(-1, side) = at(side - 1, 0);
    for (int y = -1; y <= side; ++y) {
        for (int x = -1; x <= side; ++x) at(x, y).next_row = at(x, std::min(y + 1, side)).own;
    }
}

void fill_level(EnvironmentMaps& maps, int number, const Pyramid& pyramid) {
    const EnvironmentMaps::Level& level = maps.levels[number];
    const auto side = static_cast<int>(level.side);
    const float roughness = static_cast<float>(number) / (EnvironmentMaps::level_count - 1);
    for_each_index(side, 4, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < side; ++x) {
            const bool is_sharp = number == 0 && pyramid[0].at(x, y).solid_angle > 0;
            const Vec3f radiance =
                is_sharp ? pyramid[0].at(x, y).light * (1 / pyramid[0].at(x, y).solid_angle)
                         : LobeSum(pyramid, direction_of_cell(x, y, side), max(roughness, 0.1F)).radiance();
            maps.texels[level.first + y * level.stride + x] = {shared_exponent_texel(radiance * (1 / level.unit)), 0};
        }
    });
    fill_border(&maps.texels[level.first], side, level.stride);
}

}  // namespace

Sky halved(const Sky& sky) {
    Sky half{sky.side / 2, std::vector<SkyCell>(sky.cells.size() / 4)};
    for (int i = 0; i < half.side * half.side; ++i) {
        SkyCell& sum = half.cells[i];
        Vec3 toward{};
        for (int k = 0; k < 4; ++k) {
            const SkyCell& cell = sky.at(2 * (i % half.side) + k % 2, 2 * (i / half.side) + k / 2);
            sum.light = sum.light + cell.light;
            sum.solid_angle += cell.solid_angle;
            toward = toward + to_double(cell.toward) * (cell.brightness() + 1e-30);
        }
        sum.toward = to_float(unit(toward));
    }
    return half;
}

EnvironmentMaps prefilter(Sky sky) {
    const int side = sky.side;
    EnvironmentMaps maps{};
    maps.sun = take_sun(sky);
    Pyramid pyramid;
    pyramid.push_back(std::move(sky));
    while (pyramid.back().side > 4) pyramid.push_back(halved(pyramid.back()));
    float brightness = 0;
    for (const SkyCell& cell : pyramid.back().cells) brightness += cell.brightness();
    if (brightness < 1e-20F) return maps;

    // A texel then spans from a millionth of the mean radiance to a million times that.
    const float unit = brightness / (12 * std::numbers::pi_v<float>)*0x1p-20F;
    const int detail = std::min(side, 256);
    const std::array<int, EnvironmentMaps::level_count> sides{side, 3 * detail / 8, 3 * detail / 16, detail / 8, 16, 16,
                                                              24};
    int size = 0;
    for (int number = 0; number < EnvironmentMaps::level_count; ++number) {
        const int stride = sides[number] + 2;
        maps.levels[number] = {size + stride + 1, stride, static_cast<float>(sides[number]), unit};
        size += stride * stride;
    }
    maps.levels.back() = maps.levels[EnvironmentMaps::level_count - 1];
    maps.texels.reserve(size);
    for_each_index(EnvironmentMaps::level_count + 1, 1, [&](std::size_t job) {
        if (job < EnvironmentMaps::level_count) return fill_level(maps, static_cast<int>(job), pyramid);
        maps.patches = cut_into_patches(*std::ranges::find(pyramid, 32, &Sky::side), maps.sun);
    });
    return maps;
}

}  // namespace pinhole
