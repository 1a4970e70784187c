// Ear clipping: cut off a convex corner whose triangle holds no other corner, until one triangle is left.
// Only a corner that is not convex can spoil an ear, and a tree of those keeps the whole near n log n.
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

#include "geometry/faces.hpp"

namespace pinhole {
namespace {

using Corner = std::uint32_t;
using Ear = std::array<Vec2, 3>;

/// Positive where a, b, c run counter-clockwise. The points were floats, so the products rarely round.
double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool same(const Vec2& a, const Vec2& b) { return a.x == b.x && a.y == b.y; }

struct Box {
    Vec2 low, high;

    void take_in(const Vec2& p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }

    bool touches(const Ear& ear) const {
        const auto& [a, b, c] = ear;
        const auto reaches_left_of = [this](const Vec2& from, const Vec2& to) {
            return turn(from, to, {to.y < from.y ? high.x : low.x, to.x > from.x ? high.y : low.y}) >= 0;
        };
        return low.x <= std::max({a.x, b.x, c.x}) && high.x >= std::min({a.x, b.x, c.x}) &&
               low.y <= std::max({a.y, b.y, c.y}) && high.y >= std::min({a.y, b.y, c.y}) && reaches_left_of(a, b) &&
               reaches_left_of(b, c) && reaches_left_of(c, a);
    }
};

/// A k-d tree of corners that only ever loses members. Each run of `nodes_` has its root in the middle.
class CornerTree {
public:
    CornerTree(std::span<const Vec2> points, std::span<const Corner> members) : slots_(points.size(), absent) {
        for (const Corner corner : members) nodes_.push_back({.point = points[corner], .corner = corner});
        build(0, nodes_.size());
    }

    void remove(Corner corner) {
        const std::size_t slot = slots_[corner];
        if (slot == absent) return;
        slots_[corner] = absent;
        for (std::size_t begin = 0, end = nodes_.size();;) {
            const std::size_t middle = (begin + end) / 2;
            --nodes_[middle].members;
            if (slot == middle) return;
            slot < middle ? end = middle : begin = middle + 1;
        }
    }

    /// Whether `test(corner)` holds for any member in the ear or on its outline.
    template <class Test>
    bool any_in(const Ear& ear, const Test& test) const {
        return search(0, nodes_.size(), ear, test);
    }

private:
    struct Node {
        Vec2 point{};
        Corner corner = 0;
        std::uint32_t members = 0;
        Box box{};
    };
    static constexpr std::uint32_t absent = ~0U;

    void build(std::size_t begin, std::size_t end) {
        if (begin == end) return;
        Box box{nodes_[begin].point, nodes_[begin].point};
        for (std::size_t i = begin; i < end; ++i) box.take_in(nodes_[i].point);
        const auto axis = box.high.x - box.low.x > box.high.y - box.low.y ? &Vec2::x : &Vec2::y;
        const std::size_t middle = (begin + end) / 2;
        std::nth_element(nodes_.data() + begin, nodes_.data() + middle, nodes_.data() + end,
                         [axis](const Node& a, const Node& b) { return a.point.*axis < b.point.*axis; });
        nodes_[middle].box = box;
        nodes_[middle].members = static_cast<std::uint32_t>(end - begin);
        slots_[nodes_[middle].corner] = static_cast<std::uint32_t>(middle);
        build(begin, middle);
        build(middle + 1, end);
    }

    template <class Test>
    bool search(std::size_t begin, std::size_t end, const Ear& ear, const Test& test) const {
        if (begin == end) return false;
        const std::size_t middle = (begin + end) / 2;
        const Node& node = nodes_[middle];
        if (node.members == 0 || !node.box.touches(ear)) return false;
        if (slots_[node.corner] != absent && Box{node.point, node.point}.touches(ear) && test(node.corner)) return true;
        return search(begin, middle, ear, test) || search(middle + 1, end, ear, test);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> slots_;
};

/// Takes a counter-clockwise outline apart.
class EarClipper {
public:
    EarClipper(std::vector<Vec2> points, std::span<std::uint32_t> triangles)
        : points_(std::move(points)),
          links_(ring_of(static_cast<Corner>(points_.size()))),
          spoilers_(points_, {}),
          triangles_(triangles),
          remaining_(points_.size()) {}

    void clip_all() {
        // Closing a slit can leave a reflex corner where two convex ones were, so the tree is built after that.
        enqueue_all();
        while (remaining_ > 3 && !idle_.empty()) try_idle();
        spoilers_ = CornerTree(points_, corners_not_convex());

        // Cutting an ear changes only its neighbours, unless the outline touches or crosses itself. Then it pays to
        // look at every corner again, but not without end.
        std::size_t looks_left = 8 * remaining_ + 4096;
        bool may_have_changed = true;
        while (remaining_ > 3) {
            if (!idle_.empty()) {
                try_idle();
            } else if (!queue_.empty()) {
                may_have_changed |= try_ear();
            } else if (may_have_changed && looks_left >= remaining_) {
                looks_left -= remaining_;
                may_have_changed = false;
                enqueue_all();
            } else {
                // An outline that crosses itself has no right answer, and may have no ear.
                cut(turn_at(survivor_) > 0 ? survivor_ : links_[survivor_].next);
                may_have_changed = true;
            }
        }
        cut(survivor_);
    }

private:
    struct Link {
        Corner previous, next;
        std::uint32_t times_queued;
    };

