#include "render/prepare.hpp"

#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

#include "geometry/parallel.hpp"
#include "render/image_size.hpp"
#include "render/turns.hpp"

namespace pinhole {
namespace {

/// A drawing with more clusters than this is binned by all threads together.
constexpr std::size_t clusters_for_one_thread = 256;

/// The samples of a tile of 256 by 256 take half a MiB, which must leave room in its core's cache.
int most_height_bits() {
#ifdef _SC_LEVEL2_CACHE_SIZE
    static const bool has_room = sysconf(_SC_LEVEL2_CACHE_SIZE) >= 1 << 20;
    if (has_room) return 8;
#endif
    return 7;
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

void start_frame(const Scene& scene, const FrameRequest& request, Frame& frame) {
    const ImageSettings& image = scene.image;
    check_image_size(image.width, image.height);
    if (image.samples != 1 && image.samples != 4) throw Error("samples must be 1 or 4");
    if (!std::isfinite(request.time)) throw Error("the time is not a finite number");
    const int threads = tbb::this_task_arena::max_concurrency();
    const bool surveys = request.survey != nullptr;
    frame.grid = SampleGrid::of(surveys ? 1 : image.samples);
    // The last frame's triangles are the best guess so far.
    frame.tiles = tiles_for(request.area.value_or(Rect{0, 0, image.width, image.height}), frame.grid.samples, threads,
                            frame.triangles());
    frame.visibility = surveys && !scene.stop_after ? Visibility::exact : scene.visibility;
    frame.background = image.background;
    frame.time = static_cast<float>(request.time);
    frame.skip_hidden = request.skip_hidden;
    frame.target = request.target;
    frame.survey = request.survey;

    frame.shares.resize(threads);
    frame.share_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(threads - 1)));
    for (Share& share : frame.shares) {
        share.drawings.clear();
        share.large.clear();
        share.meshes.clear();
        share.bins.resize(std::max<std::size_t>(share.bins.size(), frame.tiles.count()));
        for (int tile = 0; tile < frame.tiles.count(); ++tile) share.bins[tile].clear();
        share.binned = share.triangles = 0;
        share.farthest = 0;
    }
}

int this_thread() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

/// Bins a thread's new drawings while they are in its cache, and notes the large ones for later.
void bin_new_drawings(const Kernel& kernel, const Frame& frame, int thread, Share& share) {
    for (; share.binned < share.drawings.size(); ++share.binned) {
        const auto number = static_cast<std::int32_t>(share.binned << frame.share_bits | thread);
        const std::size_t clusters = share.drawings[share.binned].clusters->count();
        if (clusters <= clusters_for_one_thread) {
            kernel.bin_clusters(frame, number, 0, clusters, share);
            continue;
        }
        for (std::size_t begin = 0; begin < clusters; begin += clusters_for_one_thread) {
            share.large.push_back({number, begin, std::min(begin + clusters_for_one_thread, clusters)});
        }
    }
}

}  // namespace

std::size_t Frame::triangles() const {
    std::size_t sum = 0;
    for (const Share& share : shares) sum += share.triangles;
    return sum;
}

std::vector<std::int32_t> Frame::drawing_numbers() const {
    std::vector<std::int32_t> numbers;
    for (std::size_t share = 0; share < shares.size(); ++share) {
        for (std::size_t i = 0; i < shares[share].drawings.size(); ++i) {
            numbers.push_back(static_cast<std::int32_t>(i << share_bits | share));
        }
    }
    std::ranges::stable_sort(numbers, {}, [&](std::int32_t number) { return drawing(number).rank(); });
    return numbers;
}

Setting prepare_frame(const Scene& scene, const FrameRequest& request, const Kernel& kernel, Frame& frame) {
    start_frame(scene, request, frame);
    Setting setting = set_scene(scene, request.time, frame);

    for_each_index(scene.objects.size(), 32, [&](std::size_t object) {
        const int thread = this_thread();
        add_drawings(setting, frame, object, frame.shares[thread]);
        bin_new_drawings(kernel, frame, thread, frame.shares[thread]);
    });
    std::vector<ClusterRun> runs;
    double farthest = 0;
    for (const Share& share : frame.shares) {
        runs.insert(runs.end(), share.large.begin(), share.large.end());
        farthest = std::max(farthest, share.farthest);
    }
    for_each_index(runs.size(), 1, [&](std::size_t i) {
        kernel.bin_clusters(frame, runs[i].drawing, runs[i].begin, runs[i].end, frame.shares[this_thread()]);
    });

    frame.ground = ground_plane_of(setting, frame.lens, farthest);
    frame.last_turn = scene.stop_after ? last_turn_of(frame, *scene.stop_after) : std::nullopt;
    return setting;
}

}  // namespace pinhole
