#include "io/model/3mf/beams.hpp"

#include <cmath>

#include "geometry/angle.hpp"
#include "geometry/vector.hpp"

namespace pinhole::model::three_mf {

void add_beam(const BeamEnd& from, const BeamEnd& to, std::vector<Vec3>& positions,
              std::vector<std::uint32_t>& indices) {
    constexpr std::uint32_t sides = 8;
    const Vec3 along = length(to.centre - from.centre) > 0 ? unit(to.centre - from.centre) : Vec3{0, 0, 1};
    const Vec3 across = unit(cross(along, std::abs(along.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const Vec3 third = cross(along, across);

    // From one tip to the other, ring by ring, each at its latitude on the ball around its end.
    const auto tip = static_cast<std::uint32_t>(positions.size());
    const auto add_tip = [&](const BeamEnd& end, double sign) {
        positions.push_back(end.centre + along * (end.rounded ? sign * end.radius : 0));
    };
    const auto add_ring = [&](const BeamEnd& end, double latitude) {
        const auto [height, width] = sine_cosine(latitude);
        for (std::uint32_t side = 0; side < sides; ++side) {
            const auto [sine, cosine] = sine_cosine(360.0 * side / sides);
            positions.push_back(end.centre + (along * height + (across * cosine + third * sine) * width) * end.radius);
        }
    };
    add_tip(from, -1);
    if (from.rounded) add_ring(from, -45);
    add_ring(from, 0);
    add_ring(to, 0);
    if (to.rounded) add_ring(to, 45);
    const auto other_tip = static_cast<std::uint32_t>(positions.size());
    add_tip(to, 1);

    for (std::uint32_t side = 0; side < sides; ++side) {
        std::uint32_t here = tip + 1 + side, next = tip + 1 + (side + 1) % sides;
        indices.insert(indices.end(), {tip, next, here});
        for (; here + sides < other_tip; here += sides, next += sides) {
            indices.insert(indices.end(), {here, next, next + sides, here, next + sides, here + sides});
        }
        indices.insert(indices.end(), {here, next, other_tip});
    }
}

}  // namespace pinhole::model::three_mf
