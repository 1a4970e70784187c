#include "light/albedo_table.hpp"

#include "geometry/angle.hpp"
#include "light/lobes.hpp"

namespace pinhole {
namespace {

constexpr int rings = 12, spokes = 6;

/// The mean of `value(ring, turn)` over a grid: `ring` runs from 0 to 1, and `turn` over a half circle.
template <class Value>
Vec2f mean_over_grid(const Value& value) {
    static const auto turns = [] {
        std::array<SineCosine, spokes> angles{};
        for (int i = 0; i < spokes; ++i) angles[i] = sine_cosine(180 * (i + 0.5) / spokes);
        return angles;
    }();
    Vec2f sum{0, 0};
    for (int ring = 0; ring < rings; ++ring) {
        for (const SineCosine& turn : turns) {
            const Vec2f one = value((static_cast<float>(ring) + 0.5F) / rings, turn);
            sum = {sum.x + one.x, sum.y + one.y};
        }
    }
    return {sum.x / (rings * spokes), sum.y / (rings * spokes)};
}

/// With the normal along z.
Vec3f direction_at(float cosine, const SineCosine& turn) {
    const float sine = sqrt(max(1 - cosine * cosine, 0.0F));
    return {sine * static_cast<float>(turn.cosine), sine * static_cast<float>(turn.sine), cosine};
}

/// The tiny mirrors are taken in proportion to how many there are, so only their masking and Fresnel are left to sum.
Vec2f specular_albedo(const Vec3f& v, float roughness) {
    const float a2 = alpha_squared_of(roughness);
    return mean_over_grid([&](float ring, const SineCosine& turn) {
        const Vec3f h = direction_at(sqrt((1 - ring) / (1 + (a2 - 1) * ring)), turn);
        const float v_dot_h = dot(v, h), n_dot_l = 2 * v_dot_h * h.z - v.z;
        if (n_dot_l <= 0) return Vec2f{0, 0};
        const float seen =
            2 * n_dot_l * v_dot_h / (h.z * smith_masking({n_dot_l, v.z, h.z, v_dot_h, smith_term(v.z, a2)}, a2));
        return Vec2f{seen * (1 - grazing_share(v_dot_h)), seen * grazing_share(v_dot_h)};
    });
}

Vec2f sheen_albedo(const Vec3f& v, float roughness) {
    const Vec2f mean = mean_over_grid([&](float n_dot_l, const SineCosine& turn) {
        const Vec3f h = normalized(direction_at(n_dot_l, turn) + v);
        return Vec2f{2 * n_dot_l * sheen_lobe({n_dot_l, v.z, h.z, dot(v, h), 0}, roughness), 0};
    });
    return {min(mean.x, 1.0F), 0};
}

AlbedoTable::Cells tabulate(Vec2f (*albedo)(const Vec3f& v, float roughness)) {
    AlbedoTable::Cells cells{};
    for (int row = 0; row < AlbedoTable::roughnesses; ++row) {
        const auto at = [&](int column) {
            const float n_dot_v = max(static_cast<float>(column) / AlbedoTable::cosines, 0.02F);
            return albedo(direction_at(n_dot_v, {0, 1}), static_cast<float>(row) / (AlbedoTable::roughnesses - 1));
        };
        Vec2f start = at(0);
        for (int column = 0; column < AlbedoTable::cosines; ++column) {
            const Vec2f end = at(column + 1);
            cells[row * AlbedoTable::cosines + column] = {start.x, end.x - start.x, start.y, end.y - start.y};
            start = end;
        }
    }
    return cells;
}

}  // namespace

const AlbedoTable& albedo_table() {
    static const AlbedoTable table{tabulate(specular_albedo), tabulate(sheen_albedo)};
    return table;
}

}  // namespace pinhole
