// The scene's lights, one at a time.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/angle.hpp"
#include "geometry/vector.hpp"
#include "state/navigation.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

enum class LightKind { sun, point, spot };

LightKind kind_of(const Light& light) {
    return light.cone ? LightKind::spot : light.position ? LightKind::point : LightKind::sun;
}

/// A new lamp stands where the light came from, and is as bright at the camera's target as that was.
void change_kind(Light& light, LightKind kind, const Camera& camera) {
    const double reach = distance_to_target(camera) / 2;
    const Vec3 target = light.space == Space::camera ? Vec3{0, 0, 2 * reach} : *camera.target;
    if (light.position) {
        const Vec3 way = target - *light.position;
        if (length(way) > 0) light.direction = unit(way);
        if (kind == LightKind::sun && length(way) > 0) light.strength /= static_cast<float>(dot(way, way));
    } else {
        light.position = target - unit(*light.direction) * reach;
        light.strength *= static_cast<float>(reach * reach);
    }
    if (kind == LightKind::sun) light.position.reset(), light.range.reset();
    light.cone = kind == LightKind::spot ? std::optional(Cone{15, 25}) : std::nullopt;
}

/// A direction is set as the side from which the light comes, and its height above the horizon.
bool direction_controls(Light& light) {
    // At 0 degrees a light comes from the front, which in camera space is -z.
    const double front = light.space == Space::camera ? -1 : 1;
    const Vec3 from = -unit(*light.direction);
    constexpr double degrees = 180 / std::numbers::pi;
    double side = std::atan2(from.x, front * from.z) * degrees;
    double height = std::asin(std::clamp(from.y, -1.0, 1.0)) * degrees;
    bool changed = slider("Light from", side, -180, 180, "%.0f°");
    hint(light.space == Space::camera ? "The light's direction: 0° is from the camera, and 90° from its right."
                                      : "The light's direction: 0° is from +z, and 90° from +x.");
    changed |= slider("Light height", height, -89, 89, "%.0f°");
    if (!changed) return false;
    const SineCosine around = sine_cosine(side), up = sine_cosine(height);
    light.direction = -Vec3{around.sine * up.cosine, up.sine, front * around.cosine * up.cosine};
    return true;
}

bool lamp_controls(Light& light, double distance) {
    bool changed = vector_field("Place", *light.position, static_cast<float>(distance / 500), "%.3g");
    if (double range = light.range.value_or(0);
        open_slider("Range", range, 0, 2 * distance, range > 0 ? "%.3g" : "no limit")) {
        light.range = range > 0 ? std::optional(range) : std::nullopt;
        changed = true;
    }
    if (!light.cone) return changed;
    Cone& cone = *light.cone;
    if (slider("Inner angle", cone.inner, 0, 89, "%.0f°"))
        cone.outer = std::max(cone.outer, cone.inner + 1), changed = true;
    if (slider("Outer angle", cone.outer, 1, 90, "%.0f°"))
        cone.inner = std::min(cone.inner, cone.outer - 1), changed = true;
    return changed;
}

void light_controls(Document& document, int number) {
    const Camera& camera = document.settings().camera;
    const double distance = distance_to_target(camera);
    Light light = document.settings().lights[number];
    if (!light.direction && !light.position) light.direction = Vec3{0.4, -0.5, 0.75}, light.space = Space::camera;
    bool changed = false;
    if (document.has_physical()) {
        bool everywhere = !light.lambert_only;
        changed = checkbox("On physical", everywhere);
        hint("Whether it shines on physical surfaces too, beside the environment.");
        light.lambert_only = !everywhere;
        if (!everywhere) ImGui::SameLine(), remark("Off: they ignore it.");
    }
    label("Kind");
    if (int kind = static_cast<int>(kind_of(light)); choice({"Sun", "Point", "Spot"}, kind)) {
        change_kind(light, static_cast<LightKind>(kind), camera);
        if (!light.direction) light.direction = Vec3{0, -1, 0};
        changed = true;
    }
    if (kind_of(light) != LightKind::point) changed |= direction_controls(light);
    if (light.position) changed |= lamp_controls(light, distance);
    changed |= color_field("Light color", light.color);
    const double usual = light.position ? distance * distance : 4;
    if (double strength = light.strength; open_slider("Strength", strength, 0, usual, "%.3g")) {
        light.strength = static_cast<float>(std::max(0.0, strength));
        changed = true;
    }
    changed |= checkbox("Shadows", light.shadows);
    hint("What is hidden from this light gets none of it.");
    if (changed) document.edit_settings().lights[number] = light;
}

}  // namespace

void light_panel(Viewer& viewer, int& light) {
    Document& document = *viewer.document();
    const int count = static_cast<int>(document.settings().lights.size());
    light = std::clamp(light, 0, std::max(0, count - 1));
    if (int number = light + 1;
        count > 1 && slider("Which", number, 1, count, fmt::format("%d of {}", count).c_str())) {
        light = number - 1;
    }
    if (count > 0) light_controls(document, light);
    if (button("Add a light", share_of_row(2))) {
        // From the other side than the default one.
        document.edit_settings().lights.push_back(
            count == 0 ? Light{} : Light{.direction = Vec3{-0.6, -0.3, 0.6}, .space = Space::camera, .strength = 0.5F});
        light = count;
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(count == 0);
    if (button("Remove it", share_of_row(1))) {
        std::vector<Light>& lights = document.edit_settings().lights;
        lights.erase(lights.begin() + light);
    }
    ImGui::EndDisabled();
}

}  // namespace pinhole::view
