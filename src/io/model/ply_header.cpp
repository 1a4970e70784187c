#include "io/model/ply_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pinhole::model::ply {
namespace {

template <class Value>
struct Spellings {
    Value value;
    std::array<std::string_view, 4> names;
};

constexpr Spellings<Encoding> encodings[] = {{Encoding::text, {"ascii"}},
                                             {Encoding::little_endian, {"binary_little_endian"}},
                                             {Encoding::big_endian, {"binary_big_endian"}}};

constexpr Spellings<Type> types[] = {{Type::int8, {"char", "int8"}},
                                     {Type::uint8, {"uchar", "uint8"}},
                                     {Type::int16, {"short", "int16"}},
                                     {Type::uint16, {"ushort", "uint16"}},
                                     {Type::int32, {"int", "int32"}},
                                     {Type::uint32, {"uint", "uint32"}},
                                     {Type::int64, {"int64"}},
                                     {Type::uint64, {"uint64"}},
                                     {Type::float32, {"float", "float32"}},
                                     {Type::float64, {"double", "float64"}}};

constexpr Spellings<Role> scalar_roles[] = {{Role::x, {"x"}},
                                            {Role::y, {"y"}},
                                            {Role::z, {"z"}},
                                            {Role::nx, {"nx", "normal_x"}},
                                            {Role::ny, {"ny", "normal_y"}},
                                            {Role::nz, {"nz", "normal_z"}},
                                            {Role::u, {"u", "s", "texture_u", "texture_s"}},
                                            {Role::v, {"v", "t", "texture_v", "texture_t"}},
                                            {Role::red, {"red", "r", "diffuse_red"}},
                                            {Role::green, {"green", "g", "diffuse_green"}},
                                            {Role::blue, {"blue", "b", "diffuse_blue"}},
                                            {Role::alpha, {"alpha", "a", "diffuse_alpha"}},
                                            {Role::splat_red, {"f_dc_0"}},
                                            {Role::splat_green, {"f_dc_1"}},
                                            {Role::splat_blue, {"f_dc_2"}},
                                            {Role::from, {"vertex1"}},
                                            {Role::to, {"vertex2"}},
                                            {Role::texture, {"texnumber"}}};

constexpr Spellings<Role> list_roles[] = {{Role::corners, {"vertex_indices", "vertex_index"}},
                                          {Role::corner_uvs, {"texcoord"}}};

template <class Value, std::size_t Size>
std::optional<Value> look_up(const Spellings<Value> (&table)[Size], std::string_view word) {
    for (const auto& entry : table) {
        for (const std::string_view name : entry.names) {
            if (!name.empty() && is_keyword(word, name)) return entry.value;
        }
    }
    return {};
}

template <class Value, std::size_t Size>
Value read_one_of(const Spellings<Value> (&table)[Size], Scanner& line, std::string_view wanted) {
    const std::optional<Value> value = look_up(table, line.peek_word());
    if (!value) line.fail_expecting(wanted);
    line.word();
    return *value;
}

Property read_property(Scanner& line) {
    constexpr std::string_view a_type = "a type such as float, int or uchar";
    Property property;
    if (is_keyword(line.peek_word(), "list")) {
        line.word();
        property.count_type = read_one_of(types, line, a_type);
    }
    property.type = read_one_of(types, line, a_type);
    const std::string_view name = line.word();
    property.role =
        (property.count_type ? look_up(list_roles, name) : look_up(scalar_roles, name)).value_or(Role::none);
    return property;
}

Element read_element(Scanner& line) {
    std::string name(line.word());
    std::ranges::transform(name, name.begin(), lower);
    return {.name = name, .count = line.count()};
}

/// In MeshLab's files, <this> stands for the model's own name.
std::string texture_name(std::string_view written, const Source& source) {
    constexpr std::string_view self = "<this>";
    std::string name(written);
    const std::size_t at = name.find(self);
    return at == std::string::npos ? name : name.replace(at, self.size(), source.path().stem().string());
}

}  // namespace

const Property* Element::find(Role role) const {
    const auto found = std::ranges::find(properties, role, &Property::role);
    return found == properties.end() ? nullptr : &*found;
}

std::size_t header_size(std::string_view file, const Source& source) {
    // Binary data may begin with the byte of \n, so \r\n is one line end only where the first line does not end in \r.
    const std::size_t first_end = std::min(file.find_first_of("\r\n"), file.size());
    const bool lone_returns = file.substr(first_end).starts_with('\r') && !file.substr(first_end).starts_with("\r\n");
    for (std::size_t start = 0; start < file.size();) {
        const std::size_t end = std::min(file.find(lone_returns ? '\r' : '\n', start), file.size());
        std::string_view line = file.substr(start, end - start);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        start = end + 1;
        if (is_keyword(line.substr(0, 10), "end_header")) return std::min(start, file.size());
    }
    source.fail("this is not a whole PLY file: it has no line \"end_header\"");
}

Header read_header(Scanner& lines, Source& source) {
    lines.more();
    if (!is_keyword(lines.peek_word(), "ply")) lines.fail_expecting("\"ply\", with which a PLY file begins");
    Header header;
    bool has_format = false;
    // Other lines are skipped: some exporters sign their name with no `comment` before it.
    for (; lines.more() && !is_keyword(lines.peek_word(), "end_header"); lines.next_line()) {
        const std::string_view keyword = lines.word();
        if (is_keyword(keyword, "format")) {
            header.encoding = read_one_of(encodings, lines, "ascii, binary_little_endian or binary_big_endian");
            has_format = true;
        } else if (is_keyword(keyword, "element")) {
            header.elements.push_back(read_element(lines));
        } else if (is_keyword(keyword, "property")) {
            if (header.elements.empty()) lines.fail("a property comes before any element");
            header.elements.back().properties.push_back(read_property(lines));
        } else if (is_keyword(keyword, "comment") && is_keyword(lines.word(), "texturefile")) {
            header.textures.push_back(texture_name(lines.rest_of_line(), source));
            if (!header.textures.back().empty()) source.mention(header.textures.back());
        }
    }
    if (!has_format) lines.fail("the header has no line \"format\"");
    lines.next_line();
    return header;
}

}  // namespace pinhole::model::ply
