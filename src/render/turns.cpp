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

/// Calls `visit` with the turn of each face of a cluster that is not culled. A polygon has that of its last triangle.
template <class Visit>
void visit_turns(const Frame& frame, const Drawing& drawing, std::size_t number, const Visit& visit) {
    const Clusters& clusters = *drawing.clusters;
    const int sides = sides_in_view(drawing.eye, clusters.bounds(), static_cast<std::ptrdiff_t>(number));
    if ((sides & drawing.sides) == 0) return;
    const bool all_are_kept = (sides & ~drawing.sides) == 0;
    const Elements& triangles = *clusters.elements;
    const Piece piece{};
    const Job job{frame, piece, drawing, clusters.layout->clusters[number], Faces::plain, drawing.sides};
    for (int element = 0; element < job.cluster.element_count; ++element) {
        if (!all_are_kept && !shows_side(job, element, 0)) continue;
        const std::uint32_t given = clusters.layout->given[job.cluster.first_element + element];
        const bool ends_face = given + 1 == triangles.count || triangles.face(given + 1) != triangles.face(given);
        if (ends_face) visit(Turn{key_of(job, element), drawing.rank(), given});
    }
}

/// Calls `work(for_each_turn)` on several threads. Between them, their `for_each_turn(visit)` visit every turn once.
template <class Work>
void share_out_turns(const Frame& frame, const Work& work) {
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
            for (std::size_t i = begin; i < end; ++i) visit_turns(frame, *clusters[i].first, clusters[i].second, visit);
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
    share_out_turns(frame, [&](const auto& for_each_turn) {
        std::vector<std::size_t> own(gaps.size());
        for_each_turn([&](const Turn& turn) { ++own[rank_of(turn)]; });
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
    share_out_turns(frame, [&](const auto& for_each_turn) {
        const std::lock_guard lock(adding);
        for_each_turn([&](const Turn& turn) { turns.push_back(turn); });
    });
    if (count >= turns.size()) return std::nullopt;
    const auto last = turns.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(turns.begin(), last, turns.end(), is_earlier);
    return *last;
}

}  // namespace pinhole
