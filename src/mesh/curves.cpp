#include "mesh/curves.hpp"

#include "pipeline/project.hpp"

#include <algorithm>
#include <bit>

#include "geometry/vector.hpp"

namespace pinhole {
namespace {

using Controls = std::array<Vec3, 4>;

/// De Casteljau: midpoints of midpoints give the control points of a curve's two halves.
std::array<Controls, 2> halves_of(const Controls& p) {
    const auto middle = [](const Vec3& a, const Vec3& b) { return (a + b) * 0.5; };
    const Vec3 first = middle(p[0], p[1]);
    const Vec3 second = middle(p[1], p[2]);
    const Vec3 third = middle(p[2], p[3]);
    const Vec3 before = middle(first, second);
    const Vec3 after = middle(second, third);
    const Vec3 on_curve = middle(before, after);
    return {Controls{p[0], first, before, on_curve}, Controls{on_curve, after, third, p[3]}};
}

/// A curve lies within its control points, so they tell whether its chord can stand in for it.
bool chord_will_do(const Controls& in_camera, const Lens& lens) {
    constexpr double tolerance_pixels = 0.1;
    constexpr double margin = limits::stroke;
    unsigned all_beyond = ~0U;
    double least_z = INFINITY;
    for (const Vec3& p : in_camera) {
        const Vec3 first = unproject(Vec2{-margin, -margin}, p.z, lens);
        const Vec3 last = unproject(Vec2{2.0 * lens.middle.x + margin, 2.0 * lens.middle.y + margin}, p.z, lens);
        all_beyond &= unsigned{p.z < lens.near} | unsigned{p.x < first.x} << 1 | unsigned{p.x > last.x} << 2 |
                      unsigned{p.y < last.y} << 3 | unsigned{p.y > first.y} << 4;
        least_z = std::min(least_z, std::max<double>(p.z, lens.near));
    }
    const double strays = std::max(distance_to_segment(in_camera[1], in_camera[0], in_camera[3]),
                                   distance_to_segment(in_camera[2], in_camera[0], in_camera[3]));
    return all_beyond != 0 || !(strays > tolerance_pixels * pixel_size_at(least_z, lens));
}

class Flattener {
public:
    Flattener(const MeshStore& curves, const Lens& lens) : curves_(curves), lens_(lens) {
        lines_.topology = Topology::lines;
        lines_.origin = curves.data().origin;
    }

    void add_curve(std::size_t first_corner, const Transform& camera_from_model) {
        first_corner_ = first_corner;
        const MeshData& data = curves_.data();
        Controls in_camera;
        for (int k = 0; k < 4; ++k) {
            const Vec3 in_model = data.origin + to_double(data.positions[data.indices[first_corner + k]]);
            in_camera[k] = transform_point(camera_from_model, in_model);
        }
        add_point(0);
        add_lines(in_camera, 0, 1);
    }

    std::unique_ptr<const MeshStore> finish() {
        return std::make_unique<const MeshStore>(std::move(lines_), std::move(values_));
    }

private:
    void add_lines(const Controls& in_camera, double from, double to) {
        constexpr double finest = 0x1p-20;
        if (to - from > finest && !chord_will_do(in_camera, lens_)) {
            const auto [first, second] = halves_of(in_camera);
            add_lines(first, from, (from + to) / 2);
            return add_lines(second, (from + to) / 2, to);
        }
        const auto end = static_cast<std::uint32_t>(lines_.positions.size());
        add_point(to);
        lines_.indices.insert(lines_.indices.end(), {end - 1, end});
    }

    /// Appends the value at t of something that the control points have, if they do.
    template <class Value>
    void add_mix(std::vector<Value>& to, std::type_identity_t<std::span<const Value>> from,
                 const std::vector<std::uint32_t>& indices, double t) const {
        if (from.empty()) return;
        using Floats = std::array<float, sizeof(Value) / 4>;
        Floats mix{};
        for (std::size_t part = 0; part < mix.size(); ++part) {
            const auto at = [&](int k) -> double {
                return std::bit_cast<Floats>(from[indices[first_corner_ + k]])[part];
            };
            double sum = 0;
            for (int k = 0; k < 4; ++k) sum += control_shares(t)[k] * at(k);
            mix[part] = static_cast<float>(sum);
        }
        to.push_back(std::bit_cast<Value>(mix));
    }

    void add_point(double t) {
        const MeshData& data = curves_.data();
        add_mix(lines_.positions, data.positions, data.indices, t);
        add_mix(lines_.colors, data.colors, data.indices, t);
        add_mix(lines_.uvs, data.uvs, data.uv_indices.empty() ? data.indices : data.uv_indices, t);
        add_mix(values_, curves_.vertices().values, data.indices, t);
    }

    const MeshStore& curves_;
    const Lens& lens_;
    std::size_t first_corner_ = 0;
    MeshData lines_;
    std::vector<ShaderValues> values_;
};

}  // namespace

std::unique_ptr<const MeshStore> flatten_for_view(const MeshStore& curves, const Transform& camera_from_model,
                                                  const Lens& lens) {
    Flattener flattener(curves, lens);
    for (std::size_t first = 0; first < curves.data().indices.size(); first += 4) {
        flattener.add_curve(first, camera_from_model);
    }
    return flattener.finish();
}

}  // namespace pinhole
