// The light that comes from all around, the exposure, and fog.
#include <algorithm>
#include <cmath>

#include "state/navigation.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

void environment_controls(Viewer& viewer) {
    Document& document = *viewer.document();
    const auto source = document.environment().source;
    const auto* built_in = std::get_if<BuiltInEnvironment>(&source);
    int chosen = built_in != nullptr ? static_cast<int>(*built_in) : 1 + static_cast<int>(source.index());
    const Words kinds{"studio", "none", "a color", "an .hdr file"};
    const bool changed = menu("Environment", kinds, chosen);
    hint("The light from all around, for physical surfaces. Dropping an .hdr panorama on the window sets it too.");
    if (changed && chosen < 2) document.set_environment(static_cast<BuiltInEnvironment>(chosen));
    if (changed && chosen == 2) document.set_environment(Color{0.8F, 0.8F, 0.8F});
    bool asks = changed && chosen == 3;
    if (const auto* given = std::get_if<Color>(&source)) {
        if (Color color = *given; color_field("Its color", color)) document.set_environment(color);
    } else if (const auto* file = std::get_if<std::filesystem::path>(&source)) {
        asks |= labelled_button("Its file", "Another...");
        remark(file->filename().string());
    }
    if (!asks) return;
    viewer.messages.file_request = {
        FileRequest::Kind::panorama, "Choose a panorama", viewer.files.nearby_folder(),
        [&viewer](const std::filesystem::path& path) { viewer.document()->set_environment(path); }};
}

void physical_controls(Viewer& viewer) {
    Document& document = *viewer.document();
    const Scene& settings = document.settings();
    environment_controls(viewer);
    if (double strength = settings.environment_strength; open_slider("Its strength", strength, 0, 4, "%.2f")) {
        document.edit_settings().environment_strength = static_cast<float>(std::max(0.0, strength));
    }
    if (bool occlusion = settings.occlusion; checkbox("Occlusion", occlusion))
        document.edit_settings().occlusion = occlusion;
    hint("The scene's own geometry blocks the environment's light.");
    if (double exposure = settings.image.exposure;
        slider("Exposure", exposure, 1.0 / 64, 64, "%.3f", Spacing::logarithmic)) {
        document.edit_settings().image.exposure = static_cast<float>(exposure);
    }
}

void fog_controls(Document& document) {
    const double distance = distance_to_target(document.settings().camera);
    std::optional<Fog> fog = document.settings().fog;
    if (bool is_on = fog.has_value(); checkbox("Fog", is_on)) {
        fog = document.edit_settings().fog = is_on ? std::optional(Fog{0.75 * distance, 1.5 * distance}) : std::nullopt;
    }
    hint("Far things fade into the background.");
    if (!fog) return;
    const auto gap_at = [&](double z) { return std::max(distance, std::abs(z)) / 100; };
    if (open_slider("Fog starts", fog->start, 0, 3 * distance, "%.3g")) {
        document.edit_settings().fog = {fog->start, std::max(fog->end, fog->start + gap_at(fog->start))};
    }
    if (open_slider("Fog ends", fog->end, 0, 3 * distance, "%.3g")) {
        document.edit_settings().fog = {std::min(fog->start, fog->end - gap_at(fog->end)), fog->end};
    }
}

}  // namespace

void surroundings_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    if (document.has_physical()) physical_controls(viewer);
    if (double ambient = document.settings().ambient; slider("Ambient", ambient, 0, 1, "%.2f")) {
        document.edit_settings().ambient = static_cast<float>(ambient);
    }
    hint("The light that every face gets, whichever way it looks. Physical shading has the environment instead.");
    if (Color color = document.settings().image.background; color_field("Background", color)) {
        document.edit_settings().image.background = {color.r, color.g, color.b};
    }
    fog_controls(document);
    if (!document.has_physical()) remark("Environment and exposure show here once a material's shading is physical.");
}

}  // namespace pinhole::view
