// What the readers of the formats before glTF share in making surfaces.
#pragma once

#include <algorithm>
#include <string>

#include "io/model/draft.hpp"

namespace pinhole::model {

inline float brightest_of(const Color& color) { return std::max({color.r, color.g, color.b}); }

/// For a material that the file defines.
inline void add_named_surface(Draft& draft, Source& source, const std::string& name, const Surface& surface) {
    draft.surface_names.resize(draft.surfaces.size());
    draft.surface_names.push_back(name);
    draft.surfaces.push_back(surface);
    source.report().materials.push_back(name);
}

/// The color may be brighter than white. Beside a map, black means that the map stands in its place.
inline void set_emission(Surface& surface, Color color) {
    if (surface.map(Slot::emission) && !(brightest_of(color) > 0)) color = {};
    const float strength = std::clamp(brightest_of(color), 1.0F, 1e6F);
    const auto share = [&](float channel) { return channel > 0 ? std::min(channel / strength, 1.0F) : 0; };
    surface.factors.emission = {share(color.r), share(color.g), share(color.b)};
    surface.factors.emission_strength = strength >= 1 ? strength : 1;
}

}  // namespace pinhole::model
