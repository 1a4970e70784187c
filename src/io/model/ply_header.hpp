// What a PLY file says that it holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/model/source.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::ply {

enum class Encoding { text, little_endian, big_endian };
enum class Type { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

/// What a property is used for.
enum class Role {
    // clang-format off
    x, y, z, nx, ny, nz, u, v, red, green, blue, alpha, splat_red, splat_green, splat_blue,
    from, to, texture, corners, corner_uvs, none
    // clang-format on
};

struct Property {
    Role role = Role::none;
    Type type = Type::float32;
    std::optional<Type> count_type{};  ///< For a list.
};

struct Element {
    std::string name;  ///< In lower case.
    std::size_t count = 0;
    std::vector<Property> properties{};

    const Property* find(Role role) const;
};

struct Header {
    Encoding encoding = Encoding::text;
    std::vector<Element> elements;
    std::vector<std::string> textures;
};

constexpr std::size_t size_of(Type type) {
    switch (type) {
        case Type::int8:
        case Type::uint8: return 1;
        case Type::int16:
        case Type::uint16: return 2;
        case Type::int32:
        case Type::uint32:
        case Type::float32: return 4;
        default: return 8;
    }
}

/// The bytes up to and including the line `end_header`.
std::size_t header_size(std::string_view file, const Source& source);

/// Leaves the scanner at the start of the data.
Header read_header(Scanner& lines, Source& source);

}  // namespace pinhole::model::ply
