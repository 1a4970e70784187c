#include "state/tree.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "io/scene/keys.hpp"

namespace pinhole::view {
namespace {

using Numbers = std::vector<std::size_t>;

std::string name_of_object(std::span<const ObjectDescription> objects, std::size_t number) {
    const ObjectDescription& object = objects[number];
    const Geometry& geometry = object.geometry;
    if (!object.name.empty()) return object.name;
    const std::string kind = geometry.file                     ? geometry.file->filename().string()
                             : geometry.shape                  ? std::string(scene_file::word_for(*geometry.shape))
                             : geometry.path                   ? "path"
                             : geometry.text                   ? "text"
                             : geometry.typed.vertices.empty() ? "group"
                                                               : "vertices";
    return objects.size() == 1 ? kind : fmt::format("{} (object {})", kind, number);
}

/// For each node, and last for the model itself, what hangs from it. Nodes that lead to no part are left out.
struct Branches {
    explicit Branches(const Object& model) {
        const std::vector<Node>& all = model.rig.data().nodes;
        root = all.size();
        nodes.resize(root + 1);
        parts.resize(root + 1);
        for (std::size_t i = 0; i < model.parts.size(); ++i) parts[model.parts[i].node.value_or(root)].push_back(i);
        std::vector<bool> leads_to_part(root + 1);
        for (std::size_t i = root; i-- > 0;) {
            if (!parts[i].empty()) leads_to_part[i] = true;
            if (leads_to_part[i]) leads_to_part[all[i].parent.value_or(root)] = true;
        }
        for (std::size_t i = 0; i < root; ++i) {
            if (leads_to_part[i]) nodes[all[i].parent.value_or(root)].push_back(i);
        }
    }

    std::size_t root;
    std::vector<Numbers> nodes, parts;
};

struct RowMaker {
    std::span<const ObjectDescription> given;
    std::span<const Object> built;
    std::vector<Numbers> children;  ///< Of each object, and last of the scene.
    std::vector<Tree::Row> rows{};

    std::size_t add(Tree::Row row) {
        row.name = cli::printable(row.name);
        row.depth = row.parent ? rows[*row.parent].depth + 1 : 0;
        row.end = rows.size() + 1;
        rows.push_back(std::move(row));
        return rows.size() - 1;
    }

    void add_object(std::size_t object, std::optional<std::size_t> parent) {
        const std::size_t row =
            add({.name = name_of_object(given, object), .object = object, .is_object = true, .parent = parent});
        if (built[object].parts.size() > 1) {
            const Branches branches(built[object]);
            add_branches(branches, branches.root, row);
        }
        for (const std::size_t child : children[object]) add_object(child, row);
        rows[row].end = rows.size();
    }

    void add_part(std::size_t part, std::size_t parent, std::string name) {
        const std::size_t object = rows[parent].object;
        if (name.empty()) name = built[object].parts[part].material.name;
        if (name.empty()) name = fmt::format("part {}", part);
        add({.name = name, .object = object, .part = part, .parent = parent});
    }

    void add_branches(const Branches& branches, std::size_t from, std::size_t parent) {
        const std::size_t object = rows[parent].object;
        for (const std::size_t part : branches.parts[from]) add_part(part, parent, "");
        for (const std::size_t node : branches.nodes[from]) {
            const std::string& name = built[object].rig.data().nodes[node].name;
            if (branches.nodes[node].empty() && branches.parts[node].size() == 1) {
                add_part(branches.parts[node][0], parent, name);
                continue;
            }
            const std::size_t row =
                add({.name = name.empty() ? fmt::format("node {}", node) : name, .object = object, .parent = parent});
            add_branches(branches, node, row);
            rows[row].end = rows.size();
        }
    }
};

}  // namespace

Tree::Tree(std::span<const ObjectDescription> given, std::span<const Object> built) : rows_of_objects_(built.size()) {
    RowMaker maker{given, built, std::vector<Numbers>(built.size() + 1)};
    for (std::size_t i = 0; i < built.size(); ++i) maker.children[built[i].parent.value_or(built.size())].push_back(i);
    for (const std::size_t object : maker.children.back()) maker.add_object(object, std::nullopt);
    rows_ = std::move(maker.rows);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (rows_[row].is_object) rows_of_objects_[rows_[row].object] = row;
    }
}

std::size_t Tree::row_of(std::size_t object, std::optional<std::size_t> part) const {
    const std::size_t first = rows_of_objects_.at(object);
    for (std::size_t row = first; part && row < rows_[first].end; ++row) {
        if (rows_[row].object == object && rows_[row].part == part) return row;
    }
    return first;
}

std::vector<std::size_t> Tree::parts_of(std::size_t row) const {
    Numbers parts;
    for (std::size_t i = row; i < rows_[row].end && rows_[i].object == rows_[row].object; ++i) {
        if (rows_[i].part) parts.push_back(*rows_[i].part);
    }
    return parts;
}

}  // namespace pinhole::view
