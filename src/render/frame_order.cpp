#include "render/frame_order.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

#include "geometry/parallel.hpp"
#include "render/kernel/bin.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole {
namespace {

/// The faces of a cluster that are painted: those that are not culled. A polygon counts with its last triangle.
class PaintedFaces {
public:
    PaintedFaces(const Frame& frame, const DrawCall& call, std::size_t number)
        : number_(static_cast<std::ptrdiff_t>(number)),
          binned_{.cluster = call.clusters->layout->clusters[number]},
          job_{frame, call, binned_, call.sides},
          sides_(sides_in_view(call.eye, call.clusters->bounds(), number_)) {}

    /// No face of the cluster comes before the first of these, or after the second.
    std::pair<PaintOrder, PaintOrder> bounds() const {
        const std::uint64_t rank = job_.call.rank();
        if (job_.frame.visibility == Visibility::unsorted) return {{0, rank, 0}, {0, rank, ~0U}};
        const Range z = camera_box_of(job_.call, number_).z;
        const float one_end = painters_key({0, 0, z.low}), other_end = painters_key({0, 0, z.high});
        Range keys{min(one_end, other_end), max(one_end, other_end)};
        // A polygon's key is that of all its corners, and some may lie outside the cluster.
        for (int i = 0; !job_.call.clusters->elements->faces.empty() && i < binned_.cluster.element_count; ++i) {
            keys = {min(keys.low, key_of(job_, i)), max(keys.high, key_of(job_, i))};
        }
        return {{keys.high, rank, 0}, {keys.low, rank, ~0U}};
    }

    std::size_t count() const {
        int count = 0;
        for_each_element([&](int /*element*/, int is_painted) { count += is_painted; });
        return count;
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        const std::uint32_t* given = &job_.call.clusters->layout->given[binned_.cluster.first_element];
        for_each_element([&](int element, int is_painted) {
            if (is_painted != 0) visit(PaintOrder{key_of(job_, element), job_.call.rank(), given[element]});
        });
    }

private:
    template <class Visit>
    void for_each_element(const Visit& visit) const {
        if ((sides_ & job_.call.sides) == 0) return;
        const std::uint8_t* ends_face = &job_.call.clusters->layout->ends_face[binned_.cluster.first_element];
        const int elements = binned_.cluster.element_count;
        if ((sides_ & ~job_.call.sides) == 0) {
            for (int i = 0; i < elements; ++i) visit(i, ends_face[i]);
        } else {
            for (int i = 0; i < elements; ++i) visit(i, ends_face[i] & static_cast<int>(shows_side(job_, i, 0)));
        }
    }

    std::ptrdiff_t number_;
    BinnedCluster binned_;
    ClusterSide job_;
    int sides_;
};

/// Calls `work(for_each_cluster)` on several threads. Between them, their `for_each_cluster(visit)` visit all once.
template <class Work>
void deal_out_clusters(const Frame& frame, const Work& work) {
    std::vector<std::pair<const DrawCall*, std::size_t>> clusters;
    for (const ThreadList& list : frame.calls.threads) {
        for (const DrawCall& call : list.calls) {
            if (!call.is_sorted() || call.stroke_width > 0) continue;
            for (std::size_t i = 0; i < call.clusters->count(); ++i) clusters.emplace_back(&call, i);
        }
    }
    for_each_run(clusters.size(), 256, [&](std::size_t begin, std::size_t end) {
        work([&](const auto& visit) {
            for (std::size_t i = begin; i < end; ++i)
                visit(PaintedFaces(frame, *clusters[i].first, clusters[i].second));
        });
    });
}

}  // namespace

Places places_of(const Frame& frame, const std::vector<PaintOrder>& faces) {
    std::vector<PaintOrder> sorted = faces;
    std::sort(sorted.begin(), sorted.end());
    const auto gap_of = [&](const PaintOrder& face) {
        return std::upper_bound(sorted.begin(), sorted.end(), face) - sorted.begin();
    };
    // How many faces fall before the first of those asked about, between it and the second, and so on.
    std::vector<std::size_t> gaps(sorted.size() + 1);
    std::mutex adding;
    deal_out_clusters(frame, [&](const auto& for_each_cluster) {
        std::vector<std::size_t> own(gaps.size());
        for_each_cluster([&](const PaintedFaces& cluster) {
            // Nearly every cluster falls whole into one gap.
            const auto [first, last] = cluster.bounds();
            if (gap_of(first) == gap_of(last)) {
                own[gap_of(first)] += cluster.count();
            } else {
                cluster.for_each([&](const PaintOrder& face) { ++own[gap_of(face)]; });
            }
        });
        const std::lock_guard lock(adding);
        std::ranges::transform(gaps, own, gaps.begin(), std::plus{});
    });
    std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());
    Places places{.before = {}, .total = gaps.back()};
    for (const PaintOrder& face : faces) places.before.push_back(gaps[gap_of(face) - 1]);
    return places;
}

std::optional<PaintOrder> last_to_paint(const Frame& frame, std::size_t count) {
    if (count == 0) return PaintOrder{std::numeric_limits<float>::infinity(), 0, 0};
    std::vector<PaintOrder> faces;
    std::mutex adding;
    deal_out_clusters(frame, [&](const auto& for_each_cluster) {
        const std::lock_guard lock(adding);
        for_each_cluster([&](const PaintedFaces& cluster) {
            cluster.for_each([&](const PaintOrder& face) { faces.push_back(face); });
        });
    });
    if (count >= faces.size()) return std::nullopt;
    const auto last = faces.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(faces.begin(), last, faces.end());
    return *last;
}

}  // namespace pinhole