    static std::vector<Link> ring_of(Corner n) {
        std::vector<Link> links(n);
        for (Corner i = 0; i < n; ++i) links[i] = {(i + n - 1) % n, (i + 1) % n, 0};
        return links;
    }

    std::vector<Corner> corners_not_convex() const {
        std::vector<Corner> corners;
        for (Corner corner = 0; corner < points_.size(); ++corner) {
            if (!is_cut(corner) && turn_at(corner) <= 0) corners.push_back(corner);
        }
        return corners;
    }

    bool is_cut(Corner corner) const { return links_[corner].next == corner; }

    Ear ear_at(Corner corner) const {
        return {points_[links_[corner].previous], points_[corner], points_[links_[corner].next]};
    }

    double turn_at(Corner corner) const {
        const auto [a, b, c] = ear_at(corner);
        return turn(a, b, c);
    }

    /// A repeated corner, or the tip of a spike of no width. Cutting it off changes nothing that shows.
    bool is_idle(Corner corner) const {
        const auto [a, b, c] = ear_at(corner);
        return turn(a, b, c) == 0 && (a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) >= 0;
    }

    bool is_ear(Corner corner) const {
        const Ear ear = ear_at(corner);
        const auto in_wedge = [&](const Vec2& p) {
            return turn(ear[0], ear[1], p) >= 0 && turn(ear[1], ear[2], p) >= 0;
        };
        // The bridge to a hole visits its ends twice. A second visit is in the way only if it fills the ear's tip.
        const auto spoils = [&](Corner other) {
            const auto [before, point, after] = ear_at(other);
            if (same(point, ear[1])) return in_wedge(before) && in_wedge(after);
            return !same(point, ear[0]) && !same(point, ear[2]);
        };
        return turn_at(corner) > 0 && !spoilers_.any_in(ear, spoils);
    }

    /// Only a corner's last place in the queue counts. So cuts go round the outline, and triangles stay small.
    bool try_ear() {
        const Corner corner = queue_.front();
        queue_.pop_front();
        const bool is_last_place = --links_[corner].times_queued == 0;
        if (!is_last_place || is_cut(corner) || !is_ear(corner)) return false;
        cut(corner);
        return true;
    }

    /// Idle corners go first, since they hide which way the outline turns.
    void try_idle() {
        const Corner corner = idle_.back();
        idle_.pop_back();
        if (!is_cut(corner) && is_idle(corner)) cut(corner);
    }

    void enqueue(Corner corner) {
        ++links_[corner].times_queued;
        queue_.push_back(corner);
        if (is_idle(corner)) idle_.push_back(corner);
    }

    void enqueue_all() {
        Corner corner = survivor_;
        for (std::size_t i = 0; i < remaining_; ++i, corner = links_[corner].next) enqueue(corner);
    }

    void cut(Corner corner) {
        const Corner previous = links_[corner].previous;
        const Corner next = links_[corner].next;
        std::ranges::copy(std::array{previous, corner, next}, triangles_.begin());
        triangles_ = triangles_.subspan(3);
        links_[previous].next = next;
        links_[next].previous = previous;
        links_[corner].next = corner;
        survivor_ = next;
        --remaining_;
        spoilers_.remove(corner);
        for (const Corner neighbour : {previous, next}) {
            if (turn_at(neighbour) > 0) spoilers_.remove(neighbour);
            enqueue(neighbour);
        }
    }

    std::vector<Vec2> points_;
    std::vector<Link> links_;
    CornerTree spoilers_;
    std::deque<Corner> queue_;
    std::vector<Corner> idle_;
    std::span<std::uint32_t> triangles_;  ///< What is still to be written.
    std::size_t remaining_;
    Corner survivor_ = 0;
};

/// A fan covers the polygon once if none of its triangles is turned over.
bool fan_fits(std::span<const Vec3f> positions, std::span<const std::uint32_t> polygon, const Vec3& normal) {
    for (std::size_t k = 1; k + 1 < polygon.size(); ++k) {
        if (dot(cross_product_of(positions.data(), std::array{polygon[0], polygon[k], polygon[k + 1]}), normal) < 0)
            return false;
    }
    return true;
}

/// The polygon seen along the axis nearest its normal, from the side where it runs counter-clockwise.
std::vector<Vec2> flatten(std::span<const Vec3f> positions, std::span<const std::uint32_t> polygon,
                          const Vec3& normal) {
    const std::array facing{normal.x, normal.y, normal.z};
    const auto axis = std::ranges::max_element(facing, {}, [](double part) { return std::abs(part); }) - facing.begin();
    const double mirror = facing[axis] < 0 ? -1 : 1;
    std::vector<Vec2> points;
    points.reserve(polygon.size());
    for (const std::uint32_t index : polygon) {
        const std::array p{positions[index].x, positions[index].y, positions[index].z};
        points.push_back({mirror * p[(axis + 1) % 3], p[(axis + 2) % 3]});
    }
    return points;
}

}  // namespace

void triangulate(std::span<const Vec3f> positions, std::span<const std::uint32_t> polygon,
                 std::span<std::uint32_t> triangles) {
    const Vec3 normal = cross_product_of(positions.data(), polygon);
    if (!fan_fits(positions, polygon, normal)) {
        EarClipper(flatten(positions, polygon, normal), triangles).clip_all();
        return;
    }
    for (Corner k = 1; k + 1 < polygon.size(); ++k) {
        std::ranges::copy(std::array{0U, k, k + 1}, triangles.subspan(std::size_t{3} * (k - 1)).begin());
    }
}

}  // namespace pinhole
