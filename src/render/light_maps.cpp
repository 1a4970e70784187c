#include "render/light_maps.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "geometry/parallel.hpp"
#include "geometry/threads.hpp"
#include "light/environment_maps.hpp"
#include "render/lights.hpp"
#include "render/prepare.hpp"
#include "render/shading_plan.hpp"

namespace pinhole {
namespace {

/// Texels a side. A patch of sky is wide, so a sharp shadow of it would be wrong.
constexpr int soft_side = 96;

int sharp_side(const ImageSettings& image) { return std::max(image.width, image.height) > 2048 ? 2048 : 1024; }

bool is_same_view(const LightView& a, const LightView& b) {
    const auto numbers = [](const LightView& of) {
        const Lens& lens = of.view.lens;
        return std::tuple(std::bit_cast<std::array<double, 12>>(of.view.from), lens.focal, lens.scale.x, lens.near,
                          lens.perspective, of.side, of.casters.size());
    };
    return numbers(a) == numbers(b);
}

void copy_depths(const Tile& tile, int side, float* map) {
    const Rect touched = tile.opaque.touched();
    const int width = tile.rect.right - tile.rect.left;
    for (int y = 0; y < tile.rect.bottom - tile.rect.top; ++y) {
        float* row = map + static_cast<std::ptrdiff_t>(tile.rect.top + y) * stride_for(side) + tile.rect.left;
        if (touched.top <= y && y < touched.bottom) {
            std::copy_n(&tile.opaque.nearness[static_cast<std::size_t>(y) * VisibilityBuffer::stride], width, row);
        } else {
            std::fill_n(row, width, infinitely_far);
        }
    }
}

}  // namespace

bool LightMaps::casters_have_changed(const Scene& scene) {
    std::vector<CasterState> states;
    states.reserve(casters_.size());
    for (const PlacedMesh& caster : casters_) {
        const Object& object = scene.objects[caster.object];
        const Mesh& mesh = caster.part == 0 ? object.mesh : object.parts[caster.part - 1].mesh;
        const Material& material = *caster.material;
        if (mesh.store() != caster.mesh || material.fragment_shader) {
            states_.clear();
            return true;
        }
        states.push_back({mesh,
                          material.texture,
                          material.transmission_texture,
                          std::bit_cast<std::array<double, 12>>(caster.transform),
                          {material.color.a * material.opacity, material.alpha_cutoff, material.filter, material.cull,
                           material.front, material.shading, lets_light_through(material)}});
    }
    return std::exchange(states_, states) != states;
}

void LightMaps::draw_map(Map& map, const Kernel& kernel, int threads, float time, Pass& pass) {
    const int side = map.wanted.side;
    Frame& frame = pass.frame;
    frame.view = map.wanted.view;
    frame.time = time;
    prepare_casters(map.wanted.casters, {0, 0, side, side}, threads, kernel, frame);

    const auto has_none = [&](const ThreadList& list) {
        return std::ranges::all_of(std::span(list.bins).first(frame.tiles.count()), &std::vector<BinnedCluster>::empty);
    };
    map.is_empty = std::ranges::all_of(frame.calls.threads, has_none);
    if (!map.is_empty) {
        float* nearness = map.nearness.reserve(static_cast<std::size_t>(side) * stride_for(side));
        pass.painter.paint(frame, kernel, threads, [&](const Tile& tile) { copy_depths(tile, side, nearness); });
    }
    map.is_drawn = true;
}

/// All threads draw each large map together. The small ones are dealt out whole.
void LightMaps::draw_maps(std::span<const LightView> views, const Kernel& kernel, float time) {
    const int threads = threads_at_hand();
    while (static_cast<int>(passes_.size()) < threads) passes_.push_back(std::make_unique<Pass>());
    maps_.resize(views.size());
    std::vector<Map*> small;
    for (std::size_t i = 0; i < views.size(); ++i) {
        Map& map = maps_[i];
        if (map.is_drawn && is_same_view(map.wanted, views[i])) continue;
        map.wanted = views[i];
        map.is_drawn = false;
        map.wanted.side > soft_side ? draw_map(map, kernel, threads, time, *passes_[0]) : small.push_back(&map);
    }
    std::atomic<std::size_t> next = 0;
    for_each_index(std::min(passes_.size(), small.size()), 1, [&](std::size_t worker) {
        for (std::size_t i = next++; i < small.size(); i = next++)
            draw_map(*small[i], kernel, 1, time, *passes_[worker]);
    });
}

/// Each patch has a view for each grid in turn, and all those of one grid have the same casters.
void LightMaps::use_stand_ins(std::span<LightView> views, std::span<const Grid> grids) {
    stand_ins_.resize(grids.size());
    for (std::size_t i = 0; i < views.size(); ++i) {
        views[i].casters =
            i < grids.size() ? stand_ins_[i].for_casters(views[i].casters, grids[i]) : views[i - grids.size()].casters;
    }
}

void LightMaps::draw(const Setting& setting, const Kernel& kernel, Frame& frame) {
    Lighting& lighting = frame.lighting;
    const bool has_sky = lighting.has_occlusion && lighting.environment != nullptr;
    if (lighting.shadows.empty() && !has_sky) return;
    casters_.clear();
    for (const ThreadList& list : frame.calls.threads)
        casters_.insert(casters_.end(), list.casters.begin(), list.casters.end());
    const CasterRegions regions(casters_);
    if (casters_have_changed(setting.scene)) {
        for (Map& map : maps_) map.is_drawn = false;
        stand_ins_.clear();
    }

    std::vector<LightView> views;
    std::vector<DepthMaps*> owners;
    const auto want = [&](const std::vector<LightView>& own, DepthMaps& owner) {
        views.insert(views.end(), own.begin(), own.end());
        owners.resize(views.size(), &owner);
    };
    const int side = sharp_side(setting.scene.image);
    if (has_sky) {
        lighting.sky.reserve(lighting.environment->patches.size());
        for (const EnvironmentMaps::Patch& patch : lighting.environment->patches) {
            const Vec3 toward = unit(to_double(patch.toward));
            lighting.sky.push_back({to_float(look_along(frame.view.from, toward)), patch.light, patch.bounced, {}});
            want(regions.views_along(-toward, soft_side), lighting.sky.back().maps);
        }
        use_stand_ins(views, regions.grids(soft_side));
        if (const auto& sun = lighting.environment->sun; sun && lighting.sun)
            want(regions.views_along(-unit(to_double(sun->toward)), side), lighting.sun->maps);
    }
    for (std::size_t i = 0; i < setting.lights.size(); ++i) {
        if (lighting.lights[i].shadow < 0) continue;
        want(regions.views_of(in_world(setting.lights[i], frame.view.from), setting.camera, side),
             lighting.shadows[lighting.lights[i].shadow]);
    }

    draw_maps(views, kernel, frame.time);
    for (std::size_t i = 0; i < views.size(); ++i) {
        const CameraView& view = views[i].view;
        owners[i]->push_back({.from_camera = in_floats(look(view.from, world_from_camera(frame.view.from)), {}),
                              .lens = view.lens,
                              .side = views[i].side,
                              .nearness = maps_[i].is_empty ? nullptr : maps_[i].nearness.data()});
    }
}

}  // namespace pinhole
