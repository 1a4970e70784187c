// The panels that edit one object: its geometry and its transform.
#include <fmt/format.h>

#include "state/navigation.hpp"
#include "state/part_edits.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

void size_sliders(Document& document, std::size_t object, Shape shape) {
    const ShapeSizes defaults = default_sizes(shape), sizes = document.objects()[object].geometry.sizes;
    const auto offer = [&](const char* name, auto size, auto... range) {
        if (!(defaults.*size)) return;
        auto value = (sizes.*size).value_or(*(defaults.*size));
        if (slider(name, value, range...)) document.edit_object(object).geometry.sizes.*size = value;
    };
    offer("Width", &ShapeSizes::width, 0.1, 3.0, "%.2f");
    offer("Height", &ShapeSizes::height, 0.1, 3.0, "%.2f");
    offer("Size", &ShapeSizes::size, 0.1, 3.0, "%.2f");
    offer("Radius", &ShapeSizes::radius, 0.1, 3.0, "%.2f");
    offer("Tube", &ShapeSizes::tube, 0.1, 3.0, "%.2f");
    offer("Segments", &ShapeSizes::segments, 4, 64);
    offer("Rings", &ShapeSizes::rings, shape == Shape::torus ? 3 : 2, 64);
}

void color_controls(Document& document, std::size_t row) {
    Color color = keys_given_to(document, row).get(&Material::color).value_or(material_of(document, row).color);
    if (color_field("Color", color)) set_material_key(document, row, &Material::color, color);
    if (!document.tree().rows()[row].is_object) return;

    const std::size_t object = document.tree().rows()[row].object;
    const std::optional<std::uint32_t> seed = document.objects()[object].geometry.random_colors;
    if (button("Random vertex colors", share_of_row(1) - (seed ? points(66) : 0))) {
        document.edit_object(object).geometry.random_colors = seed.value_or(0) + 1;
        // The object's color multiplies theirs.
        set_material_key(document, row, &Material::color, Color{.a = color.a});
    }
    if (!seed) return;
    ImGui::SameLine();
    if (button("Clear", share_of_row(1))) document.edit_object(object).geometry.random_colors.reset();
}

/// Indices are counted as a GPU would be given them: three for each triangle.
void counts_of(const Document& document, std::size_t row) {
    const Object& object = document.built(document.tree().rows()[row].object);
    std::size_t vertices = 0, indices = 0;
    const auto add = [&](const Mesh& mesh) {
        const MeshCounts counts = mesh.counts();
        vertices += counts.vertices;
        indices += counts.faces > 0 ? 3 * counts.triangles : mesh.data().indices.size();
    };
    add(object.mesh);
    if (object.parts.size() == 1) add(object.parts[0].mesh);
    for (const std::size_t part : document.tree().parts_of(row)) add(object.parts[part].mesh);
    const std::string text = fmt::format("{} vertices, {} indices", grouped(vertices), grouped(indices));
    ImGui::TextUnformatted(text.c_str());
    remember(text);
}

}  // namespace

void geometry_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const std::optional<std::size_t> row = viewer.chosen_row();
    if (!row) return;
    const std::size_t object = document.tree().rows()[*row].object;
    if (const Object& built = document.built(object); !built.mesh && built.parts.empty()) return;
    if (document.tree().rows()[*row].is_object) {
        const Geometry& geometry = document.objects()[object].geometry;
        if (geometry.shape) size_sliders(document, object, *geometry.shape);
        if (const int most = document.most_rounds(object); most > 0) {
            int rounds = geometry.subdivide;
            if (slider("Doo-Sabin", rounds, 0, most)) document.edit_object(object).geometry.subdivide = rounds;
            hint("Rounds of subdivision. Each cuts off every corner and every edge.");
        }
    }
    color_controls(document, *row);
    counts_of(document, *row);
}

void transform_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const std::optional<std::size_t> object = viewer.chosen_object();
    if (!object) return;
    heading(document.tree().rows()[*viewer.chosen_row()].is_object ? "Transform" : "Transform of the whole model");
    const ObjectDescription& given = document.objects()[*object];
    const auto offer = [&](const char* name, Vec3 ObjectDescription::*field, double step, const char* format) {
        Vec3 value = given.*field;
        const bool changed = vector_field(name, value, static_cast<float>(step), format);
        hint("x, y, z: drag, or double-click to type.");
        if (!changed) return;
        if (field == &ObjectDescription::spin) viewer.restart_clock();
        document.edit_placement(*object).*field = value;
    };
    const double step = given.space == Space::screen ? 1 : distance_to_target(document.settings().camera) / 500;
    offer("Position", &ObjectDescription::position, step, step < 0.002 ? "%.3g" : step < 0.5 ? "%.2f" : "%.0f");
    offer("Rotation", &ObjectDescription::rotation, 1, "%.0f°");
    offer("Scale", &ObjectDescription::scale, 0.01, "%.2f");
    offer("Spin", &ObjectDescription::spin, 1, "%.0f°/s");
}

}  // namespace pinhole::view
