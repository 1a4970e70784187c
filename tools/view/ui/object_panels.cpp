// The panels that edit one object: its geometry and its transform.
#include <fmt/core.h>

#include "state/navigation.hpp"
#include "ui/panels.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

std::string name_of(const std::vector<ObjectDescription>& objects, std::size_t number) {
    const ObjectDescription& object = objects[number];
    const Geometry& geometry = object.geometry;
    if (!object.name.empty()) return object.name;
    const std::string kind = geometry.file                     ? geometry.file->filename().string()
                             : geometry.shape                  ? std::string(scene_file::word_for(*geometry.shape))
                             : geometry.path                   ? "path"
                             : geometry.typed.vertices.empty() ? "group"
                                                               : "vertices";
    return objects.size() == 1 ? kind : fmt::format("{} (object {})", kind, number);
}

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

void color_controls(Document& document, std::size_t object, const Object& built) {
    const ObjectDescription& given = document.objects()[object];
    Color color = given.material.get(&Material::color)
                      .value_or((built.parts.empty() ? built.material : built.parts[0].material).color);
    if (color_field("Color", color)) document.edit_object(object).material.set(&Material::color, color);

    const std::optional<std::uint32_t> seed = given.geometry.random_colors;
    if (button("Random vertex colors", share_of_row(1) - (seed ? points(66) : 0))) {
        ObjectDescription& edited = document.edit_object(object);
        edited.geometry.random_colors = seed.value_or(0) + 1;
        // The object's color multiplies theirs.
        edited.material.set(&Material::color, Color{.a = color.a});
    }
    if (!seed) return;
    ImGui::SameLine();
    if (button("Clear", share_of_row(1))) document.edit_object(object).geometry.random_colors.reset();
}

/// Indices are counted as a GPU would be given them: three for each triangle.
void counts_of(const Object& object) {
    std::size_t vertices = 0, indices = 0;
    const auto add = [&](const Mesh& mesh) {
        const MeshCounts counts = mesh.counts();
        vertices += counts.vertices;
        indices += counts.faces > 0 ? 3 * counts.triangles : mesh.data().indices.size();
    };
    add(object.mesh);
    for (const Part& part : object.parts) add(part.mesh);
    const std::string text = fmt::format("{} vertices, {} indices", grouped(vertices), grouped(indices));
    ImGui::TextUnformatted(text.c_str());
    remember(text);
}

}  // namespace

void object_menu(Viewer& viewer) {
    const std::optional<std::size_t> chosen = viewer.chosen_object();
    if (!chosen) return remark("The scene has no objects.");
    const std::vector<ObjectDescription>& objects = viewer.document()->objects();
    label("Object");
    ImGui::SetNextItemWidth(share_of_row(1));
    if (!ImGui::BeginCombo("##Object", name_of(objects, *chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        remember("Object");
        return hint("The object to change. A click in the picture chooses one too.");
    }
    ImGuiListClipper in_sight;
    in_sight.Begin(static_cast<int>(objects.size()));
    while (in_sight.Step()) {
        for (int i = in_sight.DisplayStart; i < in_sight.DisplayEnd; ++i) {
            if (menu_entry(i, name_of(objects, i), i == static_cast<int>(*chosen))) viewer.choose_object(i);
        }
    }
    ImGui::EndCombo();
}

void playground_buttons(Viewer& viewer) {
    const auto& names = Viewer::primitives;
    const bool is_there = viewer.document()->source() == playground();
    Words words(names.begin(), names.end());
    words.emplace_back("All");
    if (int shown = is_there ? static_cast<int>(viewer.primitive().value_or(names.size())) : -1;
        choice_in_two_rows("Show", words, shown)) {
        viewer.show_primitive(shown < std::ssize(names) ? std::optional<std::size_t>(shown) : std::nullopt);
    }
    if (!is_there) hint("Leave this scene for the playground, which has one of each to try things on.");
}

void geometry_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const std::optional<std::size_t> object = viewer.chosen_object();
    const Object* built = object ? document.built(*object) : nullptr;
    if (built == nullptr || (!built->mesh && built->parts.empty())) return;
    const Geometry& geometry = document.objects()[*object].geometry;
    if (geometry.shape) size_sliders(document, *object, *geometry.shape);
    if (const int most = document.most_rounds(*object); most > 0) {
        int rounds = geometry.subdivide;
        if (slider("Doo-Sabin", rounds, 0, most)) document.edit_object(*object).geometry.subdivide = rounds;
        hint("Rounds of subdivision. Each cuts off every corner and every edge.");
    }
    color_controls(document, *object, *built);
    counts_of(*built);
}

void transform_panel(Viewer& viewer) {
    Document& document = *viewer.document();
    const std::optional<std::size_t> object = viewer.chosen_object();
    if (!object) return;
    const ObjectDescription& given = document.objects()[*object];
    const auto offer = [&](const char* name, Vec3 ObjectDescription::*field, double step, const char* format) {
        Vec3 value = given.*field;
        if (!vector_field(name, value, static_cast<float>(step), format)) return;
        if (field == &ObjectDescription::spin) viewer.restart_clock();
        document.edit_placement(*object).*field = value;
    };
    const double step = given.space == Space::screen ? 1 : distance_to_target(document.settings().camera) / 500;
    offer("Position", &ObjectDescription::position, step, step < 0.002 ? "%.3g" : step < 0.5 ? "%.2f" : "%.0f");
    offer("Rotation", &ObjectDescription::rotation, 1, "%.0f°");
    offer("Scale", &ObjectDescription::scale, 0.01, "%.2f");
    offer("Spin", &ObjectDescription::spin, 1, "%.0f°/s");
    remark("x, y, z: drag, or double-click to type.");
}

}  // namespace pinhole::view
