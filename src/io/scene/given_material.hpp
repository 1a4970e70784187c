// The material keys that a scene file gives. The rest come from the model file, or else from Material's defaults.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "pipeline/material_keys.hpp"

namespace pinhole {

/// What is given for a field of Material: a file for a texture, a value for an optional one, and else the field's type.
template <class Field>
struct GivenFor {
    using Type = Field;
};
template <class Value>
struct GivenFor<std::optional<Value>> {
    using Type = Value;
};
template <>
struct GivenFor<Texture> {
    using Type = std::filesystem::path;
};
template <class Field>
using Given = typename GivenFor<Field>::Type;

class GivenMaterial {
public:
    struct Entry {
        decltype(MaterialKey::member) member;
        std::variant<float, int, Color, std::filesystem::path, Filter, Shading, Draw, Cull, Winding> value;
        std::uint32_t line = 0;  ///< For errors that only building finds.

        std::string_view name() const { return std::ranges::find(material_keys, member, &MaterialKey::member)->name; }
        /// Of a texture.
        const std::filesystem::path* file() const { return std::get_if<std::filesystem::path>(&value); }
    };

    template <class Field>
    std::optional<Given<Field>> get(Field Material::*member) const {
        const Entry* entry = find(member);
        return entry == nullptr ? std::nullopt : std::optional(std::get<Given<Field>>(entry->value));
    }

    /// With no value, the key is no longer given.
    template <class Field>
    void set(Field Material::*member, const std::optional<Given<Field>>& value) {
        erase(member);
        if (value) entries.push_back({member, *value});
    }

    /// Lays the keys over a material. `load` gives the texture for an entry that has a file.
    void lay_over(Material& material, const std::function<Texture(const Entry&)>& load) const;

    std::vector<Entry> entries;

private:
    const Entry* find(const decltype(Entry::member)& member) const;
    void erase(const decltype(Entry::member)& member);
};

}  // namespace pinhole
