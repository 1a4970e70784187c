#include "render/prepare.hpp"

#include <algorithm>
#include <bit>

#include "geometry/parallel.hpp"
#include "geometry/threads.hpp"
#include "image/image_size.hpp"
#include "render/draw_calls.hpp"
#include "render/frame_order.hpp"
#include "render/lights.hpp"
#include "render/shading_plan.hpp"
#include "system/machine.hpp"

namespace pinhole {
namespace {

/// A draw call with more clusters than this is binned by all threads together.
constexpr std::size_t clusters_for_one_thread = 256;

/// The samples of a tile of 256 by 256 take half a MiB, which must leave room in its core's cache.
int most_height_bits() {
    static const bool has_room = os::second_level_cache_bytes() >= 1 << 20;
    return has_room ? 8 : 7;
}

/// Large tiles project fewer clusters twice. Many tiles keep all threads busy to the end, and each one's faces in
/// cache.
TileGrid tiles_for(const Rect& area, int samples, int threads, std::size_t triangles) {
    const int enough = std::max(8 * (threads - 1), static_cast<int>(std::min<std::size_t>(triangles >> 15, 64)));
    TileGrid tiles{
        .area = area, .width_bits = 8, .height_bits = samples == 4 ? 6 : most_height_bits(), .across = 0, .down = 0};
    while (true) {
        tiles.across = ((area.right - area.left - 1) >> tiles.width_bits) + 1;
        tiles.down = ((area.bottom - area.top - 1) >> tiles.height_bits) + 1;
        if (tiles.count() >= enough || tiles.width_bits + tiles.height_bits <= 11) return tiles;
        --(tiles.width_bits > tiles.height_bits ? tiles.width_bits : tiles.height_bits);
    }
}

void start_frame(const Rect& area, int samples, int threads, Frame& frame) {
    frame.grid = SampleGrid::of(samples);
    // The last frame's triangles are the best guess so far.
    frame.tiles = tiles_for(area, samples, threads, frame.calls.triangles());
    frame.calls.start(threads_at_hand(), frame.tiles.count());
}

/// Bins a thread's new draw calls while they are in its cache, and notes the large ones for later.
void bin_new_calls(const Kernel& kernel, Frame& frame, int thread) {
    ThreadList& list = frame.calls.threads[thread];
    for (; list.binned < list.calls.size(); ++list.binned) {
        const std::int32_t number = frame.calls.number_of(thread, list.binned);
        const std::size_t clusters = list.calls[list.binned].clusters->count();
        if (clusters <= clusters_for_one_thread) {
            kernel.bin_clusters(frame, number, 0, clusters, list);
            continue;
        }
        for (std::size_t begin = 0; begin < clusters; begin += clusters_for_one_thread) {
            list.large.push_back({number, begin, std::min(begin + clusters_for_one_thread, clusters)});
        }
    }
}

/// Calls `add(i, list)` for each of `count` things to draw, and bins the clusters of the draw calls that it adds.
template <class Add>
void add_and_bin(std::size_t count, bool in_parallel, const Kernel& kernel, Frame& frame, const Add& add) {
    for_each_index(count, in_parallel ? 32 : count + 1, [&](std::size_t i) {
        const int thread = this_thread();
        add(i, frame.calls.threads[thread]);
        bin_new_calls(kernel, frame, thread);
    });
    std::vector<ThreadList::Clusters> large;
    for (const ThreadList& list : frame.calls.threads) large.insert(large.end(), list.large.begin(), list.large.end());
    for_each_index(large.size(), in_parallel ? 1 : large.size() + 1, [&](std::size_t i) {
        kernel.bin_clusters(frame, large[i].call, large[i].begin, large[i].end, frame.calls.threads[this_thread()]);
    });
}

/// A model's maps are decoded when they are first read. That is best done for all at once, before any tile waits.
void load_maps(const Scene& scene, Frame& frame) {
    std::vector<const Texture*> maps;
    bool has_physical = false;
    for (const ThreadList& list : frame.calls.threads) {
        for (const DrawCall& call : std::span(list.calls).first(list.shades_pixels ? list.calls.size() : 0)) {
            has_physical = has_physical || call.shading == Shading::physical;
            if (call.shades_pixels || call.glows) std::ranges::copy(maps_of(call), std::back_inserter(maps));
        }
    }
    std::erase_if(maps, [](const Texture* map) { return is_loaded(*map); });
    for_each_index(maps.size() + 1, 1, [&](std::size_t i) {
        if (i < maps.size()) without_alpha(*maps[i]);
        if (i == maps.size() && has_physical) place_environment(scene, frame);
    });
}

}  // namespace

Setting prepare_frame(const Scene& scene, const FrameRequest& request, const Kernel& kernel, Frame& frame) {
    const ImageSettings& image = scene.image;
    check_image_size(image.width, image.height);
    if (image.samples != 1 && image.samples != 4) throw Error("samples must be 1 or 4");
    if (!std::isfinite(request.time)) throw Error("the time is not a finite number");
    const bool only_depths = request.output.depths.has_value();
    frame.output = request.output;
    frame.output.background = image.background;
    frame.visibility = only_depths && !scene.stop_after ? Visibility::exact : scene.visibility;
    frame.time = static_cast<float>(request.time);
    frame.skip_hidden = request.skip_hidden;
    start_frame(request.area.value_or(Rect{0, 0, image.width, image.height}), only_depths ? 1 : image.samples,
                threads_at_hand(), frame);

    Setting setting = set_scene(scene, request.time, *kernel.mesh, frame);
    add_and_bin(scene.objects.size(), true, kernel, frame,
                [&](std::size_t object, ThreadList& list) { add_draw_calls(setting, frame, object, list); });
    load_maps(scene, frame);

    const double farthest = std::ranges::max_element(frame.calls.threads, {}, &ThreadList::farthest)->farthest;
    if (setting.projected_shadows) frame.ground = ground_plane_of(*setting.projected_shadows, frame.view, farthest);
    frame.last_painted = scene.stop_after ? last_to_paint(frame, *scene.stop_after) : std::nullopt;
    return setting;
}

void prepare_casters(std::span<const PlacedMesh> casters, const Rect& area, int threads, const Kernel& kernel,
                     Frame& frame) {
    frame.output.depths = pass_for_light;
    frame.lighting.world_from_camera = in_floats(world_from_camera(frame.view.from), {});
    frame.visibility = Visibility::exact;
    frame.skip_hidden = true;
    start_frame(area, 1, threads, frame);
    add_and_bin(casters.size(), threads > 1, kernel, frame,
                [&](std::size_t i, ThreadList& list) { add_draw_calls(casters[i], frame, list); });
}

}  // namespace pinhole
