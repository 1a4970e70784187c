#include "state/overrides.hpp"

#include <algorithm>

#include "inspect/stages.hpp"

namespace pinhole::view {
namespace {

bool keeps_keys(const GivenMaterial& before, const GivenMaterial& after) {
    return std::ranges::all_of(before.entries, [&](const GivenMaterial::Entry& entry) {
        const auto found = std::ranges::find(after.entries, entry.member, &GivenMaterial::Entry::member);
        return found != after.entries.end() && found->value == entry.value;
    });
}

}  // namespace

Overrides overrides_of_stage(std::size_t stage, std::optional<Shading> shading) {
    const StageSwitches& switches = stage_switches.at(stage);
    return {.lit = switches.lit,
            .shading = shading,
            .draw = switches.draw,
            .cull = switches.cull,
            .shadow = switches.lit ? std::nullopt : std::optional(Shadow::none),
            .visibility = switches.visibility};
}

Overrides overrides_of_flags(const cli::Settings& flags) {
    if (!flags.stage) return {.shading = flags.shading};
    Overrides overrides = overrides_of_stage(static_cast<std::size_t>(*flags.stage), flags.shading);
    Scene flagged{.visibility = *overrides.visibility};
    for (const auto& change : flags.overrides) change(flagged);
    overrides.visibility = flagged.visibility;
    overrides.lit |= flags.shading.has_value();
    return overrides;
}

SceneDescription with(const Overrides& overrides, SceneDescription description) {
    if (overrides.visibility) description.settings.visibility = *overrides.visibility;
    // Where the file names the objects that cast shadows, the others are its floors and walls.
    const auto casts = [](const ObjectDescription& object) { return object.shadow != Shadow::none; };
    const bool all_cast = std::ranges::none_of(description.objects, casts);
    for (ObjectDescription& object : description.objects) {
        if (overrides.shading) set_throughout(object, &Material::shading, overrides.shading);
        if (!overrides.lit) set_throughout(object, &Material::shading, Shading::unlit);
        if (overrides.draw && object.space != Space::screen) set_throughout(object, &Material::draw, overrides.draw);
        if (overrides.draw == Draw::points && !object.material.get(&Material::point_size)) {
            object.material.set(&Material::point_size, stage_point_size);
        }
        if (overrides.cull) set_throughout(object, &Material::cull, overrides.cull);
        if (overrides.shadow && (all_cast || casts(object))) object.shadow = *overrides.shadow;
    }
    return description;
}

bool replaces_keys(const Overrides& overrides, const SceneDescription& description) {
    const SceneDescription switched = with(overrides, description);
    const Visibility visibility = description.settings.visibility;
    if (visibility != Scene{}.visibility && visibility != switched.settings.visibility) return true;
    const auto object_is_kept = [](const ObjectDescription& before, const ObjectDescription& after) {
        return keeps_keys(before.material, after.material) &&
               (before.shadow == Shadow::none || before.shadow == after.shadow) &&
               std::ranges::equal(before.parts, after.parts, keeps_keys, &PartDescription::material,
                                  &PartDescription::material);
    };
    return !std::ranges::equal(description.objects, switched.objects, object_is_kept);
}

}  // namespace pinhole::view
