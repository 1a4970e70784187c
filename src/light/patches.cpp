// Cuts a sky into patches for occlusion, so that each is small where the sky is bright. A sun gets one of its own.
#include <algorithm>

#include "geometry/vector.hpp"
#include "light/sky.hpp"

namespace pinhole {
namespace {

constexpr std::size_t patch_count = 48;

struct WeighedCell {
    Vec3 toward, light;
    double weight;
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

}  // namespace

/// The region whose light lies furthest from its middle is cut in two, again and again.
std::vector<EnvironmentMaps::Patch> cut_into_patches(const Sky& sky) {
    double brightness = 0;
    for (const SkyCell& cell : sky.cells) brightness += cell.brightness();
    std::vector<WeighedCell> cells;
    for (const SkyCell& cell : sky.cells) {
        // The dim parts count for more than their light, as a surface that is turned from the bright ones has no other.
        const double weight = cell.brightness() / brightness + 0.02 * cell.solid_angle + 1e-12;
        cells.push_back({to_double(cell.toward), to_double(cell.light) * (1 / brightness), weight});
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
        Vec3 light{};
        for (const WeighedCell& cell : region.cells) light = light + cell.light;
        const bool is_sun = light.x + light.y + light.z > 0.08 && length(region.mean) > 0.99;
        const Vec3f color = to_float(light);
        patches.push_back({to_float(unit(region.mean)), {color.x, color.y, color.z}, is_sun});
    }
    return patches;
}

}  // namespace pinhole
