#include "geometry/quaternion.hpp"

#include <algorithm>
#include <cmath>

namespace pinhole {
namespace {

double inner_product(const Quaternion& a, const Quaternion& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Quaternion weighted_sum(const Quaternion& a, double of_a, const Quaternion& b, double of_b) {
    return {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b};
}

}  // namespace

Quaternion unit_quaternion(const Quaternion& q) {
    const double size = std::sqrt(inner_product(q, q));
    return size > 0 ? Quaternion{q.x / size, q.y / size, q.z / size, q.w / size} : Quaternion{};
}

Quaternion quaternion_of(const Transform& turn) {
    const auto& [x, y, z, origin] = turn;
    // Each of these is the quaternion times four times one of its own parts. The largest part gives the best.
    const Quaternion by_x{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
    const Quaternion by_y{by_x.y, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    const Quaternion by_z{by_x.z, by_y.z, 1 - x.x - y.y + z.z, x.y - y.x};
    const Quaternion by_w{by_x.w, by_y.w, by_z.w, 1 + x.x + y.y + z.z};
    const double largest = std::max({by_x.x, by_y.y, by_z.z, by_w.w});
    return unit_quaternion(largest == by_x.x ? by_x : largest == by_y.y ? by_y : largest == by_z.z ? by_z : by_w);
}

Quaternion slerp(const Quaternion& from, const Quaternion& to, double share) {
    Quaternion a = unit_quaternion(from);
    Quaternion b = unit_quaternion(to);
    if (inner_product(a, b) < 0) b = {-b.x, -b.y, -b.z, -b.w};
    // The middle of an arc is that of its chord, pushed out. So halve the arc until it is as good as straight, which
    // needs no inverse cosine: within 0.01 radians, the chord is off by less than a float's last bit.
    while (inner_product(a, b) < 0.99995) {
        const bool first_half = share < 0.5;
        (first_half ? b : a) = unit_quaternion(weighted_sum(a, 1, b, 1));
        share = first_half ? 2 * share : 2 * share - 1;
    }
    return unit_quaternion(weighted_sum(a, 1 - share, b, share));
}

}  // namespace pinhole
