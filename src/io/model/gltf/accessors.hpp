// A glTF's arrays of numbers, in whatever form they are stored.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/big_arrays.hpp"
#include "io/model/gltf/buffers.hpp"

namespace pinhole::model::gltf {

enum class Component { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

std::size_t size_of(Component component);

/// The numbers of the rows to read. None means all, in order.
using Rows = std::span<const std::uint32_t>;

/// Rows of numbers that are known to lie inside their buffer.
struct Accessor {
    const char* data = nullptr;
    std::size_t count = 0, stride = 0, width = 1;
    Component component = Component::float32;
    bool normalized = false;

    std::size_t count_of(Rows rows) const { return rows.empty() ? count : rows.size(); }

    /// Writes each row to the start of `floats_apart` floats.
    void read_into(void* floats, std::size_t floats_apart, Rows rows) const;

    /// An item for each row. It is made of floats, and those that the row lacks stay as in a new item.
    template <class Item>
    std::vector<Item> read(Rows rows = {}) const {
        std::vector<Item> items;
        resize_big(items, count_of(rows));
        read_into(items.data(), sizeof(Item) / sizeof(float), rows);
        return items;
    }

    /// All the rows' numbers in one list.
    std::vector<float> read_flat() const;
    /// Of one unsigned number a row.
    std::vector<std::uint32_t> read_indices() const;
};

/// What a use asks of an accessor.
struct Need {
    std::size_t least_width, most_width = least_width;
    /// The number of rows that something else in the file has shown to be real.
    std::size_t known_count = 0;
};

/// Any threads may use it.
class Accessors {
public:
    Accessors(const Value& root, const Buffers& buffers)
        : list_(root["accessors"]), root_(root), buffers_(buffers), patched_(list_.size()) {}

    /// Also spends the memory that reading `rows` of it takes; with none, all of them.
    Accessor at(const Value& index, const Need& need, std::size_t rows = 0) const;
    Value json_at(const Value& index) const { return index.item_of(list_); }

private:
    /// Points the accessor at its rows in a buffer view.
    void find_rows(const Value& owner, Accessor& accessor, bool may_be_strided) const;
    std::string patch(const Value& sparse, const Accessor& base) const;

    Value list_, root_;
    const Buffers& buffers_;
    mutable std::vector<Lazy<std::string>> patched_;
};

}  // namespace pinhole::model::gltf
