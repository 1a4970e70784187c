#include "render/turns.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

#include "geometry/parallel.hpp"
#include "render/kernel/bin.hpp"
#include "render/kernel/faces.hpp"

namespace pinhole {
namespace {

/// The faces of a cluster that take a turn: those that are not culled. A polygon takes it with its last triangle.
class ClusterTurns {
public:
    ClusterTurns(const Frame& frame, const Drawing& drawing, std::size_t number)
        : number_(static_cast<std::ptrdiff_t>(number)),
          job_{frame, piece_, drawing, drawing.clusters->layout->clusters[number], drawing.sides},
          sides_(sides_in_view(drawing.eye, drawing.clusters->bounds(), number_)) {}

    /// No turn of the cluster comes before the first of these, or after the second.
    std::pair<Turn, Turn> bounds() const {
        const auto turn_at = [&](float key, std::uint32_t element) { return Turn{key, job_.drawing.rank(), element}; };
        if (job_.frame.visibility == Visibility::unsorted) return {turn_at(0, 0), turn_at(0, ~0U)};
        Range keys = camera_box_of(job_.drawing, number_).z;
        // A polygon's key is that of all its corners, and some may lie outside the cluster.
        for (int i = 0; !job_.drawing.clusters->elements->faces.empty() && i < job_.cluster.element_count; ++i) {
            keys = {min(keys.low, key_of(job_, i)), max(keys.high, key_of(job_, i))};
        }
        return {turn_at(keys.high, 0), turn_at(keys.low, ~0U)};
    }

    std::size_t count() const {
        int count = 0;
        for_each_element([&](int /*element*/, int takes_turn) { count += takes_turn; });
        return count;
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        const std::uint32_t* given = &job_.drawing.clusters->layout->given[job_.cluster.first_element];
        for_each_element([&](int element, int takes_turn) {
            if (takes_turn != 0) visit(Turn{key_of(job_, element), job_.drawing.rank(), given[element]});
        });
    }

private:
    template <class Visit>
    void for_each_element(const Visit& visit) const {
        if ((sides_ & job_.drawing.sides) == 0) return;
        const std::uint8_t* ends_face = &job_.drawing.clusters->layout->ends_face[job_.cluster.first_element];
        const int elements = job_.cluster.element_count;
        if ((sides_ & ~job_.drawing.sides) == 0) {
            for (int i = 0; i < elements; ++i) visit(i, ends_face[i]);
        } else {
            for (int i = 0; i < elements; ++i) visit(i, ends_face[i] & static_cast<int>(shows_side(job_, i, 0)));
        }
    }

    Piece piece_{};
    std::ptrdiff_t number_;
    Job job_;
    int sides_;
};

/// Calls `work(for_each_cluster)` on several threads. Between them, their `for_each_cluster(visit)` visit all once.
template <class Work>
void share_out_clusters(const Frame& frame, const Work& work) {
    std::vector<std::pair<const Drawing*, std::size_t>> clusters;
    for (const Share& share : frame.shares) {
        for (const Drawing& drawing : share.drawings) {
            if (drawing.layer == Layer::shadows || drawing.layer == Layer::overlay || drawing.stroke_width > 0)
                continue;
            for (std::size_t i = 0; i < drawing.clusters->count(); ++i) clusters.emplace_back(&drawing, i);
        }
    }
    for_each_run(clusters.size(), 256, [&](std::size_t begin, std::size_t end) {
        work([&](const auto& visit) {
            for (std::size_t i = begin; i < end; ++i)
                visit(ClusterTurns(frame, *clusters[i].first, clusters[i].second));
        });
    });
}

bool is_earlier(const Turn& a, const Turn& b) { return a.comes_before(b); }

}  // namespace

Places places_of(const Frame& frame, const std::vector<Turn>& turns) {
    std::vector<Turn> sorted = turns;
    std::ranges::sort(sorted, is_earlier);
    const auto rank_of = [&](const Turn& turn) {
        return std::ranges::upper_bound(sorted, turn, is_earlier) - sorted.begin();
    };
    // How many faces fall before the first of the sorted turns, between it and the second, and so on.
    std::vector<std::size_t> gaps(sorted.size() + 1);
    std::mutex adding;
    share_out_clusters(frame, [&](const auto& for_each_cluster) {
        std::vector<std::size_t> own(gaps.size());
        for_each_cluster([&](const ClusterTurns& cluster) {
            // Nearly every cluster falls whole into one gap.
            const auto [first, last] = cluster.bounds();
            if (rank_of(first) == rank_of(last)) {
                own[rank_of(first)] += cluster.count();
            } else {
                cluster.for_each([&](const Turn& turn) { ++own[rank_of(turn)]; });
            }
        });
        const std::lock_guard lock(adding);
        std::ranges::transform(gaps, own, gaps.begin(), std::plus{});
    });
    std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());
    Places places{.before = {}, .total = gaps.back()};
    for (const Turn& turn : turns) places.before.push_back(gaps[rank_of(turn) - 1]);
    return places;
}

std::optional<Turn> last_turn_of(const Frame& frame, std::size_t count) {
    if (count == 0) return Turn{std::numeric_limits<float>::infinity(), 0, 0};
    std::vector<Turn> turns;
    std::mutex adding;
    share_out_clusters(frame, [&](const auto& for_each_cluster) {
        const std::lock_guard lock(adding);
        for_each_cluster(
            [&](const ClusterTurns& cluster) { cluster.for_each([&](const Turn& turn) { turns.push_back(turn); }); });
    });
    if (count >= turns.size()) return std::nullopt;
    const auto last = turns.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(turns.begin(), last, turns.end(), is_earlier);
    return *last;
}

}  // namespace pinhole
