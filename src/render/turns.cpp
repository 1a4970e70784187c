#include "render/turns.hpp"

#include <algorithm>
#include <limits>

#include "render/kernel/faces.hpp"

namespace pinhole {
namespace {

void add_turns(const Frame& frame, const Drawing& drawing, std::vector<Turn>& turns) {
    const Elements& triangles = *drawing.clusters->elements;
    const Piece piece{};
    for (const Cluster& cluster : drawing.clusters->layout->clusters) {
        const Job job{frame, piece, drawing, cluster, drawing.sides};
        for (int element = 0; element < cluster.element_count; ++element) {
            if (drawing.sides != both_sides && !shows_side(job, element, 0)) continue;
            const std::uint32_t given = drawing.clusters->layout->given[cluster.first_element + element];
            const bool ends_face = given + 1 == triangles.count || triangles.face(given + 1) != triangles.face(given);
            if (ends_face) turns.push_back({key_of(job, element), drawing.rank(), given});
        }
    }
}

}  // namespace

std::vector<Turn> turns_of(const Frame& frame) {
    std::vector<Turn> turns;
    for (const Share& share : frame.shares) {
        for (const Drawing& drawing : share.drawings) {
            const bool is_sorted = drawing.layer != Layer::shadows && drawing.layer != Layer::overlay;
            if (is_sorted && drawing.stroke_width == 0) add_turns(frame, drawing, turns);
        }
    }
    return turns;
}

std::optional<Turn> last_turn_of(const Frame& frame, std::size_t count) {
    if (count == 0) return Turn{std::numeric_limits<float>::infinity(), 0, 0};
    std::vector<Turn> turns = turns_of(frame);
    if (count >= turns.size()) return std::nullopt;
    const auto last = turns.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(turns.begin(), last, turns.end(), [](const Turn& a, const Turn& b) { return a.comes_before(b); });
    return *last;
}

}  // namespace pinhole
