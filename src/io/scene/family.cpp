#include "io/scene/family.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <vector>

#include "io/scene/text.hpp"

namespace pinhole::scene_file {
namespace {

[[noreturn]] void refuse_parent(const SceneDescription& description, std::size_t index, std::string_view cause) {
    const ObjectDescription& object = description.objects[index];
    throw Error(message_at(description.source, object.lines.parent,
                           fmt::format("parent {} {}", excerpt(object.parent.value_or("")), cause)));
}

std::string hint_for(std::string_view name, const SceneDescription& description) {
    constexpr std::size_t most_compared = 1000;
    std::vector<std::string_view> names;
    for (const ObjectDescription& object : description.objects) {
        if (names.size() == most_compared) return "";
        if (!object.name.empty()) names.emplace_back(object.name);
    }
    return names.empty() ? "" : fmt::format("; did you mean {}?", excerpt(nearest_word(name, names)));
}

void check_ancestry(const SceneDescription& description, std::span<const Object> objects) {
    constexpr int unknown = -1;
    constexpr int on_the_way = -2;
    std::vector<int> ancestors(objects.size(), unknown);
    std::vector<std::size_t> way;
    for (std::size_t start = 0; start < objects.size(); ++start) {
        std::optional<std::size_t> at = start;
        for (; at && ancestors[*at] == unknown; at = objects[*at].parent) {
            ancestors[*at] = on_the_way;
            way.push_back(*at);
        }
        if (at && ancestors[*at] == on_the_way) refuse_parent(description, way.back(), "closes a circle of parents");
        for (int count = at ? ancestors[*at] + 1 : 0; !way.empty(); way.pop_back(), ++count) {
            ancestors[way.back()] = count;
            if (count <= limits::nesting) continue;
            refuse_parent(description, way.back(), fmt::format("nests objects past the limit of {}", limits::nesting));
        }
    }
}

}  // namespace

void link_parents(const SceneDescription& description, std::span<Object> objects) {
    const std::size_t several = objects.size();
    std::unordered_map<std::string_view, std::size_t> named;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const std::string& name = description.objects[i].name;
        if (!name.empty() && !named.emplace(name, i).second) named[name] = several;
    }
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const std::optional<std::string>& parent = description.objects[i].parent;
        if (!parent) continue;
        const auto found = named.find(*parent);
        if (found == named.end()) refuse_parent(description, i, "is no object's name" + hint_for(*parent, description));
        if (found->second == several) refuse_parent(description, i, "is the name of several objects; rename one");
        objects[i].parent = found->second;
    }
    check_ancestry(description, objects);
}

bool is_on_screen(std::span<const Object> objects, std::size_t index) {
    const Object& object = objects[index];
    return object.space == Space::screen || (object.parent && is_on_screen(objects, *object.parent));
}

}  // namespace pinhole::scene_file
