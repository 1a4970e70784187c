// Cuts a mesh into clusters: elements are sorted along a Morton curve, and split where it crosses between cells.
// That gives compact clusters in a few frames' time, where growing them face by face would take hundreds.
#include <algorithm>
#include <bit>

#include "geometry/parallel.hpp"
#include "geometry/vector.hpp"
#include "mesh/clusters.hpp"
#include "mesh/parallel_sort.hpp"
#include "pipeline/order.hpp"

namespace pinhole {
namespace {

/// Moves ten bits apart, to every third place.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ffU;
    bits = (bits | bits << 8) & 0x0300f00fU;
    bits = (bits | bits << 4) & 0x030c30c3U;
    return (bits | bits << 2) & 0x09249249U;
}

class Cutter {
public:
    Cutter(const MeshData& mesh, const Elements& elements) : mesh_(mesh), elements_(elements) {
        order_.reserve(elements.count);
        for (std::size_t i = 0; i < elements.count; ++i) order_[i] = i;
        if (elements.count > Cluster::most_elements) sort_within(0, elements.count, box_around(mesh.positions));
        if (elements.count > 0) split(0, elements.count, 0);
    }

    std::uint32_t element_at(std::size_t place) const { return item_of(order_[place]); }
    std::vector<Cluster> take_clusters() { return std::move(clusters_); }

private:
    Vec3f middle_of(std::uint32_t element) const {
        Vec3f sum{};
        for (int k = 0; k < elements_.corners_each; ++k) {
            sum = sum + mesh_.positions[mesh_.indices[elements_.corner(element, k)]];
        }
        return sum * (1 / static_cast<float>(elements_.corners_each));
    }

    void sort_within(std::size_t begin, std::size_t end, const Box& box) {
        const Vec3f size = box.high - box.low;
        const float cells_per_unit = 1023 / std::max({size.x, size.y, size.z, 1e-30F});
        const auto cell = [](float at) { return spread_bits(static_cast<std::uint32_t>(clamp(at, 0, 1023))); };
        for_each_index(end - begin, 8192, [&](std::size_t i) {
            const std::uint32_t element = element_at(begin + i);
            const Vec3f at = (middle_of(element) - box.low) * cells_per_unit;
            // The thirty bits go to the top of the key, where the sort splits its work.
            order_[begin + i] = keyed(cell(at.x) << 2 | cell(at.z) << 3 | cell(at.y) << 4, element);
        });
        sort_on_all_cores({&order_[begin], end - begin});
    }

    /// A fine detail of a large model can fall into one cell. It gets a curve of its own, a few times over at most.
    void zoom_in(std::size_t begin, std::size_t end) {
        std::vector<Vec3f> middles(end - begin);
        for (std::size_t i = begin; i < end; ++i) middles[i - begin] = middle_of(element_at(i));
        sort_within(begin, end, box_around(middles));
    }

    void split(std::size_t begin, std::size_t end, int zooms) {
        if (end - begin <= Cluster::most_elements) {
            clusters_.push_back({static_cast<std::uint32_t>(begin), 0, static_cast<std::int16_t>(end - begin), 0});
            return;
        }
        const std::uint32_t differing = key_of(order_[begin]) ^ key_of(order_[end - 1]);
        if (differing == 0 && zooms < 3) {
            zoom_in(begin, end);
            return split(begin, end, zooms + 1);
        }
        std::size_t middle = (begin + end) / 2;
        if (differing != 0) {
            const auto before = [bit = std::bit_floor(differing)](Keyed entry) { return (key_of(entry) & bit) == 0; };
            middle = std::partition_point(&order_[begin], &order_[end], before) - order_.data();
        }
        split(begin, middle, zooms);
        split(middle, end, zooms);
    }

    const MeshData& mesh_;
    const Elements& elements_;
    Buffer<Keyed> order_;
    std::vector<Cluster> clusters_;
};

/// Numbers the distinct vertices of one cluster, in a hash table small enough to clear each time.
class VertexNumbers {
public:
    VertexNumbers(const MeshData& mesh, std::span<const std::uint32_t> normal_indices, std::uint32_t* sources)
        : mesh_(mesh), normal_indices_(normal_indices), sources_(sources) {}

