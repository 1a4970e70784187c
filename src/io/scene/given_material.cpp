#include "io/scene/given_material.hpp"

#include <type_traits>

namespace pinhole {

const GivenMaterial::Entry* GivenMaterial::find(const decltype(Entry::member)& member) const {
    const auto found = std::ranges::find(entries, member, &Entry::member);
    return found == entries.end() ? nullptr : &*found;
}

void GivenMaterial::erase(const decltype(Entry::member)& member) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.member == member; });
}

void GivenMaterial::lay_over(Material& material, const std::function<Texture(const Entry&)>& load) const {
    // A model's cutoff would undo the translucency that the scene asks for.
    if (get(&Material::opacity).value_or(1) < 1 || get(&Material::color).value_or(Color{}).a < 1) {
        material.alpha_cutoff.reset();
    }
    for (const Entry& entry : entries) {
        const auto take = [&]<class Field>(Field Material::*member) {
            if constexpr (std::is_same_v<Field, Texture>) {
                material.*member = load(entry);
            } else {
                material.*member = std::get<Given<Field>>(entry.value);
            }
        };
        std::visit(take, entry.member);
    }
}

}  // namespace pinhole
