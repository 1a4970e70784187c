// What a scene is made of: its objects, and within a model its nodes and parts.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/scene/description.hpp"

namespace pinhole::view {

/// Each row is followed by all that lie within it. No edit changes the rows, so a row's number names it for good.
class Tree {
public:
    struct Row {
        std::string name;
        std::size_t object = 0;
        bool is_object = false;
        std::optional<std::size_t> part{};  ///< An index into Object::parts. An object of one part has no rows for it.
        std::optional<std::size_t> parent{};
        std::size_t end = 0;  ///< The first later row that is not within this one.
        int depth = 0;
    };

    Tree() = default;
    Tree(std::span<const ObjectDescription> given, std::span<const Object> built);

    const std::vector<Row>& rows() const { return rows_; }
    bool holds(std::size_t outer, std::size_t inner) const { return outer <= inner && inner < rows_[outer].end; }
    /// The part's row, or else the object's.
    std::size_t row_of(std::size_t object, std::optional<std::size_t> part = {}) const;
    /// The parts within the row that are its own object's.
    std::vector<std::size_t> parts_of(std::size_t row) const;

private:
    std::vector<Row> rows_;
    std::vector<std::size_t> rows_of_objects_;
};

}  // namespace pinhole::view