    int number_of(std::uint32_t corner) {
        for (std::uint32_t slot = (mesh_.indices[corner] * 0x9e3779b1U) >> 22;; slot = (slot + 1) % slots_.size()) {
            if (slots_[slot] == 0) {
                sources_[count_] = corner;
                slots_[slot] = static_cast<std::uint16_t>(++count_);
                return count_ - 1;
            }
            if (same_vertex(sources_[slots_[slot] - 1], corner)) return slots_[slot] - 1;
        }
    }
    int count() const { return count_; }

private:
    bool same_vertex(std::uint32_t a, std::uint32_t b) const {
        return mesh_.indices[a] == mesh_.indices[b] &&
               (normal_indices_.empty() || normal_indices_[a] == normal_indices_[b]) &&
               (mesh_.uv_indices.empty() || mesh_.uv_indices[a] == mesh_.uv_indices[b]);
    }

    const MeshData& mesh_;
    std::span<const std::uint32_t> normal_indices_;
    std::uint32_t* sources_;
    std::array<std::uint16_t, 1024> slots_{};  ///< A vertex's number plus 1.
    int count_ = 0;
};

}  // namespace

ClusterLayout cut_into_clusters(const MeshData& mesh, const Elements& elements,
                                std::span<const std::uint32_t> normal_indices) {
    Cutter cutter(mesh, elements);
    ClusterLayout layout;
    layout.clusters = cutter.take_clusters();
    layout.corners_each = elements.corners_each;
    std::fill_n(layout.corners.reserve(elements.count) + elements.count, most_lanes, 0);
    layout.given.reserve(elements.count);
    layout.ends_face.reserve(elements.count);
    Buffer<std::uint32_t> sources;  // for each vertex, a place in the mesh's `indices` that has it
    sources.reserve(elements.count * elements.corners_each);

    for_each_index(layout.clusters.size(), 32, [&](std::size_t number) {
        Cluster& cluster = layout.clusters[number];
        const std::size_t first = cluster.first_element;
        VertexNumbers vertices(mesh, normal_indices, &sources[first * elements.corners_each]);
        // A file may list its faces in any order, so each is likely to miss the cache.
        for (std::size_t place = first; place < first + cluster.element_count; ++place) {
            __builtin_prefetch(&mesh.indices[elements.corner(cutter.element_at(place), 0)]);
        }
        for (std::size_t place = first; place < first + cluster.element_count; ++place) {
            const std::uint32_t element = cutter.element_at(place);
            std::int32_t corners = 0;
            for (int k = 0; k < elements.corners_each; ++k) {
                corners |= vertices.number_of(elements.corner(element, k)) << (k * Cluster::corner_bits);
            }
            layout.corners[place] = corners;
            layout.given[place] = element;
            layout.ends_face[place] =
                element + 1 == elements.count || elements.face(element + 1) != elements.face(element) ? 1 : 0;
        }
        cluster.vertex_count = static_cast<std::int16_t>(vertices.count());
    });
    std::uint32_t vertices_so_far = 0;
    for (Cluster& cluster : layout.clusters) {
        cluster.first_vertex = vertices_so_far;
        vertices_so_far += cluster.vertex_count;
    }
    const auto look_up = [&](std::span<const std::uint32_t> indices, Buffer<std::uint32_t>& for_vertices) {
        if (indices.empty()) return;
        for_vertices.reserve(vertices_so_far);
        for_each_index(layout.clusters.size(), 64, [&](std::size_t number) {
            const Cluster& cluster = layout.clusters[number];
            const std::uint32_t* places = &sources[std::size_t{cluster.first_element} * elements.corners_each];
            for (int i = 0; i < cluster.vertex_count; ++i) for_vertices[cluster.first_vertex + i] = indices[places[i]];
        });
    };
    look_up(mesh.indices, layout.position_index);
    look_up(normal_indices, layout.normal_index);
    look_up(mesh.uv_indices, layout.uv_index);
    return layout;
}

}  // namespace pinhole
