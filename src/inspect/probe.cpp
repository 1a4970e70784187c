#include "inspect/probe.hpp"

#include <algorithm>

#include "render/kernel/paint_tile.hpp"

namespace pinhole {
namespace {

FrameRequest request_for(const Scene& scene, Probe& probe) {
    const ImageSettings& image = scene.image;
    if (probe.x < 0 || probe.y < 0 || probe.x >= image.width || probe.y >= image.height) {
        throw Error("pixel " + std::to_string(probe.x) + "," + std::to_string(probe.y) + " is outside the picture of " +
                    std::to_string(image.width) + "x" + std::to_string(image.height) + "; pixels count from 0");
    }
    return {.time = probe.time,
            .output = {.picture = {.pixels = &probe.color, .width = 1, .height = 1, .bytes_per_row = 4}},
            .area = Rect{probe.x, probe.y, probe.x + 1, probe.y + 1}};
}

void empty_tile(Tile& tile) {
    tile.vertices.count = 0;
    tile.faces.clear();
    tile.materials.clear();
}

/// Copies an element's numbers out of its cluster.
void set_apart(Cover& cover, const Clusters& from, const Cluster& cluster) {
    const int corners = from.layout->corners_each, element = cover.ref.element;
    ClusterLayout& layout = cover.layout;
    layout.corners_each = corners;
    layout.clusters = {{0, 0, 1, static_cast<std::int16_t>(corners)}};
    layout.corners.reserve(1)[0] =
        (corners > 1 ? 1 << Cluster::corner_bits : 0) | (corners > 2 ? 2 << 2 * Cluster::corner_bits : 0);
    layout.given.reserve(1)[0] = from.layout->given[cluster.first_element + element];

    Clusters& own = cover.clusters;
    static_cast<ClusterContents&>(own) = from;
    own.layout = &layout;
    own.vertex_data.reserve(static_cast<std::size_t>(corners) * from.vertex_arrays);
    own.element_data.reserve(from.element_arrays);
    for (int k = 0; k < corners; ++k) {
        const int vertex = from.layout->vertex_of(cluster.first_element + element, k);
        for (int i = 0; i < from.vertex_arrays; ++i)
            own.vertices_of(layout.clusters[0])[i][k] = from.vertices_of(cluster)[i][vertex];
    }
    for (int i = 0; i < from.element_arrays; ++i) own.element_data[i] = from.elements_of(cluster)[i][element];
}

void add_cover(const ElementRef& ref, bool may_need_clipping, Probe& probe) {
    DrawCall call = probe.frame.calls[ref.call];
    Cover& cover = probe.covers.emplace_back(Cover{ref});
    set_apart(cover, *call.clusters, probe.cluster_of(ref));
    call.clusters = &cover.clusters;
    float nearest = infinitely_far;
    for (int k = 0; k < cover.layout.corners_each; ++k) {
        const Point in_model = load_point(cover.clusters.vertices_of(cover.layout.clusters[0]), 0, k);
        nearest = max(nearest, corner_of(in_model, call.placed, *call.lens, true).nearness);
    }
    const auto x = static_cast<std::int16_t>(probe.x), y = static_cast<std::int16_t>(probe.y);
    ThreadList& list = probe.alone.calls.threads[0];
    cover.binned = {.call = static_cast<std::int32_t>(list.calls.size()),
                    .cluster = cover.layout.clusters[0],
                    .nearest = nearest,
                    .left = x,
                    .top = y,
                    .right = static_cast<std::int16_t>(x + 1),
                    .bottom = static_cast<std::int16_t>(y + 1),
                    .layer = call.layer,
                    .may_need_clipping = may_need_clipping,
                    .is_plain = call.is_plain,
                    .is_stroke = call.stroke_width > 0};
    list.calls.push_back(call);
    list.bins[0].push_back(cover.binned);
}

/// Sets a cluster up as a frame does, but with nothing culled and nothing shaded.
void find_covers(std::int32_t number, std::uint32_t cluster, bool may_need_clipping, Probe& probe) {
    DrawCall bare = probe.frame.calls[number];
    bare.sides = both_sides;
    bare.shading = Shading::unlit;
    bare.of_vertices = bare.of_faces = 0;
    bare.is_plain = true;
    const BinnedCluster binned{
        .call = number, .cluster = bare.clusters->layout->clusters[cluster], .may_need_clipping = may_need_clipping};
    Tile& tile = *probe.tile;
    empty_tile(tile);
    set_up(probe.frame, bare, binned, tile);

    std::vector<int> elements;
    for (int face = 1; face < tile.faces.count; ++face) {
        if (!std::ranges::all_of(spans_of(probe, face), &std::vector<Span>::empty))
            elements.push_back(tile.faces.element[face] - static_cast<int>(binned.cluster.first_element));
    }
    std::ranges::sort(elements);
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
    for (const int element : elements) add_cover({number, cluster, element}, may_need_clipping, probe);
}

/// Bins the frame's clusters again, with the fastest kernel, and keeps those that are culled or clipped away too.
std::vector<BinnedCluster> clusters_over_pixel(const Frame& frame) {
    const Kernel kernel = usable_kernels().front();
    Frame one_call{frame, {}};
    one_call.calls.start(1, 1);
    ThreadList& list = one_call.calls.threads[0];
    std::vector<BinnedCluster>& binned = list.bins[0];
    for (const std::int32_t number : frame.calls.numbers()) {
        list.calls.assign(1, frame.calls[number]);
        list.calls[0].sides = both_sides;
        list.calls[0].clip = nullptr;
        const std::size_t first = binned.size();
        kernel.bin_clusters(one_call, 0, 0, list.calls[0].clusters->count(), list);
        for (std::size_t i = first; i < binned.size(); ++i) binned[i].call = number;
    }
    return binned;
}

}  // namespace

Probe::Probe(const Scene& scene, int pixel_x, int pixel_y, double seconds)
    : x(pixel_x),
      y(pixel_y),
      time(seconds),
      setting(prepare_frame(scene, request_for(scene, *this), usable_kernels().front(), frame)) {
    light_maps.draw(setting, usable_kernels().front(), frame);
    static_cast<FrameSettings&>(alone) = frame;
    alone.skip_hidden = false;
    alone.calls.start(1, 1);
    start_tile(alone, 0, *tile);

    frame.last_painted.reset();
    for (const BinnedCluster& binned : clusters_over_pixel(frame)) {
        const auto& clusters = frame.calls[binned.call].clusters->layout->clusters;
        const auto cluster =
            std::ranges::lower_bound(clusters, binned.cluster.first_element, {}, &Cluster::first_element);
        find_covers(binned.call, static_cast<std::uint32_t>(cluster - clusters.begin()), binned.may_need_clipping,
                    *this);
    }
}

void paint_pixel(Probe& probe) {
    start_tile(probe.alone, 0, *probe.tile);
    paint_layers(probe.alone, *probe.tile);
}

void set_up_alone(Probe& probe, const Cover& cover, bool culls) {
    DrawCall call = probe.alone.calls[cover.binned.call];
    if (!culls) call.sides = both_sides;
    const std::optional<PaintOrder> last_painted = std::exchange(probe.alone.last_painted, std::nullopt);
    empty_tile(*probe.tile);
    set_up(probe.alone, call, cover.binned, *probe.tile);
    probe.alone.last_painted = last_painted;
}

std::array<std::vector<Span>, 4> spans_of(Probe& probe, int face) {
    std::array<std::vector<Span>, 4> scanlines;
    probe.tile->faces.depth.reserve(probe.tile->faces.count);
    fill_face(probe.alone, face, {Fill::for_later, nullptr, scanlines.data()}, *probe.tile);
    return scanlines;
}

}  // namespace pinhole
