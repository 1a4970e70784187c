#include "io/scene/parts.hpp"

#include <fmt/format.h>

#include "io/scene/text.hpp"

namespace pinhole::scene_file {
namespace {

[[noreturn]] void refuse_part_name(std::string_view name, const Object& object) {
    constexpr std::size_t most_compared = 1000;
    std::vector<std::string_view> names;
    for (const Part& part : object.parts) names.emplace_back(part.material.name);
    for (const Node& node : object.rig.data().nodes) names.emplace_back(node.name);
    std::erase_if(names, [&](std::string_view other) { return other.empty() || other == name; });
    const bool has_hint = !names.empty() && names.size() <= most_compared;
    throw Error(fmt::format("no part has a material or a node named {}; {}", excerpt(name),
                            has_hint ? fmt::format("did you mean {}?", excerpt(nearest_word(name, names)))
                                     : std::string(R"(give its "index")")));
}

}  // namespace

std::vector<std::size_t> parts_meant_by(const PartDescription& given, const Object& object) {
    if (given.index) {
        if (*given.index < object.parts.size()) return {*given.index};
        throw Error(fmt::format(R"("index" is {}, but parts count from 0 and the object has {})", *given.index,
                                object.parts.size()));
    }
    const std::string name = given.name.value_or("");
    const std::vector<Node>& nodes = object.rig.data().nodes;
    // A parent comes before its children.
    std::vector<bool> is_within(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        is_within[i] = nodes[i].name == name || (nodes[i].parent && is_within[*nodes[i].parent]);
    }
    std::vector<std::size_t> meant;
    for (std::size_t i = 0; i < object.parts.size() && !name.empty(); ++i) {
        const Part& part = object.parts[i];
        if (part.material.name == name || (part.node && is_within[*part.node])) meant.push_back(i);
    }
    if (meant.empty()) refuse_part_name(name, object);
    return meant;
}

}  // namespace pinhole::scene_file
