// Edits of whatever a row of the tree stands for: an object, a node or a part.
#pragma once

#include <functional>

#include "state/document.hpp"

namespace pinhole::view {

/// Of the row's first part, as last built.
const Material& material_of(const Document& document, std::size_t row);
/// The keys that the scene gives for just this row. Of a node, those of its first part.
GivenMaterial keys_given_to(const Document& document, std::size_t row);

/// Calls `edit` on the entry of each of the parts, which is made where there is none and dropped if left empty.
void edit_parts(ObjectDescription& object, std::span<const std::size_t> parts,
                const std::function<void(PartDescription&)>& edit);

/// With no value, the key goes back to the object's or the model's own.
template <class Field>
void set_material_key(Document& document, std::size_t row, Field Material::*member,
                      const std::optional<Given<Field>>& value) {
    const Tree::Row& chosen = document.tree().rows()[row];
    ObjectDescription& object = document.edit_object(chosen.object);
    if (chosen.is_object) set_throughout(object, member, value);
    edit_parts(object, chosen.is_object ? std::vector<std::size_t>() : document.tree().parts_of(row),
               [&](PartDescription& part) { part.material.set(member, value); });
}

/// Whether the row itself is not hidden. One around it may still be.
bool is_shown(const Document& document, std::size_t row);
void set_shown(Document& document, std::size_t row, bool shown);
/// Hides all but the row.
void isolate(Document& document, std::size_t row);
bool hides_any(const Document& document);
/// Takes back all that the scene hides. What a model's own file hides stays hidden.
void show_all(Document& document);

}  // namespace pinhole::view
