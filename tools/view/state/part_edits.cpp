#include "state/part_edits.hpp"

#include <algorithm>
#include <map>

namespace pinhole::view {
namespace {

bool hides_parts(const ObjectDescription& object) {
    return std::ranges::any_of(object.parts, [](const PartDescription& part) { return part.visible == false; });
}

void unhide(Document& document, std::size_t number) {
    if (document.objects()[number].visible && !hides_parts(document.objects()[number])) return;
    ObjectDescription& object = document.edit_object(number);
    object.visible = true;
    for (PartDescription& part : object.parts) {
        if (part.visible == false) part.visible.reset();
    }
    edit_parts(object, {}, {});
}

/// Shows the object, and of its own parts only those that are `kept`.
void keep_only(Document& document, std::size_t number, const std::vector<std::size_t>& kept) {
    unhide(document, number);
    const Object& built = document.built(number);
    std::vector<bool> is_kept(built.mesh ? 1 : built.parts.size());
    for (const std::size_t part : kept) is_kept[part] = true;
    std::vector<std::size_t> others;
    for (std::size_t part = 0; part < is_kept.size(); ++part) {
        if (!is_kept[part]) others.push_back(part);
    }
    if (others.empty()) return;
    edit_parts(document.edit_object(number), others, [](PartDescription& part) { part.visible = false; });
}

std::optional<std::size_t> first_part_of(const Tree& tree, std::size_t row) {
    const std::vector<Tree::Row>& rows = tree.rows();
    for (std::size_t i = row; i < rows[row].end && rows[i].object == rows[row].object; ++i) {
        if (rows[i].part) return rows[i].part;
    }
    return std::nullopt;
}

}  // namespace

const Material& material_of(const Document& document, std::size_t row) {
    const Object& object = document.built(document.tree().rows()[row].object);
    return object.parts.empty() ? object.material
                                : object.parts[first_part_of(document.tree(), row).value_or(0)].material;
}

GivenMaterial keys_given_to(const Document& document, std::size_t row) {
    const Tree::Row& chosen = document.tree().rows()[row];
    const ObjectDescription& object = document.objects()[chosen.object];
    if (chosen.is_object) return object.material;
    const auto found = std::ranges::find(object.parts, first_part_of(document.tree(), row), &PartDescription::index);
    return found == object.parts.end() ? GivenMaterial{} : found->material;
}

void edit_parts(ObjectDescription& object, std::span<const std::size_t> parts,
                const std::function<void(PartDescription&)>& edit) {
    std::map<std::size_t, std::size_t> entries;
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        if (object.parts[i].index) entries[*object.parts[i].index] = i;
    }
    for (const std::size_t part : parts) {
        const auto [entry, is_new] = entries.try_emplace(part, object.parts.size());
        if (is_new) object.parts.push_back({.index = part});
        edit(object.parts[entry->second]);
    }
    std::erase_if(object.parts,
                  [](const PartDescription& part) { return !part.visible && part.material.entries.empty(); });
}

bool is_shown(const Document& document, std::size_t row) {
    const std::vector<Tree::Row>& rows = document.tree().rows();
    const std::size_t object = rows[row].object;
    if (rows[row].is_object && !document.objects()[object].visible) return false;
    const std::vector<Part>& parts = document.built(object).parts;
    if (rows[row].is_object) return parts.size() != 1 || parts[0].visible;
    const auto shows = [&](const Tree::Row& inner) { return inner.part && parts[*inner.part].visible; };
    return std::ranges::any_of(std::span(rows).subspan(row, rows[row].end - row), shows);
}

void set_shown(Document& document, std::size_t row, bool shown) {
    const Tree::Row& chosen = document.tree().rows()[row];
    if (chosen.is_object && shown && document.built(chosen.object).parts.size() == 1) {
        unhide(document, chosen.object);
    } else if (chosen.is_object) {
        document.edit_object(chosen.object).visible = shown;
    } else {
        edit_parts(document.edit_object(chosen.object), document.tree().parts_of(row),
                   [&](PartDescription& part) { part.visible = shown; });
    }
}

void isolate(Document& document, std::size_t row) {
    const Tree& tree = document.tree();
    for (std::size_t object = 0; object < document.objects().size(); ++object) {
        const std::size_t own = tree.row_of(object);
        if (tree.holds(row, own)) {
            unhide(document, object);
        } else if (tree.holds(own, row)) {
            // Hiding it whole would hide the row too.
            keep_only(document, object,
                      tree.rows()[row].object == object ? tree.parts_of(row) : std::vector<std::size_t>());
        } else if (document.objects()[object].visible) {
            document.edit_object(object).visible = false;
        }
    }
}

bool hides_any(const Document& document) {
    return std::ranges::any_of(document.objects(),
                               [](const ObjectDescription& object) { return !object.visible || hides_parts(object); });
}

void show_all(Document& document) {
    for (std::size_t object = 0; object < document.objects().size(); ++object) unhide(document, object);
}

}  // namespace pinhole::view
