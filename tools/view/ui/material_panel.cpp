// A control for each row of the table of material keys.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "state/part_edits.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// In the order of KeyGroup.
constexpr std::array group_titles{"Surface",
                                  "Highlight",
                                  "Metal and roughness",
                                  "Emission",
                                  "Normals and occlusion",
                                  "Reflectance",
                                  "Clearcoat",
                                  "Sheen",
                                  "Glass",
                                  "Drawing"};
static_assert(group_titles.size() == static_cast<std::size_t>(KeyGroup::drawing) + 1);

bool has_effect(KeyGroup group, Shading shading) {
    switch (group) {
        case KeyGroup::surface:
        case KeyGroup::drawing: return true;
        case KeyGroup::emission:
        case KeyGroup::relief: return shading != Shading::unlit;
        case KeyGroup::highlight: return shading != Shading::unlit && shading != Shading::physical;
        default: return shading == Shading::physical;
    }
}

bool differs_from_default(KeyGroup group, const Material& material) {
    static const Material plain;
    return std::ranges::any_of(material_keys, [&](const MaterialKey& key) {
        return key.group == group &&
               std::visit([&](auto member) { return material.*member != plain.*member; }, key.member);
    });
}

bool value_control(const char* name, const KeyRange& range, float& value) {
    double number = value;
    const double low = range.above_low ? range.usual_high / 100 : std::max(range.low, -range.usual_high);
    if (!open_slider(name, number, low, range.usual_high, "%.3g")) return false;
    value = static_cast<float>(std::clamp(number, range.above_low ? 1e-6 : range.low, range.high));
    return true;
}

bool value_control(const char* name, const KeyRange& range, int& value) {
    return slider(name, value, static_cast<int>(range.low), static_cast<int>(range.usual_high));
}

bool value_control(const char* name, const KeyRange& /*range*/, Color& value) { return color_field(name, value); }

template <class Enum>
requires std::is_enum_v<Enum>
bool value_control(const char* name, const KeyRange& /*range*/, Enum& value) {
    constexpr auto words = scene_file::words_for(Enum{});
    int chosen = static_cast<int>(value);
    if (!menu(name, {words.begin(), words.end()}, chosen)) return false;
    value = static_cast<Enum>(chosen);
    return true;
}

struct KeyControls {
    Viewer& viewer;
    std::size_t row;
    const Material& built;
    GivenMaterial given;

    template <class Field>
    void set(Field Material::*member, const std::optional<Given<Field>>& value) const {
        set_material_key(*viewer.document(), row, member, value);
    }

    /// The given value comes first, since the built one lags behind a slider.
    template <class Field>
    void draw(const MaterialKey& key, Field Material::*member) const {
        const std::string name(key.name);
        std::optional<Given<Field>> value = given.get(member);
        if (reset_mark(name, value.has_value())) set(member, std::nullopt);
        if (!value) value = built.*member;
        if (value) {
            if (value_control(name.c_str(), key.range, *value)) set(member, value);
        } else if (labelled_button(name.c_str(), "none")) {
            if constexpr (std::is_same_v<Field, std::optional<float>>) set(member, 0.5F);
            if constexpr (std::is_same_v<Field, std::optional<Color>>) set(member, Color{0, 0, 0});
        }
    }

    void draw(const MaterialKey& key, Texture Material::*member) const {
        const std::string name(key.name);
        const Texture& map = built.*member;
        if (reset_mark(name, given.get(member).has_value())) set(member, std::nullopt);
        ImGui::PushID(name.c_str());
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", name.c_str());
        const float gap = ImGui::GetStyle().ItemSpacing.x, side = ImGui::GetFrameHeight();
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - points(46) - (map ? side + gap : 0));
        Aids aids = viewer.aids();
        const bool is_viewed = map && aids.map && aids.map->map == member;
        if (map) {
            if (picture_button("View " + name, {map}, side)) {
                aids.map = is_viewed ? std::nullopt : std::optional(MapView{member});
            }
            hint("Look at this map by itself, here and on the model.");
            ImGui::SameLine();
        }
        if (button("File...", share_of_row(1))) ask_for_map(name, member);
        remember(name);
        if (is_viewed && aids.map) {
            int channel = static_cast<int>(aids.map->channel);
            if (choice({"RGB", "Red", "Green", "Blue", "Alpha"}, channel)) {
                aids.map->channel = static_cast<MapView::Channel>(channel);
            }
            picture_button("Large " + name, {map, aids.map->channel}, share_of_row(1));
        }
        viewer.set_aids(aids);
        ImGui::PopID();
    }

    void ask_for_map(const std::string& name, Texture Material::*member) const {
        viewer.messages.file_request = {FileRequest::Kind::picture, "Choose a picture for " + name,
                                        viewer.files.nearby_folder(),
                                        [&viewer = viewer, row = row, member](const std::filesystem::path& path) {
                                            set_material_key(*viewer.document(), row, member, path);
                                        }};
    }
};

void say_what_changes(const Document& document, std::size_t row, const Material& material) {
    const Tree::Row& chosen = document.tree().rows()[row];
    const std::size_t parts = chosen.part ? 1 : document.tree().parts_of(row).size();
    if (parts > 1) {
        remark(fmt::format("Edits change all {} parts. The values shown are the first one's.", grouped(parts)));
    } else if (!material.name.empty()) {
        remark("Material: " + material.name);
    }
}

}  // namespace

void material_panel(Viewer& viewer) {
    const std::optional<std::size_t> row = viewer.chosen_row();
    if (!row) return;
    const Document& document = *viewer.document();
    const KeyControls controls{viewer, *row, material_of(document, *row), keys_given_to(document, *row)};
    say_what_changes(document, *row, controls.built);
    const WideLabels wide;
    for (std::size_t number = 0; number < group_titles.size(); ++number) {
        const auto group = static_cast<KeyGroup>(number);
        if (!has_effect(group, controls.built.shading)) continue;
        const bool starts_open = group == KeyGroup::surface || group == KeyGroup::metal;
        if (!section(group_titles[number], starts_open, differs_from_default(group, controls.built))) continue;
        for (const MaterialKey& key : material_keys) {
            if (key.group == group) std::visit([&](auto member) { controls.draw(key, member); }, key.member);
        }
    }
}

}  // namespace pinhole::view
