// Cuts a sky into patches for occlusion, so that each is small where the sky is bright.
#include <algorithm>
#include <numbers>

#include "geometry/vector.hpp"
#include "light/sky.hpp"

namespace pinhole {
namespace {

constexpr std::size_t patch_count = 56;

struct WeighedCell {
    Vec3 toward, light;
    double solid_angle, weight;
};

/// Some of a sky's cells.
struct Region {
    std::span<WeighedCell> cells;
    Vec3 mean{}, scatter{};  ///< `scatter` is the weighted sum of squares about the mean, along each axis.

    explicit Region(std::span<WeighedCell> own) : cells(own) {
        double weight = 0;
        for (const WeighedCell& cell : cells) mean = mean + cell.toward * cell.weight, weight += cell.weight;
        mean = mean * (1 / weight);
        for (const WeighedCell& cell : cells) {
            const Vec3 off = cell.toward - mean;
            scatter = scatter + Vec3{off.x * off.x, off.y * off.y, off.z * off.z} * cell.weight;
        }
    }

    double error() const { return cells.size() > 1 ? scatter.x + scatter.y + scatter.z : 0; }
};

Color as_color(const Vec3& light) {
    return {static_cast<float>(light.x), static_cast<float>(light.y), static_cast<float>(light.z)};
}

}  // namespace

std::optional<EnvironmentMaps::Sun> take_sun(Sky& sky) {
    double whole = 0;
    for (const SkyCell& cell : sky.cells) whole += cell.brightness();
    const auto radiance_of = [](const SkyCell& cell) { return cell.brightness() / std::max(cell.solid_angle, 1e-9F); };
    const Vec3f brightest = std::ranges::max_element(sky.cells, {}, radiance_of)->toward;
    // The sky keeps up to ten times its mean, for the glow around the sun.
    const auto share_of_sun = [&](const SkyCell& cell) {
        constexpr float within_4_degrees = 0.9976F;
        const double kept = 10 * whole / (4 * std::numbers::pi);
        const bool is_in_it = dot(cell.toward, brightest) > within_4_degrees && radiance_of(cell) > kept;
        return is_in_it ? 1 - kept / radiance_of(cell) : 0;
    };
    Vec3 light{}, toward{};
    for (const SkyCell& cell : sky.cells) {
        light = light + to_double(cell.light) * share_of_sun(cell);
        toward = toward + to_double(cell.toward) * (cell.brightness() * share_of_sun(cell));
    }
    if (light.x + light.y + light.z <= 0.05 * whole) return std::nullopt;
    for (SkyCell& cell : sky.cells) cell.light = cell.light * static_cast<float>(1 - share_of_sun(cell));
    return EnvironmentMaps::Sun{to_float(unit(toward)), as_color(light * (1 / std::numbers::pi))};
}

/// The region whose light lies furthest from its middle is cut in two, again and again.
std::vector<EnvironmentMaps::Patch> cut_into_patches(const Sky& sky, const std::optional<EnvironmentMaps::Sun>& sun) {
    double brightness = 0;
    for (const SkyCell& cell : sky.cells) brightness += cell.brightness();
    std::vector<WeighedCell> cells;
    for (const SkyCell& cell : sky.cells) {
        // The dim parts count for more than their light, as a surface that is turned from the bright ones has no other.
        const double weight = cell.brightness() / brightness + 0.02 * cell.solid_angle + 1e-12;
        cells.push_back({to_double(cell.toward), to_double(cell.light) * (1 / brightness), cell.solid_angle, weight});
    }

    std::vector<Region> regions{Region(cells)};
    while (regions.size() < patch_count) {
        Region& worst = *std::ranges::max_element(regions, {}, &Region::error);
        const Vec3 scatter = worst.scatter;
        const auto axis = scatter.x >= std::max(scatter.y, scatter.z) ? &Vec3::x
                          : scatter.y >= scatter.z                    ? &Vec3::y
                                                                      : &Vec3::z;
        const auto is_low = [&](const WeighedCell& cell) { return cell.toward.*axis < worst.mean.*axis; };
        const std::span<WeighedCell> whole = worst.cells;
        const std::size_t low = std::stable_partition(whole.begin(), whole.end(), is_low) - whole.begin();
        const std::size_t cut = std::clamp<std::size_t>(low, 1, whole.size() - 1);
        worst = Region(whole.first(cut));
        regions.emplace_back(whole.subspan(cut));
    }

    std::vector<EnvironmentMaps::Patch> patches;
    for (const Region& region : regions) {
        const Vec3 toward = unit(region.mean);
        Vec3 light{}, on_blocker{};
        double solid_angle = 0;
        for (const WeighedCell& cell : region.cells) light = light + cell.light, solid_angle += cell.solid_angle;
        for (const WeighedCell& cell : cells)
            on_blocker = on_blocker + cell.light * std::max(-dot(cell.toward, toward), 0.0);
        if (sun) {
            const double on_it = std::numbers::pi * std::max(-dot(toward, sun->toward), 0.0) / brightness;
            on_blocker = on_blocker + Vec3{sun->color.r, sun->color.g, sun->color.b} * on_it;
        }
        patches.push_back({to_float(toward), as_color(light), as_color(on_blocker * (solid_angle / std::numbers::pi))});
    }
    return patches;
}

}  // namespace pinhole
