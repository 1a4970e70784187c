#include "io/model/gltf/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "geometry/parallel.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

constexpr std::size_t rows_for_one_thread = 1 << 16;

/// Calls `visit` with a number of that type.
template <class Visit>
auto with_type(Component component, const Visit& visit) {
    switch (component) {
        case Component::int8: return visit(std::int8_t{});
        case Component::uint8: return visit(std::uint8_t{});
        case Component::int16: return visit(std::int16_t{});
        case Component::uint16: return visit(std::uint16_t{});
        case Component::int32: return visit(std::int32_t{});
        case Component::uint32: return visit(std::uint32_t{});
        default: return visit(float{});
    }
}

template <class Stored>
Stored stored_at(const char* bytes) {
    Stored stored;
    std::memcpy(&stored, bytes, sizeof stored);
    return stored;
}

Component component_of(const Value& type) {
    const std::size_t code = type.whole();
    if (code < 5120 || code > 5126) type.fail(fmt::format("{} is no type of component", code));
    return static_cast<Component>(code);
}

bool is_unsigned(Component c) { return c == Component::uint8 || c == Component::uint16 || c == Component::uint32; }

/// The smaller matrices have padded columns, and nothing that is drawn uses them.
std::size_t width_of(std::string_view type) {
    return type == "SCALAR" ? 1
           : type == "VEC2" ? 2
           : type == "VEC3" ? 3
           : type == "VEC4" ? 4
           : type == "MAT4" ? 16
                            : 0;
}

}  // namespace

std::size_t size_of(Component component) {
    return with_type(component, [](auto number) { return sizeof number; });
}

void Accessor::read_into(void* floats, std::size_t floats_apart, Rows rows) const {
    auto* into = static_cast<char*>(floats);
    const std::size_t apart = floats_apart * sizeof(float), taken = std::min(width, floats_apart);
    const bool as_it_lies = component == Component::float32 && rows.empty() && stride == apart && taken == floats_apart;
    for_each_run(count_of(rows), rows_for_one_thread, [&](std::size_t begin, std::size_t end) {
        if (as_it_lies && begin < end)
            return (void)std::memcpy(into + begin * apart, data + begin * stride, (end - begin) * apart);
        with_type(component, [&]<class Stored>(Stored) {
            const bool scaled = normalized && std::is_integral_v<Stored>;
            constexpr auto most = static_cast<float>(std::numeric_limits<Stored>::max());
            for (std::size_t i = begin; i < end; ++i) {
                const char* row = data + (rows.empty() ? i : rows[i]) * stride;
                for (std::size_t k = 0; k < taken; ++k) {
                    const auto stored = static_cast<float>(stored_at<Stored>(row + k * sizeof(Stored)));
                    const float value = scaled ? std::max(stored / most, -1.0F) : stored;
                    std::memcpy(into + i * apart + k * sizeof value, &value, sizeof value);
                }
            }
        });
    });
}

std::vector<float> Accessor::read_flat() const {
    std::vector<float> numbers(count * width);
    read_into(numbers.data(), width, {});
    return numbers;
}

std::vector<std::uint32_t> Accessor::read_indices() const {
    std::vector<std::uint32_t> indices;
    resize_big(indices, count);
    // One of another type is read as its bits, and so is out of range unless it is a sound index.
    const auto read_as = [&]<class Stored>(Stored) {
        for_each_run(count, 4 * rows_for_one_thread, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) indices[i] = stored_at<Stored>(data + i * stride);
        });
    };
    if (size_of(component) == 1) read_as(std::uint8_t{});
    if (size_of(component) == 2) read_as(std::uint16_t{});
    if (size_of(component) == 4) read_as(std::uint32_t{});
    return indices;
}

void Accessors::find_rows(const Value& owner, Accessor& accessor, bool may_be_strided) const {
    const std::string_view bytes = buffers_.view(owner["bufferView"]);
    const Value given_stride = owner["bufferView"].item_of(root_["bufferViews"])["byteStride"];
    const std::size_t row = accessor.width * size_of(accessor.component), offset = owner["byteOffset"].whole(0);
    accessor.stride = may_be_strided && given_stride.whole(0) > 0 ? given_stride.whole() : row;
    if (accessor.stride < row || accessor.stride > 0x7fff)
        given_stride.fail(fmt::format("it is out of range for rows of {} bytes", row));
    const std::size_t end = offset + (accessor.count > 0 ? (accessor.count - 1) * accessor.stride + row : 0);
    if (end > bytes.size()) {
        owner.fail(fmt::format("its {} rows end at byte {}, which is out of range: its buffer view has {}",
                               accessor.count, end, bytes.size()));
    }
    accessor.data = bytes.data() + offset;
}

std::string Accessors::patch(const Value& sparse, const Accessor& base) const {
    Accessor places{.count = sparse["count"].whole(), .component = component_of(sparse["indices"]["componentType"])};
    if (!is_unsigned(places.component)) sparse["indices"]["componentType"].fail("needs an unsigned type");
    Accessor values = base;
    values.count = places.count;
    find_rows(sparse["indices"], places, false);
    find_rows(sparse["values"], values, false);

    const std::size_t row = values.stride;
    buffers_.spend(sparse, static_cast<double>((base.count + places.count) * row));
    std::string dense(base.count * row, '\0');
    for (std::size_t i = 0; base.stride > 0 && i < base.count; ++i)
        std::memcpy(&dense[i * row], base.data + i * base.stride, row);
    const char* value = values.data;
    for (const std::uint32_t place : places.read_indices()) {
        if (place >= base.count)
            sparse.fail(fmt::format("index {} is out of range: there are {} rows", place, base.count));
        std::memcpy(&dense[place * row], value, row);
        value += row;
    }
    return dense;
}

Accessor Accessors::at(const Value& index, const Need& need, std::size_t rows) const {
    const std::size_t number = index.index_into(list_);
    const Value json = list_.item(number);
    static constexpr std::array<char, 16 * sizeof(float)> zeros{};
    Accessor accessor{.data = zeros.data(),
                      .count = json["count"].whole(),
                      .width = width_of(json["type"].text()),
                      .component = component_of(json["componentType"]),
                      .normalized = json["normalized"].flag(false)};
    if (accessor.width < need.least_width || accessor.width > need.most_width)
        index.fail(
            fmt::format("accessor {} has the wrong type for this, \"{}\"", number, printable(json["type"].text(), 20)));
    if (json["bufferView"]) {
        find_rows(json, accessor, true);
    } else if (const std::size_t most = std::max({std::size_t{1} << 16, buffers_.bytes_given(), need.known_count});
               accessor.count > most) {
        json.fail(fmt::format(
            "its count is more than the limit of {} for an accessor with no data in a file of this size", most));
    }
    if (accessor.count > UINT32_MAX) json.fail("its count is more than the limit of 2^32");
    if (const Value sparse = json["sparse"]) {
        accessor.data = patched_[number].get([&] { return patch(sparse, accessor); }).data();
        accessor.stride = accessor.width * size_of(accessor.component);
    }
    buffers_.spend(index, static_cast<double>((rows > 0 ? rows : accessor.count) * accessor.width * sizeof(float)));
    return accessor;
}

}  // namespace pinhole::model::gltf
